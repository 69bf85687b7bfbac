import { recently } from './recently';

function asked(texts: string[], limits?: Parameters<typeof recently>[1]): string[] {
  const computed: string[] = [];
  const remembering = recently(text => void computed.push(text), limits);
  texts.forEach(text => remembering(text));
  return computed;
}

describe('recently', () => {
  it('computes once for a text, even where that gives nothing', () => {
    expect(asked(['a', 'b', 'a', 'b'])).toEqual(['a', 'b']);
  });

  it.each([{ maxTexts: 2 }, { maxCharacters: 2 }])('starts afresh past %j', limits => {
    expect(asked(['a', 'b', 'c', 'c', 'a'], limits)).toEqual(['a', 'b', 'c', 'a']);
  });

  it('gives up nothing for a text that is too long to keep', () => {
    expect(asked(['a', 'long', 'long', 'a'], { maxCharacters: 2 })).toEqual(['a', 'long', 'long']);
  });
});
