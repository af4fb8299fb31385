/** Reads the `.cases` format, which cases/README.md describes, and compares answers with it. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const CASES_FOLDER = fileURLToPath(new URL('../cases', import.meta.url));

export interface Question {
  readonly kind: 'statement';
  /** Where it starts in its file, counting from 1. */
  readonly line: number;
  readonly text: string;
  readonly expected: readonly string[];
}

export type Step =
  Question | { readonly kind: 'wait'; readonly seconds: number } | { readonly kind: 'page'; readonly size: number };

export interface Case {
  readonly file: string;
  readonly title: string;
  readonly steps: readonly Step[];
}

/** The cases of one file, or of every `.cases` file under a folder. */
export function readCases(path: string): Case[] {
  if (statSync(path).isDirectory()) {
    return readdirSync(path)
      .sort()
      .flatMap((name) => readCases(join(path, name)));
  }
  return path.endsWith('.cases') ? parseCases(readFileSync(path, 'utf8'), path) : [];
}

export function parseCases(source: string, file: string): Case[] {
  const cases: { file: string; title: string; steps: Step[] }[] = [];
  let question: { kind: 'statement'; line: number; text: string; expected: string[] } | undefined;
  for (const [index, line] of source.split(/\r?\n/).entries()) {
    if (line.trim() === '' || /^#( |$)/.test(line)) continue;
    const steps = cases.at(-1)?.steps;
    const [, directive, amount] = /^@ (wait|page) (\d+)$/.exec(line) ?? [];
    if (line.startsWith('## ')) {
      cases.push({ file, title: line.slice(3), steps: [] });
      question = undefined;
    } else if (steps && directive) {
      steps.push(directive === 'wait' ? { kind: 'wait', seconds: +amount } : { kind: 'page', size: +amount });
      question = undefined;
    } else if (steps && line.startsWith('> ')) {
      question = { kind: 'statement', line: index + 1, text: line.slice(2), expected: [] };
      steps.push(question);
    } else if (!question) {
      throw new Error(`${file}:${index + 1}: this line belongs to no statement of a case`);
    } else if (/^\|( |$)/.test(line) && question.expected.length === 0) {
      question.text += `\n${line.slice(2)}`;
    } else {
      question.expected.push(line);
    }
  }
  return cases;
}

/** Whether an answer is the recorded one, allowing for `*` and for the seconds that passed while a TTL was recorded. */
export function sameAnswer(expected: readonly string[], actual: readonly string[]): boolean {
  return expected.length === actual.length && expected.every((line, i) => sameLine(line, actual[i], expected[0]));
}

const TTL_TOLERANCE_SECONDS = 2;

function sameLine(expected: string, actual: string, header: string): boolean {
  if (expected === actual) return true;
  if (expected.startsWith('! ')) return actual.startsWith('! ') && ['! error', '! server'].includes(expected);
  if (expected.includes('=*')) {
    const literals = expected.split('=*').map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    return new RegExp(`^${literals.join('=.*')}$`).test(actual);
  }
  const [wanted, got, columns] = [expected, actual, header].map((line) => line.split(' | '));
  const closeTtl = (i: number): boolean =>
    /^ttl\w* int$|^ttl\(/.test(columns[i] ?? '') && Math.abs(+wanted[i] - +got[i]) <= TTL_TOLERANCE_SECONDS;
  return wanted.length === got.length && wanted.every((cell, i) => cell === got[i] || cell === '*' || closeTtl(i));
}
