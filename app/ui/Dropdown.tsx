import { Check } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import type { MenuItem, MenuProps } from './Menu.tsx';

/** Makes the button that it is given open a menu. */
export function Dropdown({ items, align, children }: Pick<MenuProps, 'items' | 'align' | 'children'>): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Portal container={document.querySelector('main')}>
        <DropdownMenu.Content className="menu" align={align} sideOffset={4} collisionPadding={8}>
          <Items items={items} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function Items({ items }: Pick<MenuProps, 'items'>): ReactNode {
  return (typeof items === 'function' ? items() : items).map((item, at) =>
    item === 'separator' ? (
      // biome-ignore lint/suspicious/noArrayIndexKey: a separator has nothing but its place
      <DropdownMenu.Separator key={at} className="menu-separator" />
    ) : (
      <Item key={item.label} {...item} />
    ),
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
