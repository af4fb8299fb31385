import { type ReactNode, useEffect } from 'react';
import { useStorage } from '../page/saving.tsx';
import { useOverlay } from '../state/overlay.ts';
import { Button } from '../ui/Button.tsx';
import { useUpdate } from './offline.ts';

/** Offers a new version. Once it has taken over, every tab reloads, each as soon as it has nothing to lose. */
export function UpdateNotice(): ReactNode {
  const { waiting, arrived } = useUpdate();
  const saved = useStorage()?.state === 'saved';
  const busy = useOverlay(({ dialog }) => dialog !== undefined);
  useEffect(() => {
    if (arrived && saved && !busy) location.reload();
  }, [arrived, saved, busy]);
  if (!waiting && !arrived) return null;
  return (
    <div className="note banner" role="status">
      {arrived ? (
        <p>Ringside has been updated. This tab has work that is not saved, so reload it when you are ready.</p>
      ) : (
        <>
          <p>A new version of Ringside is ready. Updating reloads the page, and keeps your workspaces.</p>
          <Button onClick={() => waiting?.postMessage({ type: 'SKIP_WAITING' })}>Update</Button>
        </>
      )}
    </div>
  );
}
