import './drop-zone.css';
import { FileUp } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { openFiles } from './open.ts';

/** Takes files that are dropped anywhere on the page, ahead of the editor, which would paste them. */
export function DropZone(): ReactNode {
  const [dragging, setDragging] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    // Each element on the way is entered before the one before it is left.
    let entered = 0;
    const handle = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type === 'dragenter') entered++;
      if (event.type === 'dragleave') entered = Math.max(0, entered - 1);
      if (event.type === 'drop') {
        entered = 0;
        void openFiles([...event.dataTransfer.files]);
      }
      setDragging(entered > 0);
    };
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, handle, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  if (!dragging) return null;
  return (
    <div className="drop-zone">
      <FileUp aria-hidden />
      <strong>Drop to open</strong>
      <p className="muted">Scripts, CSV, JSON or a workspace. Nothing leaves this browser.</p>
    </div>
  );
}
