import type { Step } from '../expressions/provenance';
import { noteQuote } from '../expressions/QuoteLog';
import type { Contest, Model } from '../model';
import { listOfNames } from '../planning/words';
import { showCluster } from '../wording/clusters';
import type { Draft, Rule } from './rule';
import { atResource, stepAt } from './rule';

const mostRivals = 5;

export const contestedObject: Rule = {
  id: 'contested-object',
  severity: 'warning',
  when: 'always',
  check(model) {
    if (!model.comparison) return [];
    const resources = new Map(model.graph.resources.map(each => [each.address, each]));
    return model.comparison.contests.flatMap(({ cluster, object, own, rivals }): Draft | [] => {
      const resource = resources.get(own.address!);
      if (!resource || own.environment !== model.run.name) return [];
      const { kind, namespace, name } = object;
      const others = rivals.map(({ root, environment }) =>
        environment ? `${root} (${environment})` : root,
      );
      rivals.forEach(({ location }, index) =>
        noteQuote(others[index], location ? [{ file: location.file }] : []),
      );
      return {
        ...atResource(resource),
        provider: model.graph.providers.of(resource).address,
        errorNames: [name],
        message: `\`${resource.address}\` writes the ${kind} \`${namespace ? `${namespace}/` : ''}${name}\` in ${showCluster(cluster)}, and so does the state of ${listOfNames(others)}. The second to apply fails with "already exists" or overwrites the first, and a destroy of either removes it for both.`,
        trace: [
          stepAt(resource, 'writes it from this state'),
          ...rivals.slice(0, mostRivals).map(rival => stepAtRival(rival, model)),
        ],
        advice:
          'Keep the resource in one state. In the other, replace it with a `removed` block that has `destroy = false`, or run `terraform state rm`, and refer to the object by its name.',
      };
    });
  },
};

function stepAtRival({ root, address, location }: Contest['own'], { graph }: Model): Step {
  const source = graph.root.repository.textIfAny(location?.file);
  const offsetOf = (line: number, column: number) => source!.startOfLine(line) + column - 1;
  const place = source &&
    location && {
      source,
      start: offsetOf(location.line, location.column),
      end: offsetOf(location.endLine, location.endColumn),
    };
  return { address: `${root}: ${address}`, place, note: 'writes it from another state' };
}
