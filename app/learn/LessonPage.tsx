import { type ReactNode, useEffect, useState } from 'react';
import type { LessonPlan } from '../../engine/index.ts';
import { client, disconnect } from '../client/client.ts';
import { FRAMES, Split, useStacked } from '../page/Explore.tsx';
import { bringForward } from '../state/layout.ts';
import { showScreen } from '../state/screen.ts';
import { select } from '../state/selection.ts';
import { Frame } from '../ui/Panel.tsx';
import { Empty, Failure, Loading } from '../ui/states.tsx';
import { useWorkspace } from '../workspaces/current.ts';
import { enter, returnToWorkspace, switchTo } from '../workspaces/open.ts';
import { COURSE_ADDRESS, type Entry } from './course.ts';
import { draftOf, forgetDrafts, scriptName } from './drafts.ts';
import { LessonPane } from './LessonPane.tsx';

const { editor, result, schema, ring, rows, cells, trace } = FRAMES;
/** A lesson is in one language, so its editor has no tabs for the others. */
const EDITOR = <Frame views={editor.props.views} />;
const ANSWERS = <Frame views={{ ...result.props.views, ...schema.props.views }} />;
/** All in one wide place, so that the view that a lesson is about has room. */
const VIEWS = <Frame views={Object.assign({}, ...[ring, rows, cells, trace].map(({ props }) => props.views))} />;

/** The older shells print wide lines, so their results get more room, and remember their own sizes. */
function Explorer({ shell }: Pick<LessonPlan, 'shell'>): ReactNode {
  const share = shell === 'cql' ? 48 : 62;
  const script = (
    <Split
      orientation="horizontal"
      panes={{ [`${shell}-editor`]: [100 - share, EDITOR], [`${shell}-result`]: [share, ANSWERS] }}
    />
  );
  return <Split orientation="vertical" panes={{ 'lesson-script': [43, script], 'lesson-views': [57, VIEWS] }} />;
}

type Opening = { readonly generation: number } | { readonly failure: string };

/** The setup runs within the switch of workspace, so it can never land in one of the user's. */
async function open(lesson: LessonPlan, left: AbortSignal): Promise<Opening> {
  const { prediction, shell: language } = lesson;
  const [name, text] = prediction ? ['Try it', ''] : [scriptName(0), draftOf(lesson, 0)];
  let opening: Opening = { failure: 'Your workspace has changes that are not saved, so it has been left open.' };
  await switchTo(async () => {
    await enter({ name: 'Lesson', aside: true, scripts: [{ name, text, language }] });
    if (left.aborted) return;
    // A setup may be long, and the way back to the user's workspace waits for it, so leaving ends it.
    left.addEventListener('abort', disconnect);
    const { data: selection, error } = await client.startLesson(lesson);
    left.removeEventListener('abort', disconnect);
    if (left.aborted) return;
    opening = error ? { failure: error.message } : { generation: useWorkspace.getState().generation };
    if (selection) select(selection);
    bringForward('Schema');
    bringForward(lesson.view);
  });
  return opening;
}

export function LessonPage({ entry, next }: { readonly entry: Entry; readonly next?: LessonPlan }): ReactNode {
  const [opening, setOpening] = useState<Opening>();
  const generation = useWorkspace((workspace) => workspace.generation);
  const stacked = useStacked();
  const [resets, setResets] = useState(0);
  const reset = (): void => {
    forgetDrafts(entry.lesson);
    setOpening(undefined);
    setResets(resets + 1);
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: each lesson gets a page of its own
  useEffect(() => {
    const visit = new AbortController();
    void open(entry.lesson, visit.signal).then((opened) => visit.signal.aborted || setOpening(opened));
    return () => visit.abort();
  }, [resets]);
  useEffect(() => () => void returnToWorkspace(), []);

  // The user has picked one of their workspaces, which no lesson may touch.
  const displaced = opening && 'generation' in opening && opening.generation !== generation;
  useEffect(() => {
    if (displaced) showScreen('explore');
  }, [displaced]);

  if (displaced) return <Loading />;
  if (!opening) {
    return (
      <Empty title="Setting up the lesson…">
        <a href={COURSE_ADDRESS}>Cancel</a>
      </Empty>
    );
  }
  if ('failure' in opening) {
    return (
      <Failure title="The lesson could not be started">
        <p>{opening.failure}</p>
        <a href={COURSE_ADDRESS}>All lessons</a>
      </Failure>
    );
  }
  // The lesson keeps its place in the tree at any width, so turning a tablet loses no answer.
  return (
    <div className={stacked ? 'learn stack' : 'learn workbench'}>
      <LessonPane entry={entry} next={next} onReset={reset} />
      {stacked ? (
        <>
          <div id="pane-editor">{EDITOR}</div>
          <div>{ANSWERS}</div>
          <div className="lesson-views">{VIEWS}</div>
        </>
      ) : (
        <Explorer shell={entry.lesson.shell} />
      )}
    </div>
  );
}
