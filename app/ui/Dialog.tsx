import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { Button } from './Button.tsx';

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly wide?: boolean;
  readonly footer?: ReactNode;
  readonly children: ReactNode;
}

/** A modal dialog, open for as long as it is mounted. Focus starts in its body, and goes back to where it was. */
export function Dialog({ title, onClose, wide, footer, children }: DialogProps): ReactNode {
  const [opener] = useState(document.activeElement);
  const restoreFocus = (): void => {
    if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
  };
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="dialog-overlay" />
        <Radix.Content
          className={wide ? 'dialog wide' : 'dialog'}
          aria-describedby={undefined}
          onCloseAutoFocus={restoreFocus}
        >
          <div className="dialog-body">{children}</div>
          {footer && <div className="dialog-footer">{footer}</div>}
          <div className="dialog-header">
            <Radix.Title>{title}</Radix.Title>
            <Button variant="quiet" icon={X} label="Close" onClick={onClose} />
          </div>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
