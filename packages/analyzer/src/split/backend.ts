import type { Edit } from '../edits/edit';
import { replace, textOf } from '../edits/edit';
import { addToBlock } from '../edits/layout';
import { attributeIn } from '../expressions/bodyValue';
import type { Attribute, Block, Body } from '../hcl/ast';
import { stateKeys, stateStores } from '../knowledge/moving';
import { normalise } from '../paths';
import { literalIn, literalOf } from '../workspace/Module';
import { block, quoted } from './hclText';
import { SplitRefusal } from './SplitRefusal';

/** The old root's backend, and what the new root makes of it. */
export interface Backends {
  /** Make the copy of the `terraform` block keep another state. */
  readonly edits: readonly Edit[];
  /** The argument that tells states apart, where `terraform init` is given some of the settings. */
  readonly keyGivenAtInit?: string;
  /** The data source for the old state and, where `init` is given settings, a variable for them. */
  remoteState(name: string): string[];
}

interface Setting {
  /** The new root's name. */
  readonly name: string;
  /** From the new root to the old one. */
  readonly oldPath: string;
  readonly hasSettingsAtInit: boolean;
  readonly hasWorkspaces: boolean;
}

/** The variable that takes the old root's `-backend-config` settings. */
export const stateVariable = 'cluster_state';

function valueOf({ source, valueStart, end }: Attribute): string {
  return textOf({ source, start: valueStart, end });
}

/** `prod/eks.tfstate` gives `prod/eks-apps.tfstate`. It stays beside the old one, under the same access rules. */
function siblingOf(key: string, name: string): string {
  return key.replace(/(\.tfstate|\/+)?$/, `-${name}$1`).replace(/^-/, '');
}

/** Renames the state in a backend block or in a file of backend settings. */
export function keyEdits(body: Body, keys: readonly string[], name: string): Edit[] {
  return body.attributes
    .filter(attribute => keys.includes(attribute.name))
    .map(attribute => {
      const key = literalOf(attribute.expression);
      if (key === undefined)
        throw new SplitRefusal(
          `The backend's \`${attribute.name}\` is not a plain string, so the new root cannot be given one of its own.`,
        );
      const own =
        attribute.name === 'schema_name'
          ? `${key}_${name.replaceAll('-', '_')}`
          : siblingOf(key, name);
      return replace(
        { source: attribute.source, start: attribute.valueStart, end: attribute.end },
        quoted(own),
      );
    });
}

function remoteState(
  type: string,
  config: string,
  { hasWorkspaces }: Setting,
): (name: string) => string {
  const workspace = hasWorkspaces ? [['workspace', 'terraform.workspace'] as const] : [];
  return name =>
    block(`data "terraform_remote_state" "${name}"`, ['backend', quoted(type)], ...workspace, '', [
      'config',
      config,
    ]);
}

function settingsOf(backend: Block): (readonly [string, string])[] {
  return [
    ...backend.attributes.map(attribute => [attribute.name, valueOf(attribute)] as const),
    ...backend.blocks.map(inner => [inner.type, block('', ...settingsOf(inner))] as const),
  ];
}

function onHcpTerraform(backend: Block, setting: Setting): Backends {
  const workspaces = backend.blocks.find(({ type }) => type === 'workspaces');
  const name = literalIn(workspaces, 'name');
  if (name === undefined || !literalIn(backend, 'organization'))
    throw new SplitRefusal(
      'This root does not name its organisation and one workspace, so the new root cannot be given a workspace of its own.',
    );
  const place = settingsOf(backend).filter(([key]) => key === 'organization' || key === 'hostname');
  const config = block('', ...place, ['workspaces', `{ name = ${quoted(name)} }`]);
  const data = remoteState('remote', config, { ...setting, hasWorkspaces: false });
  return {
    edits: keyEdits(workspaces!, ['name'], setting.name),
    remoteState: label => [data(label)],
  };
}

function onDisk(backend: Block | undefined, setting: Setting): Backends {
  const path = literalIn(backend, 'path') ?? 'terraform.tfstate';
  const fromNew = (own: string) =>
    quoted(own.startsWith('/') ? own : normalise(`${setting.oldPath}/${own}`));
  const folder = setting.hasWorkspaces
    ? [
        [
          'workspace_dir',
          fromNew(literalIn(backend, 'workspace_dir') ?? 'terraform.tfstate.d'),
        ] as const,
      ]
    : [];
  const data = remoteState('local', block('', ['path', fromNew(path)], ...folder), setting);
  return {
    edits: backend ? keyEdits(backend, ['path', 'workspace_dir'], setting.name) : [],
    remoteState: label => [data(label)],
  };
}

export function isOnHcpTerraform(backend: Block | undefined): boolean {
  return backend?.type === 'cloud' || backend?.labels[0] === 'remote';
}

export function keysOf(backend: Block | undefined): readonly string[] {
  const type = backend?.labels[0] ?? 'local';
  return Object.hasOwn(stateKeys, type) ? stateKeys[type] : [];
}

export function storesOf(backend: Block | undefined): readonly string[] {
  const type = backend?.labels[0] ?? 'local';
  return Object.hasOwn(stateStores, type) ? stateStores[type] : [];
}

export function backendsOf(backend: Block | undefined, setting: Setting): Backends {
  if (isOnHcpTerraform(backend)) return onHcpTerraform(backend!, setting);
  const type = backend?.labels[0] ?? 'local';
  if (type === 'local') return onDisk(backend, setting);
  const [key] = keysOf(backend);
  if (!backend || !key)
    throw new SplitRefusal(
      `The \`${type}\` backend has no key that could be changed to give the new root a state of its own.`,
    );

  const renamed = keyEdits(backend, [key], setting.name);
  const ownKey = `${key} = ${quoted(key === 'key' ? `${setting.name}.tfstate` : setting.name.replaceAll('-', '_'))}`;
  // Left out, a key may have a default, which the old root would share.
  const added = backend.attributes.length > 0 ? addToBlock(backend, ownKey) : [];
  const alone = replace(
    { source: backend.source, start: backend.headerEnd, end: backend.end },
    ` {\n    ${ownKey}\n  }`,
  );
  if (renamed.length + added.length === 0 && backend.attributes.length > 0)
    throw new SplitRefusal(
      'The backend block is written on one line. Run `terraform fmt`, and give each argument its own line.',
    );
  const isPartial =
    setting.hasSettingsAtInit ||
    backend.attributes.length === 0 ||
    storesOf(backend).some(name => !attributeIn(backend, name)) ||
    (key === 'key' && renamed.length === 0);
  const written = block('', ...settingsOf(backend));
  const given =
    backend.attributes.length > 0
      ? `merge(${written}, var.${stateVariable})`
      : `var.${stateVariable}`;
  const variable = block(
    `variable "${stateVariable}"`,
    ['description', '"The -backend-config settings of the root that makes the cluster"'],
    ['type', 'map(string)'],
  );
  return {
    edits: [renamed, added, [alone]].find(edits => edits.length > 0)!,
    keyGivenAtInit: isPartial ? key : undefined,
    remoteState: name => [
      ...(isPartial ? [variable] : []),
      remoteState(type, isPartial ? given : written, setting)(name),
    ],
  };
}
