/** What goes in and out of Learn as a file: one's own progress, a lesson, and the progress of a class. */
import { Download, FileUp, Users } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { decodeFile, MAX_DOCUMENT_CHARACTERS, type Progress, readLesson, readProgress } from '../../engine/index.ts';
import { chooseFiles } from '../files/open.ts';
import { showToast } from '../state/overlay.ts';
import { Button } from '../ui/Button.tsx';
import { download } from '../ui/download.ts';
import { ClassTable } from './ClassTable.tsx';
import { addressOfSource, describeFaults, type Entry } from './course.ts';
import { addProgress, progressFile } from './progress.ts';

/** UTF-8 takes at most three bytes for each unit of a string. */
const MAX_BYTES = 3 * MAX_DOCUMENT_CHARACTERS;

function progressIn(text: string): Progress {
  const { content, faults } = readProgress(text);
  if (faults)
    throw new Error(`It is not a progress file that Ringside can read.\n${describeFaults(faults.slice(0, 1))}`);
  return content;
}

/** It opens at an address that holds the whole file, so it outlasts a reload and can be passed on. */
async function openLesson(text: string): Promise<void> {
  const { faults } = readLesson(text);
  if (faults) throw new Error(describeFaults(faults));
  location.hash = await addressOfSource(text);
}

function restore(text: string): void {
  const { learner, lessons } = progressIn(text);
  showToast({ message: `The progress of ${learner} has been added to yours.` });
  addProgress(lessons);
}

export function Files({ course }: { readonly course: readonly Entry[] }): ReactNode {
  const [name, setName] = useState('');
  /** By their text, so that a file that is opened twice counts once. */
  const [pupils, setPupils] = useState<ReadonlyMap<string, Progress>>(new Map());
  const [problems, setProblems] = useState<readonly string[]>([]);

  const choose = (take: (text: string) => unknown) => (): void => {
    setProblems([]);
    chooseFiles(async (file) => {
      try {
        if (file.size > MAX_BYTES) throw new Error('It is far too large to be a lesson or a progress file.');
        await take(decodeFile(new Uint8Array(await file.arrayBuffer()), 'It'));
      } catch (error) {
        setProblems((before) => [...new Set([...before, `${file.name} was not opened. ${(error as Error).message}`])]);
      }
    });
  };
  const addPupil = (text: string): void => {
    const progress = progressIn(text);
    setPupils((before) => new Map(before).set(text, progress));
  };
  const exportProgress = (): void => download(`${name.trim()} progress.json`, new Blob([progressFile(name.trim())]));

  return (
    <>
      <div className="course-files">
        <form
          onSubmit={(event) => {
            event.preventDefault();
            exportProgress();
          }}
        >
          <h3>Your progress</h3>
          <p className="muted">It is kept in this browser. Export it to hand it in, or to carry it to another.</p>
          <div className="step-buttons">
            <input
              aria-label="Your name"
              placeholder="Your name"
              required
              pattern=".*\S.*"
              maxLength={80}
              value={name}
              onChange={({ target }) => setName(target.value)}
            />
            <Button type="submit" icon={Download}>
              Export
            </Button>
            <Button icon={FileUp} onClick={choose(restore)}>
              Import
            </Button>
          </div>
        </form>
        <div>
          <h3>For teachers</h3>
          <p className="muted">Save any lesson as a file, change or translate it, and open it here to get its link.</p>
          <div className="step-buttons">
            <Button icon={FileUp} onClick={choose(openLesson)}>
              Open a lesson file
            </Button>
            <Button icon={Users} onClick={choose(addPupil)}>
              Open a class’s progress files
            </Button>
          </div>
        </div>
      </div>
      {problems.map((problem) => (
        <p key={problem} className="note bad faults" role="alert">
          {problem}
        </p>
      ))}
      {pupils.size > 0 && <ClassTable key={pupils.size} files={[...pupils.values()]} course={course} />}
    </>
  );
}
