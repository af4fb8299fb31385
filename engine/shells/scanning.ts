/** What the shells' lexers and splitters all need. */

const REST_OF_LINE = /[^\r\n]*/y;

/** Where a sticky pattern's match ends, or -1. */
export function matchEnd(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

/** Where the next line break is, or the end of the text. */
export function lineEnd(text: string, at: number): number {
  return matchEnd(REST_OF_LINE, text, at);
}

/** All of a text's tokens, without the one for its end. */
export function tokensOf<Token extends { readonly kind: string; readonly end: number }>(
  text: string,
  tokenAt: (text: string, offset: number) => Token,
): Token[] {
  const tokens: Token[] = [];
  for (let token = tokenAt(text, 0); token.kind !== 'end'; token = tokenAt(text, token.end)) tokens.push(token);
  return tokens;
}
