import { Check, Download } from 'lucide-react';
import Papa from 'papaparse';
import type { ReactNode } from 'react';
import { isFinished, type LessonRecord, type Progress } from '../../engine/index.ts';
import { Button } from '../ui/Button.tsx';
import { download } from '../ui/download.ts';
import { arrive } from './arrive.ts';
import type { Entry } from './course.ts';

const TOTALS: Readonly<Record<string, (record: LessonRecord) => number>> = {
  Finished: (record) => Number(isFinished(record)),
  'Right predictions': ({ prediction }) => Number(prediction === 'right'),
  'Failed checks': ({ misses }) => misses,
  'Solutions seen': ({ solution }) => Number(solution === 'seen'),
};

function standing(record: LessonRecord | undefined): string {
  if (!record) return '';
  if (record.score !== undefined) return `${record.score} points`;
  return isFinished(record) ? 'done' : `${record.done} of ${record.tasks}`;
}

/** A row for each file, and a column for each lesson that anyone has begun: those of the course first, in its order. */
function tabulate(files: readonly Progress[], course: readonly Entry[]): string[][] {
  const begun = new Map(files.flatMap(({ lessons }) => lessons.map(({ id, title }) => [id, title])));
  const shipped = course.flatMap(({ lesson: { id, title } }) => (begun.has(id) ? [[id, title] as const] : []));
  const columns = new Map([...shipped, ...begun, ...shipped]);
  const rows = files
    .toSorted((a, b) => a.learner.localeCompare(b.learner) || a.saved.localeCompare(b.saved))
    .map(({ learner, saved, lessons }) => [
      learner,
      saved.slice(0, 10),
      ...Object.values(TOTALS).map((amount) => String(lessons.reduce((sum, record) => sum + amount(record), 0))),
      ...[...columns.keys()].map((id) => standing(lessons.find((record) => record.id === id))),
    ]);
  return [['Learner', 'Exported', ...Object.keys(TOTALS), ...columns.values()], ...rows];
}

interface ClassTableProps {
  readonly files: readonly Progress[];
  readonly course: readonly Entry[];
}

export function ClassTable({ files, course }: ClassTableProps): ReactNode {
  const table = tabulate(files, course);
  const [head, ...rows] = table.map((row) => row.map((text, column) => ({ text, column })));
  // The byte order mark tells a spreadsheet that names are in UTF-8.
  const save = (): void => download('class.csv', new Blob(['\uFEFF', Papa.unparse(table, { escapeFormulae: true })]));
  return (
    <div className="class">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <section aria-label="Class" tabIndex={0} ref={arrive}>
        <table>
          <thead>
            <tr>
              {head.map(({ text, column }) => (
                <th key={column} scope="col">
                  {text}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {[...rows.entries()].map(([place, [name, ...cells]]) => (
              <tr key={place}>
                <th scope="row">{name.text}</th>
                {cells.map(({ text, column }) => (
                  <td key={column}>
                    {text === 'done' && <Check aria-hidden />} {text}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <Button icon={Download} onClick={save}>
        Save as CSV
      </Button>
    </div>
  );
}
