import { attributeIn } from '../../expressions/bodyValue';
import { leadsOf } from '../../expressions/provenance';
import { plainTextOf, show } from '../../expressions/show';
import { argumentPlace } from '../../graph/argumentPlace';
import type { Resource } from '../../graph/vertices';
import { groupBy } from '../../groupBy';
import { objectResources, referredKinds } from '../../knowledge/objects';
import type { UnorderedReference } from '../../objects/unorderedReferences';
import { listOfNames } from '../../planning/words';
import type { Draft, Rule } from '../rule';
import { atResource, stepAt } from '../rule';
import { racesForAwsAuth } from './awsAuth';
import { patch } from './patch';

export const missingDependency: Rule = {
  id: 'missing-dependency',
  severity: 'warning',
  when: 'on-change',
  patch,
  check(model) {
    const byName = [...model.unorderedReferences()].map(([resource, all]) => {
      const strictFirst = [...all].sort((a, b) => Number(isLenient(a)) - Number(isLenient(b)));
      const byMaker = groupBy(strictFirst, ({ maker }) => maker.instance.resource);
      const firsts = [...byMaker.values()].map(([first]) => first);
      return { ...draft(resource, [...byMaker.keys()], firsts), errorNames: namesIn(strictFirst) };
    });
    return [...byName, ...racesForAwsAuth(model)];
  },
};

const maxNames = 10;

/** An error about another name is not this finding's, so a list that is cut short says so. */
function namesIn(found: readonly UnorderedReference[]): string[] {
  const names = [...new Set(found.map(({ reference }) => plainTextOf(reference.name)))];
  return names.length > maxNames ? [...names.slice(0, maxNames), '…'] : names;
}

function isLenient({ reference }: UnorderedReference): boolean {
  return !reference.isRequired;
}

const failures: Readonly<Record<string, string>> = {
  namespace: 'A first apply can fail with "namespaces not found".',
  serviceaccount: 'A first apply can fail with "serviceaccount not found".',
  customresourcedefinition:
    'A first apply can fail, since the cluster does not know that kind yet.',
};

function consequenceOf([first, ...others]: readonly UnorderedReference[]): string {
  if (!isLenient(first)) return failures[first.reference.kind];
  return [first, ...others].some(({ reference }) => reference.kind.endsWith('role'))
    ? 'Kubernetes refuses a binding to a role that is not there yet, unless whoever applies it may bind any role, as an administrator may.'
    : 'Kubernetes accepts them in any order, so no apply fails; but a rename would leave the name pointing at nothing.';
}

function draft(resource: Resource, makers: Resource[], found: UnorderedReference[]): Draft {
  const [{ reference, user }] = found;
  const place = argumentPlace(resource.block, reference.path);
  const shown = found.slice(0, 3);
  const named = shown.map(
    each => `the ${referredKinds.get(each.reference.kind)} ${show(each.reference.name)}`,
  );
  const list = listOfNames(makers.map(({ address }) => address));
  const nameAttribute = objectResources.get(makers[0].type)?.nameAttribute ?? 'metadata[0].name';
  const isRepeated = ['count', 'for_each'].some(name => attributeIn(makers[0].block, name));
  const byName =
    reference.kind === 'customresourcedefinition' || isRepeated
      ? 'Add'
      : `Take the name from the resource, as in \`${makers[0].key}.${nameAttribute}\`, or add`;
  const inOneModule = makers.every(maker => maker.module === resource.module);
  return {
    ...atResource(resource, place),
    provider: user.connection.configuration.address,
    severity: reference.isRequired ? 'warning' : 'info',
    sharedCause: makers[0].address,
    message: `\`${resource.address}\` names ${named.join(', ').replace(/, (?=the [^,]*$)/, ' and ')}, which ${list} ${makers.length > 1 ? 'create' : 'creates'} in this state, but nothing makes it wait. ${consequenceOf(found)}`,
    trace: [
      stepAt(resource, `names it in \`${reference.path.join('.')}\``, place),
      ...(leadsOf(reference.name.from)[0]?.steps() ?? []),
      stepAt(makers[0], 'creates it, in no set order'),
    ],
    advice: inOneModule
      ? `${byName} ${listOfNames(makers.map(({ key }) => key))} to \`depends_on\`.`
      : `Pass the name from ${list} through module outputs and inputs, so that Terraform sees the order.`,
  };
}
