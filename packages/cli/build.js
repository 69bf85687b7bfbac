// Bundles the CLI with the workspace packages that it uses, so that it installs alone.
const fs = require('node:fs');
const { join } = require('node:path');
const esbuild = require('esbuild');
const { dependencies } = require('./package.json');

function licenceOf(library) {
  const folder = join(__dirname, library);
  const { name, license } = require(join(folder, 'package.json'));
  const file = fs.readdirSync(folder).find(each => /^licen[cs]e/i.test(each));
  return `\n/*! ${name}\n\n${file ? fs.readFileSync(join(folder, file), 'utf8') : license}\n*/\n`;
}

const { outputFiles, metafile } = esbuild.buildSync({
  absWorkingDir: __dirname,
  entryPoints: ['src/main.ts'],
  bundle: true,
  platform: 'node',
  target: 'node20',
  external: Object.keys(dependencies),
  // Names are kept, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  logLevel: 'warning',
  metafile: true,
  write: false,
});
const libraries = Object.keys(metafile.inputs).flatMap(
  input => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? [],
);

// esbuild escapes strings but not regular expressions. With one such character, Node takes several
// times as long to read the bundle, and keeps it in twice the memory.
const code = outputFiles[0].text.replace(
  /[\u0080-\uffff]/g,
  character => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
);

// Whole or not at all, since the CLI may be running.
const dist = join(__dirname, 'dist');
const draft = join(dist, `cli.js.${process.pid}`);
fs.mkdirSync(dist, { recursive: true });
fs.writeFileSync(draft, code + [...new Set(libraries)].map(licenceOf).join(''));
fs.renameSync(draft, join(dist, 'cli.js'));
