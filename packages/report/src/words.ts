import type { Destination, Moment, Verdict, When } from './report';

/** A term in plain words: a short label, and a sentence that says what it means. @public */
export interface Words {
  label: string;
  meaning: string;
}

/** Each verdict in plain words. @public */
export const verdictWords: Record<Verdict, Words> = {
  deferred: {
    label: 'Deferred',
    meaning:
      'A connection argument can be unknown while Terraform plans, or the same run writes its kubeconfig.',
  },
  'default-kubeconfig': {
    label: 'Default kubeconfig',
    meaning: "It talks to whichever cluster the runner's default kubeconfig currently selects.",
  },
  ambient: {
    label: 'Ambient',
    meaning:
      "It names no cluster, or its host can be empty: environment variables, the runner pod's own account or localhost decide.",
  },
  unverified: {
    label: 'Unverified',
    meaning: 'The source cannot tell, because a module is out of reach or a file did not parse.',
  },
  stable: {
    label: 'Stable',
    meaning: 'The cluster is named, and everything is known at plan time.',
  },
};

/** Each moment of an outlook in plain words. @public */
export const momentWords: Record<Moment, Words> = {
  'first-plan': { label: 'First plan', meaning: 'Nothing has been applied yet.' },
  'no-change': { label: 'No change', meaning: 'Everything is applied and nothing was edited.' },
  'cluster-updated': { label: 'Cluster updated', meaning: 'The cluster changes in place.' },
  'cluster-replaced': {
    label: 'Cluster replaced',
    meaning: 'The cluster is destroyed and made again.',
  },
  destroy: { label: 'Destroy', meaning: 'The root is destroyed, with no other change pending.' },
};

/** Each destination of an outlook in plain words. @public */
export const destinationWords: Record<Destination, Words> = {
  intended: { label: 'Intended cluster', meaning: 'Requests go to the cluster that is named.' },
  fallback: {
    label: 'Fallback',
    meaning: 'Requests go to a cluster that the runner offers, or to localhost.',
  },
  error: { label: 'Error', meaning: 'The run fails before a request is sent.' },
  'no-request': {
    label: 'No request',
    meaning:
      'The provider has nothing to ask, or it is helm 3, which plans its releases anew when it finds no cluster.',
  },
  unverified: { label: 'Unverified', meaning: 'The source cannot tell.' },
};

/** On which plans a fault shows, in plain words. @public */
export const whenWords: Record<When, Words> = {
  always: { label: 'Always', meaning: 'It happens on every plan.' },
  'on-change': {
    label: 'On change',
    meaning: 'It happens on the first run, and can return when what it depends on changes.',
  },
  environment: {
    label: 'Depends on the runner',
    meaning: 'It depends on the machine that runs Terraform.',
  },
};
