const { builtinModules } = require('node:module');
const layerRule = require('../../scripts/layerRule.cjs');

const openToAll = [
  'paths.ts',
  'fileKinds.ts',
  'limits.ts',
  'groupBy.ts',
  'oncePer.ts',
  'recently.ts',
  'libraries.ts',
  'snapshot.ts',
  'settings/types.ts',
  'options.ts',
];
/** The folders of src/, in the order in which data flows. */
const layers = [
  'knowledge',
  'hcl',
  'yaml',
  'redaction',
  'settings',
  'expressions',
  'shell',
  'workspace',
  'runs',
  'graph',
  'planning',
  'provisioners',
  'naming',
  'evaluation.ts',
  'connections',
  'objects',
  'lookups',
  'access',
  'model.ts',
  'wording',
  'plans',
  'edits',
  'rules',
  'waivers',
  'fixes',
  'split',
  'report',
];
const pureBuiltins = ['buffer', 'crypto', 'path', 'path/posix', 'url', 'util', 'zlib'];

const noIo =
  'The analyzer takes a snapshot and gives a report. Input and output belong to its hosts.';

module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  restrictedSrcImports: builtinModules
    .filter(name => !pureBuiltins.includes(name))
    .flatMap(name => (name.startsWith('node:') ? [name] : [name, `node:${name}`]))
    .map(name => ({ name, message: noIo })),
  restrictedImportPatterns: [
    '@backstage/*',
    '@kube-provider-audit/*',
    '!@kube-provider-audit/report',
  ],
  overrides: [
    layerRule(__dirname, [...openToAll, ...layers]),
    { files: ['**/__testUtils__/**'], rules: { 'jest/no-export': 'off' } },
    {
      files: ['src/**'],
      excludedFiles: ['*.test.ts', '**/__testUtils__/**'],
      rules: {
        'no-restricted-globals': [
          'error',
          ...['fetch', 'WebSocket'].map(name => ({ name, message: noIo })),
        ],
      },
    },
  ],
});
