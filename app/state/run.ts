import { create } from 'zustand';
import type { Brief, LanguageName, Outcome, Reply, RunRequest, RunStarted } from '../../engine/index.ts';
import { client, restartEngine } from '../client/client.ts';
import { recordHistory } from '../scripts/history.ts';
import { download } from '../ui/download.ts';
import { bringForward, useLayout } from './layout.ts';
import { showOutcome } from './outcome.ts';
import { showToast } from './overlay.ts';
import { select } from './selection.ts';

export interface FinishedRun extends RunStarted {
  readonly script: string;
  readonly language?: LanguageName;
  /** One for each statement that ran. Fewer than `total` if the run was cancelled. */
  readonly briefs: readonly Brief[];
}

interface RunState {
  /** In statements, unless a long command counts its rows. */
  readonly progress?: { readonly done: number; readonly total: number; readonly unit?: 'row' };
  /** It was cancelled a while ago, and its statement has still not ended. */
  readonly stuck?: boolean;
  /** The run whose results are on show. */
  readonly shown?: FinishedRun;
}

export const useRun = create<RunState>(() => ({}));

const MAX_MENDED_NOTICES = 3;

const PATIENCE_MILLIS = 1000;

let cancelled = false;
/** Rises when the page leaves a database. */
let era = 0;
let queue: Promise<unknown> = Promise.resolve();

/** Work that changes the database takes turns, in the order it was asked for. */
function inTurn<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
  const askedIn = era;
  const turn = queue.then(async () => {
    if (askedIn !== era) return undefined;
    cancelled = false;
    useRun.setState({ progress: { done: 0, total: 1 } });
    try {
      return await work();
    } finally {
      useRun.setState({ progress: undefined, stuck: false });
    }
  });
  queue = turn.catch(reportError);
  return turn;
}

/** The reply's data, or else its problem as a message to the user. */
export async function orToast<Data>(reply: Promise<Reply<Data>>): Promise<Data | undefined> {
  const { data, error } = await reply;
  if (error) showToast({ message: error.message, bad: true });
  return data;
}

/** Runs a script a turn at a time. It gives the run and the outcome that matters most: the first refusal, or the last. */
async function execute(request: RunRequest): Promise<[FinishedRun, Outcome] | undefined> {
  const started = await orToast(client.start({ ...request, keep: useRun.getState().shown?.run }));
  if (!started) return undefined;
  void recordHistory(request.script.slice(started.span.start, started.span.end));
  const briefs: Brief[] = [];
  const unfinished = (): Brief['rowsSoFar'] => briefs.at(-1)?.rowsSoFar;
  do {
    const { data: turn, error } = await client.advance(started.run);
    if (error) {
      const reached = briefs.length > 0 ? ` The script had run at least as far as line ${briefs.at(-1)?.line}.` : '';
      showToast({ message: error.message + reached, bad: true });
      return undefined;
    }
    for (const brief of turn.briefs) briefs[briefs.length - Number(unfinished() !== undefined)] = brief;
    for (const { name, text } of turn.files) download(name, new Blob([text]));
    const rows = unfinished();
    useRun.setState({ progress: rows ? { ...rows, unit: 'row' } : { done: briefs.length, total: started.total } });
  } while ((briefs.length < started.total || unfinished()) && !cancelled);
  const refused = briefs.findIndex((brief) => brief.refused);
  const outcome = await orToast(client.outcome({ run: started.run, index: refused < 0 ? briefs.length - 1 : refused }));
  if (!outcome) return undefined;
  const run = { ...started, script: request.script, language: request.language, briefs };
  return [run, { ...outcome, notices: [...outcome.notices, ...mendedElsewhere(briefs, outcome)] }];
}

/** A learner must hear that their text was mended, whichever statement's result they are looking at. */
function mendedElsewhere(briefs: readonly Brief[], { notices }: Outcome): string[] {
  const said = new Set(notices);
  const fresh = briefs.flatMap(({ line, mended }) =>
    mended.filter((notice) => !said.has(notice) && said.add(notice)).map((notice) => `Line ${line}: ${notice}`),
  );
  return fresh.slice(0, MAX_MENDED_NOTICES);
}

function show(run: FinishedRun, outcome: Outcome): void {
  const clear = outcome.action === 'clear' && run.total === 1;
  useRun.setState({ shown: clear ? undefined : run });
  showOutcome(clear ? undefined : outcome);
  // A script often ends on a flush, or is shown by a mistake, and the views should still follow it to its data.
  const touched = outcome.touched ?? run.briefs.findLast((brief) => brief.touched)?.touched;
  if (touched) select(touched);
  // While another view fills the screen, the result is out of sight, so its gist is given in passing.
  const { fullScreen = 'Result' } = useLayout.getState();
  if (fullScreen === 'Result') bringForward('Result');
  else
    showToast({ command: outcome.statement, message: outcome.error?.message ?? outcome.summary, bad: !!outcome.error });
}

/** Runs text from the editor, and shows its results. */
export function runScript(request: RunRequest): Promise<void> {
  return inTurn(async () => {
    const finished = await execute(request);
    if (finished) show(...finished);
  });
}

/**
 * Runs a command for a button, exactly as if the user had typed it. One that only changes something leaves the result
 * on show where it is, and says in passing what ran.
 */
export function runCommand(script: string, language?: LanguageName): Promise<Outcome | undefined> {
  return inTurn(async () => {
    const finished = await execute({ script, language });
    if (!finished) return undefined;
    const [run, outcome] = finished;
    if (outcome.error || outcome.grid || outcome.output || outcome.touched) show(run, outcome);
    else showToast({ command: script, message: outcome.notices.join(' ') });
    return outcome;
  });
}

/** Stops a script after the statements that are running now. What has run stays. */
export function cancelRun(): void {
  cancelled = true;
  const { progress } = useRun.getState();
  setTimeout(
    () => progress && progress === useRun.getState().progress && useRun.setState({ stuck: true }),
    PATIENCE_MILLIS,
  );
}

/** Also drops the work that waits its turn, which would otherwise run on the next database. */
export function abandonRuns(): void {
  era++;
  cancelRun();
}

/** Ends a stuck statement by replacing the engine. Nothing of that statement was saved, so none of it remains. */
export async function stopRun(): Promise<void> {
  restartEngine();
  await queue;
  useRun.setState({ shown: undefined });
  showOutcome(undefined);
  showToast({ message: 'The statement was stopped. The database is as it was last saved.' });
}

export async function showStatement(index: number): Promise<void> {
  const run = useRun.getState().shown?.run;
  const outcome = run && (await orToast(client.outcome({ run, index })));
  if (outcome && run === useRun.getState().shown?.run) showOutcome(outcome);
}

/** Takes back the last statement that changed something, or puts it back. */
export function travel(direction: 'undo' | 'redo'): Promise<void> {
  return inTurn(async () => {
    const command = await orToast(client[direction]());
    if (command === undefined) return;
    // The result on show describes a database that is no longer there.
    useRun.setState({ shown: undefined });
    showOutcome(undefined);
    showToast({ command, message: direction === 'undo' ? 'Undone.' : 'Redone.' });
  });
}
