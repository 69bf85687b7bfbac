import type { Connection } from '../../connections/connection';
import { blockName } from '../../expressions/bodyValue';
import { isAmong, affectedReleasesOf } from '../../workspace/versionInUse';
import { writtenArguments } from '../../workspace/providerForms';
import type { Draft } from '../rule';
import { atResource, restingOn, stepAt, versionSteps } from '../rule';

/** The users that write `set` and its like in the form of another major version than `release`. */
export function usersInOtherForm(connection: Connection, release: string): Draft[] {
  const { behaviour, configuration, version } = connection;
  const { changingResourceBlocks, nestedIn, blockForms } = behaviour;
  if (!changingResourceBlocks || !nestedIn) return [];
  const takesBlocks = (each: string) => isAmong(each, blockForms[nestedIn]);
  return configuration.users.flatMap((user): Draft | [] => {
    const attributes = user.block.attributes.filter(({ name }) =>
      changingResourceBlocks.test(name),
    );
    const blocks = user.block.blocks.filter(block => changingResourceBlocks.test(blockName(block)));
    const wrong = writtenArguments({ attributes, blocks }).find(
      ({ path, form }) =>
        changingResourceBlocks.test(path) && (form === 'block') !== takesBlocks(release),
    );
    if (!wrong) return [];
    const { path, form, place } = wrong;
    const isBlock = form === 'block';
    const fault = `writes \`${path}\` as ${isBlock ? 'a block' : 'an attribute'}`;
    return restingOn(
      affectedReleasesOf(version, each => takesBlocks(each) !== isBlock),
      {
        ...atResource(user, place),
        provider: configuration.address,
        sharedCause: 'form of releases',
        errorNames: [path],
        message: `\`${user.address}\` ${fault}, which ${version.name} ${release} rejects, so every plan fails.`,
        trace: [stepAt(user, fault, place), ...versionSteps({ ...version, value: release })],
        advice: isBlock
          ? `Write \`${path} = ${path === 'postrender' ? '{ … }' : '[{ … }]'}\`, or move to a release of its module that does. Until then, pin helm below 3.0.`
          : `Write each item as a \`${path} { … }\` block, or move to helm 3.`,
      },
    );
  });
}
