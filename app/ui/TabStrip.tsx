import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';

export interface TabsProps<Name extends string> {
  readonly label: string;
  readonly tabs: readonly Name[];
  readonly value: Name;
  readonly onChange: (value: Name) => void;
}

export function TabStrip({ label, tabs, value, onChange }: TabsProps<string>): ReactNode {
  return (
    <Radix.Root asChild value={value} onValueChange={onChange}>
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
