/** What the page says of a database that a local server holds, in place of what it says of the browser's storage. */
import { LoaderCircle, Server, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNotebook } from '../scripts/notebook.ts';
import { useDatabase } from '../state/database.ts';
import { Button } from '../ui/Button.tsx';
import { useWorkspace } from '../workspaces/current.ts';
import { exportWorkspace } from '../workspaces/transfer.ts';
import { client } from './client.ts';

export function ServerIndicator(): ReactNode {
  const { served, outage, status } = useDatabase();
  const trouble = outage ? 'Not connected' : status?.storage.state === 'failed' ? 'Not saved' : undefined;
  const Icon = trouble ? TriangleAlert : served ? Server : LoaderCircle;
  return (
    <output
      className={trouble ? 'saved failed' : 'saved'}
      aria-label="Storage"
      aria-live="off"
      title={trouble ?? served?.keeping.detail}
    >
      <Icon aria-hidden />
      <span>{trouble ?? served?.keeping.label ?? 'Connecting…'}</span>
    </output>
  );
}

function Banner({ title, children, actions }: { title: string; children: ReactNode; actions?: ReactNode }): ReactNode {
  return (
    <div className="note bad banner" role="alert">
      <p>
        <strong>{title}</strong> {children}
      </p>
      {actions}
    </div>
  );
}

export function ServerWarning(): ReactNode {
  const { served, outage, status } = useDatabase();
  const unstored = useWorkspace(({ current }) => current?.unstored);
  const scriptTrouble = useNotebook(({ failure }) => failure) ?? unstored;
  if (outage === 'gone') {
    return (
      <Banner title="The server does not answer.">
        The views show what it said last. If it has stopped, start it again and open the link that it prints.
      </Banner>
    );
  }
  if (outage === 'locked') {
    return (
      <Banner title={served ? 'The server has started again.' : 'This page needs the server’s link.'}>
        Each launch prints a link with a new token. Open it in any tab of this browser, and this page carries on.
      </Banner>
    );
  }
  if (status?.storage.state === 'failed') {
    const actions = (
      <>
        <Button onClick={() => void exportWorkspace()}>Export workspace</Button>
        <Button onClick={() => void client.save()}>Try again</Button>
      </>
    );
    return (
      <Banner title="The server could not save the latest changes." actions={actions}>
        Keep it running, free some disk space and try again. <span className="muted">{status.storage.reason}</span>
      </Banner>
    );
  }
  if (scriptTrouble === undefined) return null;
  return (
    <Banner title="This browser has not saved your scripts.">
      They last until this tab closes. <span className="muted">{scriptTrouble}</span>
    </Banner>
  );
}
