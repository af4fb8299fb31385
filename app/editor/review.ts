/** Live checks. The engine plans the whole script without running it, and says where each statement lies. */
import { type ChangeDesc, type EditorState, type Extension, StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, keymap, ViewPlugin, type ViewUpdate } from '@codemirror/view';
import { type Finding, type ScriptReview, type Span, statementAt } from '../../engine/index.ts';
import { client } from '../client/client.ts';
import { useDatabase } from '../state/database.ts';
import { type FinishedRun, useRun } from '../state/run.ts';
import { languageName } from './language.ts';

const TYPING_PAUSE_MILLIS = 250;
const MAX_SHADED_LINES = 200;

interface Review extends ScriptReview {
  /** What the last run refused, which planning alone may not foresee. */
  readonly refused: readonly Span[];
  /** The user is in the middle of writing a statement, which is too early to fault it. */
  readonly typing: boolean;
}

const reviewed = StateEffect.define<Partial<Review>>();

function moved({ start, end }: Span, changes: ChangeDesc): Span {
  return { start: changes.mapPos(start, -1), end: changes.mapPos(end, 1) };
}

const review = StateField.define<Review>({
  create: () => ({ statements: [], findings: [], refused: [], typing: false }),
  update(value, transaction) {
    const { changes, docChanged, selection, effects } = transaction;
    const intact = ({ start, end }: Span): boolean => !changes.touchesRange(start, end);
    let next = value;
    if (docChanged) {
      next = {
        statements: value.statements.map((span) => moved(span, changes)),
        // A fix is written for one exact text, so a finding does not outlive an edit of its statement.
        findings: value.findings
          .filter(({ statement }) => intact(statement))
          .map((found) => ({ ...found, span: moved(found.span, changes), statement: moved(found.statement, changes) })),
        refused: [],
        typing:
          transaction.isUserEvent('input.type') ||
          transaction.isUserEvent('input.complete') ||
          transaction.isUserEvent('delete'),
      };
    } else if (selection && value.typing) next = { ...value, typing: false };
    for (const effect of effects) if (effect.is(reviewed)) next = { ...next, ...effect.value };
    return next;
  },
});

function currentStatement(state: EditorState): Span | undefined {
  const { statements } = state.field(review);
  const { head } = state.selection.main;
  return statements[statementAt(statements, head, state.doc.lineAt(head).from)];
}

function standingFindings(state: EditorState): readonly Finding[] {
  const { findings, typing } = state.field(review);
  const current = typing ? currentStatement(state) : undefined;
  return findings.filter(({ unfinished, statement }) => !(unfinished && statement.start === current?.start));
}

/** What is wrong with the statement at the cursor. */
export function currentFinding(state: EditorState): Finding | undefined {
  const current = currentStatement(state);
  return standingFindings(state).find(({ statement }) => statement.start === current?.start);
}

const shade = Decoration.line({ class: 'current-statement' });
const underline = Decoration.mark({ class: 'at-fault' });

/** Underlines the words at fault, and shades the statement that Run would run. */
function decorate(state: EditorState): DecorationSet {
  const { doc } = state;
  const faults = [...standingFindings(state).map(({ span }) => span), ...state.field(review).refused];
  const ranges = [...new Map(faults.map((span) => [span.start, span])).values()].flatMap(({ start, end }) =>
    // Something that is missing has no width, so the character before it is marked.
    end === 0 ? [] : underline.range(Math.min(start, end - 1), end),
  );
  const current = state.selection.main.empty ? currentStatement(state) : undefined;
  if (current) {
    const first = doc.lineAt(current.start).number;
    const last = Math.min(doc.lineAt(current.end).number, first + MAX_SHADED_LINES);
    for (let line = first; line <= last; line++) ranges.push(shade.range(doc.line(line).from));
  }
  return Decoration.set(ranges, true);
}

function goToNextFault(view: EditorView): boolean {
  const { findings, refused } = view.state.field(review);
  const starts = [...findings.map(({ span }) => span), ...refused].map(({ start }) => start).sort((a, b) => a - b);
  const anchor = starts.find((start) => start > view.state.selection.main.head) ?? starts[0];
  if (anchor !== undefined) view.dispatch({ selection: { anchor }, scrollIntoView: true });
  return true;
}

/** Asks for a review whenever the text or the database has changed, one question at a time. */
class Reviewer {
  private timer: ReturnType<typeof setTimeout> | undefined;
  private asking = Promise.resolve();
  private readonly subscriptions = [
    useDatabase.subscribe(({ revision, status }, before) => {
      if (revision !== before.revision || status?.keyspace !== before.status?.keyspace)
        this.schedule(TYPING_PAUSE_MILLIS);
    }),
    useRun.subscribe(({ shown }, before) => shown !== before.shown && this.markRefused(shown)),
  ];

  constructor(private readonly view: EditorView) {
    this.schedule(0);
  }

  update({ docChanged }: ViewUpdate): void {
    if (docChanged) this.schedule(TYPING_PAUSE_MILLIS);
  }

  destroy(): void {
    clearTimeout(this.timer);
    for (const unsubscribe of this.subscriptions) unsubscribe();
  }

  private schedule(delayMillis: number): void {
    clearTimeout(this.timer);
    const { doc } = this.view.state;
    this.timer = setTimeout(() => {
      this.asking = this.asking.then(async () => {
        if (doc !== this.view.state.doc) return;
        const { data } = await client.review(doc.toString(), this.view.state.facet(languageName));
        if (data && doc === this.view.state.doc) this.view.dispatch({ effects: reviewed.of(data) });
      });
    }, delayMillis);
  }

  private markRefused(run: FinishedRun | undefined): void {
    const refused =
      run?.script === this.view.state.doc.toString() ? run.briefs.flatMap((brief) => brief.refused ?? []) : [];
    this.view.dispatch({ effects: reviewed.of({ refused, typing: false }) });
  }
}

export const liveChecks: Extension = [
  review,
  EditorView.decorations.compute([review, 'selection'], decorate),
  ViewPlugin.fromClass(Reviewer),
  keymap.of([{ key: 'F8', run: goToNextFault }]),
];
