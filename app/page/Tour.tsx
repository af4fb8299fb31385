import { X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { ACTIONS } from '../actions/actions.ts';
import { showView, useLayout, type ViewName } from '../state/layout.ts';
import { usePreferences } from '../state/preferences.ts';
import { Button } from '../ui/Button.tsx';
import { shortcutLabel } from '../ui/keys.ts';
import { useServed } from '../workspaces/current.ts';

const STEPS: readonly { readonly view?: ViewName; readonly title: string; readonly text: string }[] = [
  { title: 'New here?', text: 'A whole cluster runs in this tab. Follow one row through it in four steps.' },
  {
    view: 'Script',
    title: 'Ask in CQL',
    text: `${shortcutLabel(ACTIONS.run.shortcut)} runs the statement at the cursor. Any change can be undone.`,
  },
  {
    view: 'Ring',
    title: 'The key picks the nodes',
    text: 'The partition key is hashed to a token. A clockwise walk from there finds the replicas.',
  },
  {
    view: 'Clustering order',
    title: 'Rows lie in order',
    text: 'A partition keeps its rows sorted, so a query reads one unbroken slice. Click a cell.',
  },
  {
    view: 'Cell versions',
    title: 'The latest write wins',
    text: 'An update adds a version, and a delete adds a tombstone. The highest timestamp is the answer.',
  },
];

function goTo(tourStep: number | null): void {
  usePreferences.setState({ tourStep });
}

/** A strip below the views, which covers none of them and takes no focus. It outlines the view that it speaks of. */
export function Tour(): ReactNode {
  const at = usePreferences(({ tourStep }) => tourStep);
  const covered = useLayout(({ fullScreen }) => fullScreen !== undefined);
  const served = useServed();
  const step = at === null || served ? undefined : STEPS[at];
  const view = step?.view;

  useEffect(() => {
    if (!view) return;
    showView(view);
    useLayout.setState({ spotlight: view });
    return () => useLayout.setState({ spotlight: undefined });
  }, [view]);

  if (at === null || !step || covered) return null;
  const last = at === STEPS.length - 1;
  return (
    <aside className="tour" aria-label="Tour">
      <p aria-live="polite">
        <strong>{step.title}</strong> {step.text}
      </p>
      {at > 0 && <span className="muted">{`${at} of ${STEPS.length - 1}`}</span>}
      {at > 1 && <Button onClick={() => goTo(at - 1)}>Back</Button>}
      <Button variant="primary" onClick={() => goTo(last ? null : at + 1)}>
        {at === 0 ? 'Show me' : last ? 'Done' : 'Next'}
      </Button>
      <Button variant="quiet" icon={X} label="Close the tour" onClick={() => goTo(null)} />
    </aside>
  );
}
