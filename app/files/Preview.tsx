import type { ReactNode } from 'react';
import type { ImportPreview } from '../../engine/index.ts';
import { count } from '../ui/format.ts';
import { KeyBadge } from '../ui/KeyBadge.tsx';

function Scroller({ label, children }: { readonly label: string; readonly children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it
    <section className="file-scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

export function tally({ imported, overwritten, rejected, complete }: ImportPreview): string {
  const parts = [
    `${count(imported - overwritten, 'row')} to store`,
    overwritten > 0 && `${overwritten.toLocaleString('en')} overwritten`,
    rejected > 0 && `${rejected.toLocaleString('en')} rejected`,
  ].filter(Boolean);
  return `${complete ? '' : `Of the first ${(imported + rejected).toLocaleString('en')}: `}${parts.join(' · ')}`;
}

/** What the import would do, as found by trying it on the first rows. */
export function Preview({ preview }: { readonly preview: ImportPreview }): ReactNode {
  const { columns, rows, overwritten, rejected, rejections, notices } = preview;
  return (
    <>
      <h3>
        Preview <span className="muted">in the table’s own order</span>
      </h3>
      <Scroller label="Preview">
        <table className="file-table mono">
          <thead>
            <tr>
              {columns.map(({ name, kind, descending }) => (
                <th key={name}>
                  {name} <KeyBadge kind={kind} descending={descending} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={JSON.stringify(row)}>
                {columns.map(({ name }, at) => (
                  <td key={name}>{row[at] ?? <i className="muted">null</i>}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {overwritten > 0 && (
        <p className="note warning">
          {count(overwritten, 'row has', 'rows have')} the same primary key as an earlier row. A table holds one row for
          each key, so it takes another key column to keep them apart.
        </p>
      )}
      {rejected > 0 && (
        <>
          <h3>
            Rejected rows <span className="muted">are left out, and saved in a file to mend</span>
          </h3>
          <Scroller label="Rejected rows">
            <table className="file-table rejections">
              <tbody>
                {rejections.map(({ line, reason }, at) => (
                  // biome-ignore lint/suspicious/noArrayIndexKey: one line of JSON may hold many rows
                  <tr key={at}>
                    <th scope="row">Line {line}</th>
                    <td>{reason}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          </Scroller>
        </>
      )}
      {notices.map((notice) => (
        <p key={notice} className="note">
          {notice}
        </p>
      ))}
    </>
  );
}
