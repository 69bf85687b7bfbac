/** A backend's setting, or `otherwise` where it is not set. With no such text the state has no known name. */
export type BackendSetting = (name: string, otherwise?: string) => string;

/** Where a backend keeps the state of a workspace. `workspace` is "" for the default one. */
type Location = (get: BackendSetting, workspace: string) => string;

const joined = (...parts: string[]) =>
  parts
    .flatMap(part => part.split('/'))
    .filter(Boolean)
    .join('/');

const inBucket =
  (scheme: string, prefixSetting: string, prefix: string): Location =>
  (get, workspace) =>
    `${scheme}://${joined(get('bucket'), workspace && get(prefixSetting, prefix), workspace, get('key'))}`;

const underPrefix =
  (scheme: string, prefix: string): Location =>
  (get, workspace) =>
    `${scheme}://${joined(get('bucket'), get('prefix', prefix), workspace, get('key', 'terraform.tfstate'))}`;

const hcp = (get: BackendSetting, name: string) =>
  `tfe://${get('hostname', 'app.terraform.io')}/${get('organization')}/${name}`.toLowerCase();

/** From each backend's source in hashicorp/terraform, internal/backend. `local` needs a folder, and is not here. */
export const stateLocations: ReadonlyMap<string, Location> = new Map<string, Location>([
  ['s3', inBucket('s3', 'workspace_key_prefix', 'env:')],
  ['oci', inBucket('oci', 'workspace_key_prefix', 'tf-state-env')],
  ['oss', underPrefix('oss', 'env:')],
  ['cos', underPrefix('cos', '')],
  [
    'gcs',
    (get, workspace) =>
      `gs://${joined(get('bucket'), get('prefix', ''), workspace || 'default')}.tfstate`,
  ],
  [
    'azurerm',
    (get, workspace) =>
      `azurerm://${get('storage_account_name')}/${get('container_name')}/${get('key')}${workspace && `env:${workspace}`}`,
  ],
  [
    'remote',
    (get, workspace) =>
      hcp(
        get,
        get('workspaces.name', '') ||
          get('workspaces.prefix') + (workspace || get('workspaces.name')),
      ),
  ],
  ['cloud', (get, workspace) => hcp(get, workspace || get('workspaces.name'))],
  [
    'http',
    get =>
      get('address')
        .replace(/[?#].*/s, '')
        .replace(/\/+$/, ''),
  ],
  [
    'consul',
    (get, workspace) =>
      `consul://${get('address', '')}/${joined(get('path'))}${workspace && `-env:${workspace}`}`,
  ],
  [
    'kubernetes',
    (get, workspace) =>
      `kubernetes://${get('config_context', '')}/${get('namespace', 'default')}/tfstate-${workspace || 'default'}-${get('secret_suffix')}`,
  ],
  // The connection string is a secret, and every database has the default schema.
  ['pg', (get, workspace) => `pg://${get('schema_name')}/${workspace || 'default'}`],
]);

/** The variable that gives a backend's setting where the block has none. */
export const backendVariables: ReadonlyMap<string, string> = new Map([
  ['http.address', 'TF_HTTP_ADDRESS'],
  ['cloud.organization', 'TF_CLOUD_ORGANIZATION'],
  ['cloud.hostname', 'TF_CLOUD_HOSTNAME'],
  ['consul.address', 'CONSUL_HTTP_ADDR'],
  ['pg.schema_name', 'PG_SCHEMA_NAME'],
]);

/** The attributes under which a data source that reads a state gives its outputs. Terraform 0.11 has none. */
export const outputHolders: ReadonlySet<string> = new Set([
  'outputs',
  'values',
  'nonsensitive_values',
]);

/** The backend that keeps a state in a cluster. */
export const clusterBackend = 'kubernetes';

/** Spacelift keeps the state of a stack that has no backend of its own. */
export function stateOfStack(slug: string): string {
  return `spacelift://${slug}`;
}
