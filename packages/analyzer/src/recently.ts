import { LRUCache } from 'lru-cache';

/** Remembers what a pure function gave for the latest texts. Its results must not be changed. */
export function recently<Result>(
  compute: (text: string) => Result,
  { maxTexts = 2048, maxCharacters = 600_000 } = {},
): (text: string) => Result {
  // With `max`, each cache would take all its room at the start, used or not.
  const results = new LRUCache<string, [Result]>({ maxSize: maxCharacters });
  const least = Math.ceil(maxCharacters / maxTexts);
  return text => {
    let result = results.get(text);
    if (!result)
      results.set(text, (result = [compute(text)]), { size: Math.max(least, text.length) });
    return result[0];
  };
}
