import { leadsOf } from '../../expressions/provenance';
import { argumentPlace } from '../../graph/argumentPlace';
import type { ResourceInstance } from '../../graph/ResourceInstance';
import type { Model } from '../../model';
import { badValuesIn } from '../../planning/replacingValues';
import type { Draft, Rule, RulePatch } from '../rule';
import { restingOn, stepAt } from '../rule';
import { atCluster, clustersIn } from '../shared/clusters';
import { rewriteConstant } from '../shared/patches';
import { joinDrafts } from '../shared/planned';
import { plannedReplacements } from './plannedReplacements';

const patch: RulePatch = {
  suitsAnyEnvironment: true,
  propose: ({ resource, block }, model) =>
    clustersIn(model)
      .filter(cluster => cluster.resource === resource)
      .flatMap(cluster => badValuesIn(cluster, model.versions))
      .map(({ entry, value }) => {
        const edits = rewriteConstant(value, entry.storedAs, model);
        const isInCluster = edits.every(
          ({ source, start }) =>
            source === block.source && start > block.start && start < block.end,
        );
        // A validation or a condition may expect the old spelling of a variable.
        const comparison = new RegExp(
          `[=!]=\\s*"${entry.value}"|"${entry.value}"\\s*[=!]=|[[,]\\s*"${entry.value}"\\s*[\\],]`,
        );
        const isCompared = model.graph.root.files.some(({ source }) =>
          comparison.test(source.text),
        );
        return isInCluster || !isCompared ? edits : [];
      }),
};

export const clusterReplacement: Rule = {
  id: 'cluster-replacement',
  severity: 'error',
  when: 'always',
  patch,
  check(model, plan) {
    const drafts = clustersIn(model).flatMap(
      cluster => byValue(cluster, model) ?? byVolatileInput(cluster, model) ?? [],
    );
    return plan ? joinDrafts(drafts, plannedReplacements(model, plan)) : drafts;
  },
};

function byValue(cluster: ResourceInstance, model: Model): Draft | undefined {
  const [bad] = badValuesIn(cluster, model.versions);
  if (!bad) return undefined;
  const { entry, value, releases } = bad;
  const { resource } = cluster;
  const path = entry.path.split('.');
  return restingOn(releases, {
    ...atCluster(resource, path, model),
    message: `\`${resource.address}\` sets \`${entry.path}\` to "${entry.value}", which comes back as "${entry.storedAs}". ${releases.versions} takes that for a change that forces replacement, so every plan destroys the cluster and all that runs on it.`,
    trace: [
      stepAt(resource, `sets \`${entry.path}\``, argumentPlace(resource.block, path)),
      ...(leadsOf(value.from)[0]?.steps() ?? []),
    ],
    advice: `Write "${entry.storedAs}", in lower case. Before applying, check that the plan no longer says "forces replacement".`,
  });
}

function byVolatileInput(cluster: ResourceInstance, model: Model): Draft | undefined {
  const churn = model.planning.replacedEveryPlan(cluster);
  // A deferred lookup is `cluster-input-deferred`'s concern.
  if (!churn || churn.cause.lookups.length > 0) return undefined;
  const { resource } = cluster;
  const name = churn.path.join('.');
  return {
    ...atCluster(resource, churn.path, model),
    severity: churn.cause.assumed ? 'warning' : 'error',
    message: `A change to \`${name}\` replaces \`${resource.address}\`, and ${churn.cause.because}. Every plan destroys the cluster and all that runs on it.`,
    trace: [
      stepAt(
        resource,
        `is replaced when \`${name}\` changes`,
        argumentPlace(resource.block, churn.path),
      ),
      ...churn.cause.steps(),
    ],
    advice: `Keep the value in the state, with a \`random_id\` or \`time_static\` resource that has no such trigger, or add \`${churn.path[0]}\` to the cluster's \`ignore_changes\`.`,
  };
}
