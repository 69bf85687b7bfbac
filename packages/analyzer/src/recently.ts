/**
 * Remembers what a pure function gave for the latest texts, and starts afresh when it is full. Its
 * results must not be changed.
 */
export function recently<Result>(
  compute: (text: string) => Result,
  { maxTexts = 2048, maxCharacters = 600_000 } = {},
): (text: string) => Result {
  const results = new Map<string, Result>();
  let characters = 0;
  return text => {
    const known = results.get(text);
    if (known !== undefined || results.has(text)) return known as Result;
    const result = compute(text);
    if (text.length > maxCharacters) return result;
    characters += text.length;
    if (results.size >= maxTexts || characters > maxCharacters) {
      results.clear();
      characters = text.length;
    }
    results.set(text, result);
    return result;
  };
}
