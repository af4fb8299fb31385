import { X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { showToast, useOverlay } from '../state/overlay.ts';
import { Button } from '../ui/Button.tsx';

const GLANCE_MILLIS = 4000;
const MILLIS_PER_CHARACTER = 50;

/** Says what a button just did, for long enough to read. Bad news stays until it is dismissed. */
export function ToastBar(): ReactNode {
  const toast = useOverlay((overlay) => overlay.toast);
  useEffect(() => {
    if (!toast || toast.bad || toast.lasting) return;
    const timer = setTimeout(() => showToast(undefined), GLANCE_MILLIS + toast.message.length * MILLIS_PER_CHARACTER);
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    <div aria-live="polite">
      {toast && (
        <div className={toast.bad ? 'toast bad' : 'toast'}>
          <p>
            {toast.command && <code className="truncate">{toast.command}</code>}
            {toast.message}
          </p>
          <Button variant="quiet" icon={X} label="Dismiss" onClick={() => showToast(undefined)} />
        </div>
      )}
    </div>
  );
}
