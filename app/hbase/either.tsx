import { type ComponentType, lazy, type ReactNode } from 'react';
import { useSelection } from '../state/selection.ts';
import type * as Views from './views.ts';

/** A view that gives way to its HBase counterpart while an HBase table is selected. That is loaded only then. */
export function orHBase(Usual: ComponentType, name: keyof typeof Views): ComponentType {
  const HBaseView = lazy(async () => ({ default: (await import('./views.ts'))[name] }));
  return function Either(): ReactNode {
    const place = useSelection(({ hbase }) => hbase);
    return place ? <HBaseView key={place.table} place={place} /> : <Usual />;
  };
}
