/** Turns "the grammar got stuck here" into a refusal that names the mistake and offers text that parses. */
import { type Fix, Refusal } from '../../../errors.ts';

import { Cursor } from '../cursor.ts';
import { DEFINITION_LESSONS } from './definitions.ts';
import { QUERY_LESSONS } from './queries.ts';
import { CHARACTER_LESSONS, QUOTING_LESSONS } from './quoting.ts';
import { type Advice, type Lesson, type Repair, reread, Scene } from './scene.ts';
import { CLEAR_SLIPS, OTHER_SLIPS, spareToken, spoken } from './slips.ts';
import { WRITE_LESSONS } from './writes.ts';

/** Lessons read the statement again for each guess. A longer one gets only the plain message. */
const MAX_STUDIED_LENGTH = 20_000;
/** How many characters of further mistakes the repairs of one refusal may work through. */
const MENDING_BUDGET = 200_000;
const MAX_MENDED_MISTAKES = 100;

const LESSONS = [
  ...CHARACTER_LESSONS,
  ...DEFINITION_LESSONS,
  ...WRITE_LESSONS,
  ...CLEAR_SLIPS,
  ...QUERY_LESSONS,
  ...QUOTING_LESSONS,
  ...OTHER_SLIPS,
];

export function explain(cursor: Cursor): Refusal {
  const scene = new Scene(cursor);
  const { message, span, why, repairs = [] } = advise(scene, [...LESSONS, spareToken]);
  const mender = new Mender();
  const fixes = repairs.flatMap((repair) => mender.finish(repair) ?? []);
  // There is nothing to underline at the end of the text, so the last token stands in.
  const stuck = scene.token().kind === 'end' && scene.at > 0 ? scene.at - 1 : scene.at;
  return new Refusal('syntax', message, { span: span ?? scene.span(stuck), why, fixes });
}

function advise(scene: Scene, lessons: readonly Lesson[]): Advice {
  if (scene.text.length <= MAX_STUDIED_LENGTH) {
    for (const lesson of lessons) {
      const advice = lesson(scene);
      if (advice) return advice;
    }
  }
  const found = scene.token().kind === 'end' ? 'the end of the statement' : scene.mention(scene.at);
  if (scene.at === 0) return { message: `Expected a statement, such as SELECT, INSERT or CREATE, but found ${found}.` };
  // A keyspace or a function is seldom what is missing when something else could stand there too.
  const likely = scene.expected.filter(
    (text, i, all) => !['<keyspace>', '<function>'].includes(text) || i === all.length - 1,
  );
  const choices = likely.map((text) => (text === ';' ? 'the end of the statement' : spoken(text)));
  const last = choices.pop() ?? 'something else';
  return { message: `Expected ${choices.length > 0 ? `${choices.join(', ')} or ` : ''}${last}, but found ${found}.` };
}

/** A table pasted from SQL has a mistake on every line. A fix has to run, so it mends them all. */
class Mender {
  private budget = MENDING_BUDGET;
  private mistakes = 0;

  finish({ title, statements }: Repair): Fix | undefined {
    this.mistakes = 0;
    const mended = this.mendAll(statements);
    if (!mended) return undefined;
    const others = this.mistakes === 1 ? 'one more mistake' : `${this.mistakes} more mistakes`;
    return { title: this.mistakes === 0 ? title : `${title}, and mend ${others}`, statement: mended.join('\n') };
  }

  private mendAll(statements: readonly string[]): string[] | undefined {
    const all: string[] = [];
    for (const statement of statements) {
      const mended = this.mend(statement);
      if (!mended) return undefined;
      all.push(...mended);
    }
    return all;
  }

  private mend(text: string): string[] | undefined {
    const outcome = reread(text);
    if (!(outcome instanceof Cursor)) return outcome ? [text] : undefined;
    this.budget -= text.length;
    if (this.budget < 0 || ++this.mistakes > MAX_MENDED_MISTAKES) return undefined;
    const next = advise(new Scene(outcome), LESSONS).repairs?.[0];
    return next && this.mendAll(next.statements);
  }
}
