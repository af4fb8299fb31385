import { Check, Copy, Download } from 'lucide-react';
import { type ReactNode, useEffect, useId, useState } from 'react';
import type { ViewName } from '../state/layout.ts';
import { closeDialog } from '../state/overlay.ts';
import { useScreen } from '../state/screen.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Loading } from '../ui/states.tsx';
import { addressOf, bytesToLink, MAX_LINK_CHARACTERS } from './link.ts';
import { exportWorkspace, packWorkspace } from './transfer.ts';

const FRONT_VIEWS: readonly ViewName[] = ['Ring', 'Clustering order', 'Partitions', 'Cell versions', 'Inside a node'];

type Made = { readonly link: string; readonly problem?: never } | { readonly problem: string; readonly link?: never };

async function makeLink(): Promise<Made> {
  const { data, error } = await packWorkspace('link');
  if (error) return { problem: error.message };
  const characters = Math.ceil((data.length * 4) / 3);
  if (characters <= MAX_LINK_CHARACTERS) return { link: bytesToLink(data) };
  const [needed, limit] = [characters, MAX_LINK_CHARACTERS].map((count) => count.toLocaleString('en'));
  return { problem: `It needs ${needed} characters, and the limit is ${limit}.` };
}

interface CopyableProps {
  readonly label: string;
  readonly text: string;
  readonly primary?: boolean;
}

/** If the browser keeps its clipboard shut, the text is selected, to be copied by hand. */
function Copyable({ label, text, primary }: CopyableProps): ReactNode {
  const [copied, setCopied] = useState<string>();
  const id = useId();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      document.getElementById(id)?.focus();
    }
  };
  return (
    <div className="copyable">
      <input
        id={id}
        className="mono"
        aria-label={label}
        readOnly
        value={text}
        onFocus={({ target }) => target.select()}
      />
      <Button
        variant={primary ? 'primary' : 'plain'}
        icon={copied === text ? Check : Copy}
        aria-live="polite"
        onClick={copy}
      >
        {copied === text ? 'Copied' : `Copy ${label.toLowerCase()}`}
      </Button>
    </div>
  );
}

function Links({ link }: { readonly link: string }): ReactNode {
  const [view, setView] = useState<string>(FRONT_VIEWS[0]);
  const address = addressOf(useScreen() === 'model' ? { screen: 'model', share: link } : { share: link });
  const source = addressOf({ view, embed: link }).replaceAll('&', '&amp;');
  return (
    <>
      <section className="share">
        <p>
          The link holds the whole workspace: cluster, data and scripts. Nothing is uploaded. It opens as a copy, on the
          views you have now, with the clock paused.
        </p>
        <Copyable label="Link" text={address} primary />
        <p className="muted">
          {address.length.toLocaleString('en')} characters. If a chat or an email cuts it short, send the file.
        </p>
      </section>
      <section className="share">
        <div className="share-heading">
          <h3>In course notes</h3>
          <label>
            View in front{' '}
            <select value={view} onChange={({ target }) => setView(target.value)}>
              {FRONT_VIEWS.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
        </div>
        <Copyable
          label="Iframe"
          text={`<iframe title="Ringside" width="100%" height="560" src="${source}"></iframe>`}
        />
        <p className="muted">Readers get a compact view in which they can run statements. It saves nothing.</p>
      </section>
    </>
  );
}

export function ShareDialog(): ReactNode {
  const [made, setMade] = useState<Made>();
  useEffect(() => void makeLink().then(setMade), []);
  const file = (
    <Button variant={made?.problem ? 'primary' : 'plain'} icon={Download} onClick={() => void exportWorkspace()}>
      Save as a file
    </Button>
  );
  return (
    <Dialog title="Share this workspace" onClose={closeDialog} footer={file}>
      {!made && <Loading />}
      {made?.link && <Links link={made.link} />}
      {made?.problem && (
        <p role="status">
          <strong>This workspace does not fit in a link.</strong> {made.problem} Send it as a file, which opens with
          “Import a workspace”.
        </p>
      )}
    </Dialog>
  );
}
