import { type Fix, invalid, type Refusal } from '../../errors.ts';
import { columnNamed } from '../../schema/lookup.ts';
import type { Table } from '../../schema/model.ts';
import { type CqlType, quoteName } from '../../values/index.ts';
import { excerpt } from '../../values/quoting.ts';
import { replaceSpan, textOf } from '../names.ts';
import type { Planning } from '../statement.ts';
import type { Syntax } from '../terms/expression.ts';

/** Refuses a selector that has no type of its own. `likely` is the type it would most naturally have. */
export function untyped(node: Syntax, likely: CqlType | undefined, table: Table, { text }: Planning): Refusal {
  const { span } = node;
  const written = textOf(text, span);
  const explain = (why: string, instead: string | undefined): Refusal => {
    const fixes: Fix[] = instead
      ? [{ title: `Write ${excerpt(instead)}`, statement: replaceSpan(text, span, instead) }]
      : [];
    return invalid(`Nothing tells the type of ${excerpt(written)}.`, { span, why, fixes });
  };
  if (node.kind === 'tuple' && node.elements.length === 1) {
    return explain(
      'On its own, something in parentheses could also be a tuple of one.',
      textOf(text, node.elements[0].span),
    );
  }
  if (node.kind === 'constant' && node.type === 'string' && columnNamed(table, node.text)) {
    return explain('Single quotes make text. The name of a column takes double quotes, or none.', quoteName(node.text));
  }
  const hint = likely?.name.replace(/^frozen<(.*)>$/, '$1').replaceAll('ascii', 'text');
  return explain(
    'A literal takes its type from the column it is given to, and in a select list there is none. Put the type before it.',
    hint && `(${hint}) ${written}`,
  );
}
