import { CircleHelp, Contrast } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import { ActionButton } from '../actions/ActionButton.tsx';
import { ACTIONS, menuItem } from '../actions/actions.ts';
import { realView, useReal } from '../attach/either.tsx';
import { FilesMenu } from '../files/FilesMenu.tsx';
import { useDatabase } from '../state/database.ts';
import { useLayout } from '../state/layout.ts';
import { usePreferences } from '../state/preferences.ts';
import { SCREENS, useScreen } from '../state/screen.ts';
import { Button } from '../ui/Button.tsx';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { Menu } from '../ui/Menu.tsx';
import { WorkspaceMenu } from '../workspaces/WorkspaceMenu.tsx';
import { later } from './later.ts';
import { SavedIndicator } from './saving.tsx';

const ClusterButton = later(async () => (await import('../cluster/ClusterButton.tsx')).ClusterButton);
const ClockMenu = later(async () => (await import('../cluster/ClockMenu.tsx')).ClockMenu);
const ClusterBar = realView('ClusterBar');
const SimulateButton = realView('SimulateButton');

const THEMES = ['system', 'light', 'dark'] as const;

export function TopBar(): ReactNode {
  const status = useDatabase((database) => database.status);
  const { theme, presenter } = usePreferences();
  const screen = useScreen();
  const covered = useLayout(({ fullScreen }) => fullScreen !== undefined);
  const real = useReal();
  return (
    <header className="top-bar" inert={covered}>
      <h1>
        <img src="icon.svg" alt="" />
        Ringside
      </h1>
      <WorkspaceMenu />
      <nav aria-label="Screens">
        {Object.entries(SCREENS).map(([name, title]) => (
          <a key={name} href={`#${name}`} aria-current={name === screen ? 'page' : undefined}>
            {title}
          </a>
        ))}
      </nav>
      <div className="top-bar-cluster">
        <ErrorBoundary>
          <Suspense>
            {real && <ClusterBar />}
            {!real && <ClusterButton />}
            {!real && <ClockMenu />}
          </Suspense>
        </ErrorBoundary>
      </div>
      <SavedIndicator />
      {!real && <FilesMenu />}
      <div className="top-bar-tools">
        {!real && <ActionButton action={ACTIONS.undo} detail={status?.undo} />}
        {!real && <ActionButton action={ACTIONS.redo} detail={status?.redo} />}
        <ActionButton action={ACTIONS.palette} />
        <ActionButton action={ACTIONS.presenter} className="wide-only" aria-pressed={presenter} />
        <Menu
          variant="quiet"
          icon={Contrast}
          label="Theme"
          items={THEMES.map((name) => ({ ...menuItem(ACTIONS[name]), checked: name === theme }))}
        />
        <Menu
          variant="quiet"
          icon={CircleHelp}
          label="Help"
          items={[...(real ? [] : [ACTIONS.tour]), ACTIONS.shortcuts].map(menuItem)}
        />
      </div>
      {real ? (
        <Suspense>
          <SimulateButton />
        </Suspense>
      ) : (
        <Button variant="primary" disabled={!status} onClick={ACTIONS.share.run}>
          Share
        </Button>
      )}
    </header>
  );
}
