import { ChevronDown } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import { later } from '../page/later.ts';
import { Button, type ButtonProps } from './Button.tsx';
import { ErrorBoundary } from './ErrorBoundary.tsx';

export interface MenuItem {
  readonly label: string;
  /** Quiet text at the right: a shortcut, an explanation, or the command that the item runs. */
  readonly hint?: string;
  /** Makes the item one of a set of choices. */
  readonly checked?: boolean;
  readonly disabled?: boolean;
  readonly run: () => void;
}

type MenuItems = readonly (MenuItem | 'separator')[];

export interface MenuProps extends ButtonProps {
  /** A function is called when the menu opens. */
  readonly items: MenuItems | (() => MenuItems);
  /** The edge of the button that the menu lines up with. */
  readonly align?: 'start' | 'end';
}

const Dropdown = later(async () => (await import('./Dropdown.tsx')).Dropdown);

/** A button that opens a menu. It takes a `Button`'s props. */
export function Menu({ items, align = 'end', children, ...button }: MenuProps): ReactNode {
  const face = children && (
    <>
      {children}
      <ChevronDown className="chevron" aria-hidden />
    </>
  );
  return (
    <ErrorBoundary>
      <Suspense
        fallback={
          <Button {...button} disabled>
            {face}
          </Button>
        }
      >
        <Dropdown items={items} align={align}>
          <Button {...button}>{face}</Button>
        </Dropdown>
      </Suspense>
    </ErrorBoundary>
  );
}
