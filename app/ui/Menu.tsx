import { Check, ChevronDown } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { Button, type ButtonProps } from './Button.tsx';

export interface MenuItem {
  readonly label: string;
  /** Quiet text at the right: a shortcut, an explanation, or the command that the item runs. */
  readonly hint?: string;
  /** Makes the item one of a set of choices. */
  readonly checked?: boolean;
  readonly disabled?: boolean;
  readonly run: () => void;
}

interface MenuProps extends ButtonProps {
  readonly items: readonly (MenuItem | 'separator')[];
  /** The edge of the button that the menu lines up with. */
  readonly align?: 'start' | 'end';
}

/** A button that opens a menu. It takes a `Button`'s props. */
export function Menu({ items, align = 'end', children, ...button }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button {...button}>
          {children && (
            <>
              {children}
              <ChevronDown className="chevron" aria-hidden />
            </>
          )}
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal container={document.querySelector('main')}>
        <DropdownMenu.Content className="menu" align={align} sideOffset={4} collisionPadding={8}>
          {items.map((item, at) =>
            item === 'separator' ? (
              // biome-ignore lint/suspicious/noArrayIndexKey: a separator has nothing but its place
              <DropdownMenu.Separator key={at} className="menu-separator" />
            ) : (
              <Item key={item.label} {...item} />
            ),
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function Item({ label, hint, checked, disabled, run }: MenuItem): ReactNode {
  const choice = checked !== undefined && { role: 'menuitemradio', 'aria-checked': checked };
  return (
    <DropdownMenu.Item className="menu-item" disabled={disabled} onSelect={() => run()} {...choice}>
      {choice && <Check aria-hidden />}
      {label}
      {hint && <small>{hint}</small>}
    </DropdownMenu.Item>
  );
}
