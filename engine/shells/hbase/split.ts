import { locator } from '../locate.ts';
import type { ScriptStatement } from '../outcome.ts';
import { CURLY_QUOTES, KEYWORDS, matchEnd, ODD_SPACE, PLAIN_LINE, PROMPT, type Token, tokenAt } from './ruby/lexer.ts';

export const PASTE_NOTICES = {
  quotes: 'Curly quotes were read as straight ones. The HBase shell accepts only straight quotes.',
  spaces: 'Non-breaking or invisible spaces were read as plain spaces. The HBase shell refuses them.',
  prompts: 'Pasted prompts, and the output between them, were left out.',
} as const;

const OWN_COMMAND = /:[^\r\n]*/y;
/** In a pasted session, the lines after a command are its output, up to the next that is prompted or plainly code. */
const OUTPUT_LINES =
  /(?:\r?\n(?![ \t]*hbase\S*[>*]|[a-z_]+(?:[ (]+['"]|\.\w| = )|(?:list(?:_\w+)?|status|version|whoami|balancer|help|exit|[yn])\r?$|for |[#:([])[^\r\n]*)*/my;
const ALWAYS_OPENS = new Set(['(', '[', '{', 'for', 'do', 'def', 'class', 'module', 'begin', 'case']);
const OPENS_AT_START = new Set(['if', 'unless', 'while', 'until']);
const CLOSES = new Set([')', ']', '}', 'end']);
const NO_NOTICES: readonly string[] = [];

/** A statement is what the real shell takes as one input: a line, with as many more as its brackets and loops need. */
export function* statementsOf(script: string): Generator<ScriptStatement> {
  const locate = locator(script);
  for (let at = 0; ; ) {
    let start = script[at] === '\n' ? at + 1 : at;
    let end = matchEnd(PLAIN_LINE, script, start);
    let complete = true;
    let notices = NO_NOTICES;
    if (end < 0) {
      const first = firstToken(script, at);
      if (first.kind === 'end') return;
      start = first.start;
      ({ end, complete, notices } = script[start] === ':' ? ownCommand(script, start) : scanRuby(script, first));
      if (matchEnd(PROMPT, script, script.lastIndexOf('\n', start) + 1) > 0)
        notices = [PASTE_NOTICES.prompts, ...notices];
    }
    const text = script.slice(start, end);
    const { line, column } = locate(start);
    yield { text, start, end, line, column, complete, source: text, notices };
    at =
      notices[0] === PASTE_NOTICES.prompts ? matchEnd(OUTPUT_LINES, script, matchEnd(/[^\r\n]*/y, script, end)) : end;
  }
}

function firstToken(script: string, from: number): Token {
  let token = tokenAt(script, from);
  while (token.kind === 'newline' || token.kind === 'comment' || token.text === ';') token = tokenAt(script, token.end);
  return token;
}

type Extent = Pick<ScriptStatement, 'end' | 'complete' | 'notices'>;

function ownCommand(script: string, start: number): Extent {
  const line = script.slice(start, matchEnd(OWN_COMMAND, script, start));
  return { end: start + line.trimEnd().length, complete: true, notices: NO_NOTICES };
}

function scanRuby(script: string, first: Token): Extent {
  const notices = new Set<string>();
  let depth = 0;
  let last = first;
  /** Whether a value must come next, so that a line cannot end here and `if` would start a block. */
  let wantsValue = true;
  let inLoopHead = false;
  for (let token = first; token.kind !== 'end'; token = tokenAt(script, token.end)) {
    const { kind, text, start } = token;
    if (token.spaced && ODD_SPACE.test(script[start - 1])) notices.add(PASTE_NOTICES.spaces);
    if (kind === 'comment') continue;
    if (kind === 'newline' || text === ';') {
      if (kind === 'newline' && depth <= 0 && (!wantsValue || last.text === ';')) break;
      [wantsValue, inLoopHead] = [true, false];
      if (kind === 'newline') continue;
    } else {
      const word = last.text === '.' && kind === 'word' ? '' : text;
      const opens = ALWAYS_OPENS.has(word) || (wantsValue && OPENS_AT_START.has(word));
      if (kind === 'string' && CURLY_QUOTES.includes(text[0])) notices.add(PASTE_NOTICES.quotes);
      if (word === 'do' && inLoopHead) inLoopHead = false;
      else if (opens) depth++;
      else if (CLOSES.has(word)) depth--;
      inLoopHead ||= opens && /^(?:for|while|until)$/.test(word);
      const isOpenWord = KEYWORDS.has(word) && !/^(?:break|next)$/.test(word);
      wantsValue = (kind === 'operator' || kind === 'label' || isOpenWord) && !CLOSES.has(word);
    }
    last = token;
  }
  const complete = depth <= 0 && last.kind !== 'unclosed' && (!wantsValue || last.text === ';');
  return { end: last.end, complete, notices: [...notices] };
}
