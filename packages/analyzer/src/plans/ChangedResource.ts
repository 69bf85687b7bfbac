import type { ResourceAddress } from './addresses';
import type { Change } from './Change';
import { objectOf } from './json';
import { remembered } from './remembered';

/** What a plan does to a resource, over all of its instances. There can be thousands of those. */
export class ChangedResource {
  private readonly actions: ReadonlySet<Change['action']>;
  private transitions: ReadonlySet<string> | undefined;

  constructor(readonly instances: readonly Change[]) {
    this.actions = new Set(instances.map(({ action }) => action));
  }

  get resource(): ResourceAddress {
    return this.instances[0].resource;
  }

  does(action: Change['action']): boolean {
    return this.actions.has(action);
  }

  /** Whether an attribute, or without a name any attribute, is known only after the apply. */
  readonly isUnknown = remembered((attribute: string | undefined) =>
    this.instances.some(change => change.isUnknown(attribute ? [attribute] : [])),
  );

  /** Whether an attribute, or without a name any attribute, may get another value. */
  readonly alters = remembered((attribute: string | undefined) =>
    this.instances.some(change => change.alters(attribute ? [attribute] : [])),
  );

  /** Whether one of its attributes goes from the same old value to the same new one. */
  hasTransition(transition: string): boolean {
    this.transitions ??= new Set(
      this.instances.flatMap(change =>
        Object.keys(objectOf(change.before)).map(name => change.transitionAt([name])),
      ),
    );
    return this.transitions.has(transition);
  }
}
