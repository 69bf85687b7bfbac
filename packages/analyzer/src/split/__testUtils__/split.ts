import { Buffer } from 'node:buffer';
import { snapshotOf } from '../../snapshot';
import { splitRoot } from '../../splitRoot';

type Files = string | Record<string, string>;

export function inInfra(files: Files): Record<string, string> {
  const all = Object.entries(typeof files === 'string' ? { 'main.tf': files } : files);
  return Object.fromEntries(all.map(([path, text]) => [`infra/${path}`, text]));
}

/** Splits a root that lies in `infra`. */
export async function split(files: Files, to = 'apps') {
  const result = await splitRoot(snapshotOf(inInfra(files)), 'infra', to);
  const texts = Object.fromEntries(
    result.files.map(({ path, after }) => [path, after && Buffer.from(after).toString()]),
  );
  return { ...result, texts, squeezed: (path: string) => texts[path]!.replace(/\s+/g, ' ') };
}
