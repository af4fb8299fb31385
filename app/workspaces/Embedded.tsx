import './workspaces.css';
import { ExternalLink, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { OpenDialog } from '../page/App.tsx';
import { FRAMES } from '../page/Explore.tsx';
import { ToastBar } from '../page/ToastBar.tsx';
import { useDatabase } from '../state/database.ts';
import { Button } from '../ui/Button.tsx';
import { Frame } from '../ui/Panel.tsx';
import { Failure, Loading } from '../ui/states.tsx';
import { useWorkspace } from './current.ts';
import { addressOf } from './link.ts';

function together(...names: (keyof typeof FRAMES)[]): ReactNode {
  return <Frame views={Object.assign({}, ...names.map((name) => FRAMES[name].props.views))} />;
}

/** A shared workspace as an iframe shows it: the script, its result and one view at a time. */
export function Embedded({ link }: { readonly link: string }): ReactNode {
  const { current } = useWorkspace();
  const failure = useDatabase((database) => database.failure);
  return (
    <div className="page">
      <header className="embedded-bar">
        <img src="icon.svg" alt="" />
        <h1 className="truncate">{current?.name ?? 'Ringside'}</h1>
        <Button variant="quiet" icon={RotateCcw} onClick={() => location.reload()}>
          Start again
        </Button>
        <a className="button quiet" href={addressOf({ share: link })} target="_blank" rel="noreferrer">
          <ExternalLink aria-hidden />
          Open in Ringside
        </a>
      </header>
      <main>
        {failure !== undefined ? (
          <Failure title="This example could not be opened">{failure}</Failure>
        ) : current ? (
          <div className="embedded">
            {together('editor')}
            {together('result', 'trace', 'schema')}
            {together('ring', 'rows', 'cells')}
          </div>
        ) : (
          <Loading />
        )}
        <ToastBar />
        <OpenDialog />
      </main>
    </div>
  );
}
