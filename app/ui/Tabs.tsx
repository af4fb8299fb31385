import { type ReactNode, Suspense } from 'react';
import { later } from '../page/later.ts';
import { ErrorBoundary } from './ErrorBoundary.tsx';
import type { TabsProps } from './TabStrip.tsx';

const TabStrip = later(async () => (await import('./TabStrip.tsx')).TabStrip);

/** A strip of tabs. The caller draws whatever the chosen one stands for. */
export function Tabs<Name extends string>({ onChange, ...strip }: TabsProps<Name>): ReactNode {
  return (
    <ErrorBoundary>
      <Suspense>
        <TabStrip {...strip} onChange={(name) => onChange(name as Name)} />
      </Suspense>
    </ErrorBoundary>
  );
}
