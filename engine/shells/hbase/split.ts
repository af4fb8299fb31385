import { toolAt } from '../cqlsh/split.ts';
import { locator } from '../locate.ts';
import type { ScriptStatement } from '../outcome.ts';
import { ODD_SPACE, pasteNotices } from '../pasted.ts';
import { lineEnd, matchEnd, tokensOf } from '../scanning.ts';
import { KEYWORDS, PLAIN_LINE, PROMPT, type Token, tokenAt } from './ruby/lexer.ts';
import { straightened } from './ruby/literals.ts';

export const NOTICES = {
  ...pasteNotices('the HBase shell'),
  prompts: 'Pasted prompts, and the output between them, were left out.',
} as const;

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
    const plainStart = script[at] === '\n' ? at + 1 : at;
    const plainEnd = matchEnd(PLAIN_LINE, script, plainStart);
    if (plainEnd > 0) {
      const text = script.slice(plainStart, plainEnd);
      const { line, column } = locate(plainStart);
      yield { text, start: plainStart, end: plainEnd, line, column, complete: true, source: text, notices: NO_NOTICES };
      at = plainEnd;
      continue;
    }
    const first = firstToken(script, at);
    if (first.kind === 'end') return;
    const { start } = first;
    const { text, end, complete, source, notices } = isColonCommand(first.text)
      ? colonCommand(script, start)
      : scanRuby(script, first);
    const prompted = matchEnd(PROMPT, script, script.lastIndexOf('\n', start) + 1) > 0;
    const { line, column } = locate(start);
    yield {
      text,
      start,
      end,
      line,
      column,
      complete,
      source,
      notices: prompted ? [NOTICES.prompts, ...notices] : notices,
    };
    at = prompted ? matchEnd(OUTPUT_LINES, script, lineEnd(script, end)) : end;
  }
}

/** nodetool and sstabledump know nothing of HBase's tables, so this shell has only the `:` commands. */
export function isColonCommand(source: string): boolean {
  return source[0] === ':';
}

function firstToken(script: string, from: number): Token {
  let token = tokenAt(script, from);
  while (token.kind === 'newline' || token.kind === 'comment' || token.text === ';') token = tokenAt(script, token.end);
  return token;
}

type Extent = Pick<ScriptStatement, 'text' | 'end' | 'complete' | 'source' | 'notices'>;

/** Here a comment of Ruby's ends it too. */
function colonCommand(script: string, start: number): Extent {
  const tokens = tokensOf(script.slice(start, lineEnd(script, start)), tokenAt);
  const comment = tokens.find(({ kind, spaced }) => kind === 'comment' && spaced);
  return toolAt(comment ? script.slice(0, start + comment.start) : script, start);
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
    if (token.spaced && ODD_SPACE.test(script[start - 1])) notices.add(NOTICES.spaces);
    if (kind === 'comment') continue;
    if (kind === 'newline' || text === ';') {
      if (kind === 'newline' && depth <= 0 && (!wantsValue || last.text === ';')) break;
      [wantsValue, inLoopHead] = [true, false];
      if (kind === 'newline') continue;
    } else {
      const word = last.text === '.' && kind === 'word' ? '' : text;
      const opens = ALWAYS_OPENS.has(word) || (wantsValue && OPENS_AT_START.has(word));
      if (kind === 'string' && straightened(text) !== text) notices.add(NOTICES.quotes);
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
  const text = script.slice(first.start, last.end);
  return { text, end: last.end, complete, source: text, notices: [...notices] };
}
