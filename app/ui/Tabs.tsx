import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';

interface TabsProps<Name extends string> {
  readonly label: string;
  readonly tabs: readonly Name[];
  readonly value: Name;
  readonly onChange: (value: Name) => void;
}

/** A strip of tabs. The caller draws whatever the chosen one stands for. */
export function Tabs<Name extends string>({ label, tabs, value, onChange }: TabsProps<Name>): ReactNode {
  return (
    <Radix.Root asChild value={value} onValueChange={(name) => onChange(name as Name)}>
      <Radix.List className="tabs" aria-label={label}>
        {tabs.map((name) => (
          <Radix.Trigger key={name} value={name} aria-controls={undefined}>
            {name}
          </Radix.Trigger>
        ))}
      </Radix.List>
    </Radix.Root>
  );
}
