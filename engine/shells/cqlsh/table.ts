/** cqlsh's layouts: the table, the expanded table, and names in columns. */
import { eastAsianWidth } from 'get-east-asian-width';
import type { RowsResult } from '../../cql/statement.ts';
import { formatValue, PRINTED, showControls } from './display.ts';

const SCREEN_WIDTH = 80;

type Cells = readonly (readonly string[])[];

/** The width of a text in a terminal. */
function widthOf(text: string): number {
  if (!/[^ -~]/.test(text)) return text.length;
  // Each of these emoji sequences is drawn as one wide picture.
  const pictures = /\p{RI}{2}|\p{Emoji}(?:\ufe0f|\p{EMod}|\u200d\p{Extended_Pictographic})+/gu;
  let width = 0;
  for (const character of text.replace(pictures, '  ').replace(/[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]/gu, '')) {
    width += eastAsianWidth(character.codePointAt(0) ?? 0);
  }
  return width;
}

function padding(text: string, width: number): string {
  return ' '.repeat(width - widthOf(text));
}

function rule(widths: readonly number[]): string {
  return `-${widths.map((width) => '-'.repeat(width)).join('-+-')}-`;
}

function widest(texts: readonly string[]): number {
  return texts.reduce((width, text) => Math.max(width, widthOf(text)), 0);
}

/** The header, its rule, and a line for each row. */
export function tableLines(names: readonly string[], rows: Cells): string[] {
  const widths = names.map(widthOf);
  for (const row of rows) for (let i = 0; i < row.length; i++) widths[i] = Math.max(widths[i], widthOf(row[i]));
  const header = names.map((name, i) => name + padding(name, widths[i])).join(' | ');
  const lines = rows.map((row) => ` ${row.map((cell, i) => padding(cell, widths[i]) + cell).join(' | ')}`);
  return [` ${header.trimEnd()}`, rule(widths), ...lines];
}

function expandedLines(names: readonly string[], rows: Cells, rowsBefore: number): string[] {
  const widths = [widest(names), widest(rows.flat())];
  return rows.flatMap((row, index) => [
    `@ Row ${rowsBefore + index + 1}`,
    rule(widths),
    ...row.map((cell, i) => ` ${names[i]}${padding(names[i], widths[0])} | ${cell}`),
    '',
  ]);
}

/** One page of a result. As in cqlsh, only the first has a header, and each finds its own column widths. */
export function printPage({ columns, rows }: RowsResult, rowsBefore: number, expand: boolean): string {
  const names = columns.map(({ name }) => showControls(name));
  const cells = rows.map((row) => row.map((value, i) => formatValue(columns[i].type, value, PRINTED)));
  if (expand && rows.length > 0) return expandedLines(names, cells, rowsBefore).join('\n');
  return tableLines(names, cells)
    .slice(rowsBefore > 0 ? 2 : 0)
    .join('\n');
}

/** Names down and then across, in as few lines as fit the screen. */
export function inColumns(names: readonly string[]): string {
  for (let height = Math.ceil((names.length * 3) / (SCREEN_WIDTH + 2)); names.length > 0; height++) {
    const count = Math.ceil(names.length / height);
    const columns = Array.from({ length: count }, (_, i) => names.slice(i * height, (i + 1) * height));
    const widths = columns.map(widest);
    if (count > 1 && widths.reduce((total, width) => total + width + 2, -2) > SCREEN_WIDTH) continue;
    const line = (row: number): string => columns.map((column, i) => (column[row] ?? '').padEnd(widths[i])).join('  ');
    return Array.from({ length: height }, (_, row) => line(row).trimEnd()).join('\n');
  }
  return '';
}
