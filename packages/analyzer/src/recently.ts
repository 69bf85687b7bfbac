import { LRUCache } from 'lru-cache';

/** Remembers what a pure function gave for the latest texts. Its results must not be changed. */
export function recently<Result>(
  compute: (text: string) => Result,
  { maxTexts = 2048, maxCharacters = 600_000 } = {},
): (text: string) => Result {
  const results = new LRUCache<string, [Result]>({ max: maxTexts, maxSize: maxCharacters });
  return text => {
    let result = results.get(text);
    if (!result) results.set(text, (result = [compute(text)]), { size: 1 + text.length });
    return result[0];
  };
}
