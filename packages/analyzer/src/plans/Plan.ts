import { parseResourceAddress, withoutKeys } from './addresses';
import { Change } from './Change';
import { ChangedResource } from './ChangedResource';
import { Configuration } from './Configuration';
import { child, listOf, objectsOf, textsOf, valueAt, type JsonObject, type Path } from './json';
import { parsePlan } from './parsePlan';
import { PlanError } from './PlanError';

const version = /^\d{1,4}\.\d{1,4}\.\d{1,4}(?:-[a-z\d.]{1,30})?$/;
const instant = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,9})?(?:Z|[+-]\d\d:\d\d)$/;

/** A resource or a data source in the state. */
interface Kept {
  isData: boolean;
  dependencies: readonly string[];
}

/** What `terraform show -json` says of one root, by addresses without instance keys. */
export class Plan {
  readonly terraformVersion: string;
  readonly plannedAt: string | undefined;
  readonly errored: boolean;
  /** It says nothing of some resources. */
  readonly incomplete: boolean;
  /** What Terraform leaves to a later plan. */
  readonly deferred: readonly Change[];
  readonly configuration: Configuration;
  /** What the refresh found to have changed outside Terraform. */
  readonly drift: readonly Change[];
  /** Every instance that has something pending, with the deferred replacements. */
  readonly changes: readonly Change[];
  private readonly byAddress = new Map<string, ChangedResource>();
  private readonly state: Map<string, Kept>;

  /** Throws a {@link PlanError} if the content is not a plan. */
  constructor(content: Uint8Array | string) {
    const json = parsePlan(content);
    this.terraformVersion = matching(json.terraform_version, version) ?? 'unknown';
    this.plannedAt = matching(json.timestamp, instant);
    this.errored = json.errored === true;
    this.configuration = new Configuration(json.configuration);
    const listed = changesIn(json, 'resource_changes');
    const deferred = changesIn(json, 'deferred_changes', ['resource_change']);
    this.drift = changesIn(json, 'resource_drift').filter(isPending);
    this.deferred = deferred.filter(isPending);
    this.changes = [
      ...listed.filter(isPending),
      ...deferred.filter(({ action }) => action === 'replace'),
    ];
    this.state = stateIn(valueAt(json, ['prior_state', 'values', 'root_module']));
    this.incomplete = json.complete === false || deferred.length > 0 || this.leavesOut(listed);
    const instances = new Map<string, Change[]>(this.changes.map(({ address }) => [address, []]));
    for (const change of this.changes) instances.get(change.address)?.push(change);
    for (const [address, all] of instances) this.byAddress.set(address, new ChangedResource(all));
  }

  /** Undefined where a resource has nothing pending. */
  changeOf(address: string): ChangedResource | undefined {
    return this.byAddress.get(address);
  }

  /** Whether the plan does this to any instance of a resource. */
  does(action: Change['action'], address: string): boolean {
    return this.changeOf(address)?.does(action) ?? false;
  }

  /** The resources that the plan does this to, each once. */
  addressesWith(action: Change['action']): string[] {
    return [...this.byAddress.keys()].filter(address => this.does(action, address));
  }

  /** Whether the state holds a resource. A plan that was cut down to its changes tells by those. */
  holds(address: string): boolean {
    return this.state.size > 0 ? this.state.has(address) : !this.does('create', address);
  }

  /** What a resource depended on, directly or not, when it was last applied. */
  dependenciesOf(address: string): readonly string[] {
    return this.state.get(address)?.dependencies ?? [];
  }

  /** A whole plan lists even what it leaves alone. OpenTofu and Terraform before 1.8 have no other sign of `-target`. */
  private leavesOut(listed: readonly Change[]): boolean {
    const addresses = new Set(listed.map(({ address }) => address));
    const managed = [...this.state].flatMap(([address, { isData }]) => (isData ? [] : address));
    return [...managed, ...this.configuration.certainResources].some(
      address => !addresses.has(address),
    );
  }
}

function isPending({ action }: Change): boolean {
  return action !== 'none';
}

function matching(json: unknown, pattern: RegExp): string | undefined {
  return typeof json === 'string' && pattern.test(json) ? json : undefined;
}

/** An entry that is skipped could be the replaced cluster, so one that is not understood is an error. */
function changesIn(json: JsonObject, key: string, within: Path = []): Change[] {
  const damaged = (place: string) =>
    new PlanError(
      `This plan's \`${place}\` is not as Terraform writes it. Write it again with \`terraform show -json tfplan > plan.json\`.`,
    );
  const entries = json[key] ?? [];
  if (!Array.isArray(entries)) throw damaged(key);

  return listOf(entries).map((entry, index) => {
    const change = Change.of(valueAt(entry, within));
    if (!change) throw damaged(`${key}[${index}]`);
    return change;
  });
}

/** Every resource of the state, with its dependencies. */
function stateIn(root: unknown): Map<string, Kept> {
  const state = new Map<string, Kept>();
  const modules = [root];
  for (const module of modules) {
    const path = child(module, 'address');
    const prefix = typeof path === 'string' ? `${withoutKeys(path)}.` : '';
    for (const resource of objectsOf(child(module, 'resources'))) {
      const written = withoutKeys(String(resource.address));
      // Terraform 0.12 leaves the module out of the address.
      const address = written.startsWith(prefix) ? written : prefix + written;
      state.set(address, {
        isData: parseResourceAddress(address)?.isData ?? false,
        dependencies: textsOf(resource.depends_on),
      });
    }
    for (const nested of listOf(child(module, 'child_modules'))) modules.push(nested);
  }
  return state;
}
