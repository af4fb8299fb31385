/** Where the user is within a workspace. It is remembered for each one, and travels with a file or a link. */
import * as v from 'valibot';
import { CONSISTENCY_LEVELS, type Selection } from '../../engine/index.ts';
import { MODEL_VIEW_NAMES, useLayout, VIEW_NAMES } from '../state/layout.ts';
import { usePreferences } from '../state/preferences.ts';
import { conveniences } from '../state/remembered.ts';
import { useSelection } from '../state/selection.ts';

/** Any part that makes no sense is left out. */
function lenient<Schema extends v.GenericSchema>(
  schema: Schema,
): v.GenericSchema<unknown, v.InferOutput<Schema> | undefined> {
  return v.fallback(v.optional(schema), undefined);
}

const NAMES = v.record(v.string(), v.optional(v.string()));
const PLACES = v.objectWithRest({ hbase: v.optional(NAMES) }, v.optional(v.string()));
const SELECTION = v.custom<Selection>((selection) => v.is(PLACES, selection));

export const VIEW = v.fallback(
  v.object({
    selection: lenient(SELECTION),
    recent: lenient(v.array(v.picklist([...VIEW_NAMES, ...MODEL_VIEW_NAMES, 'Activity']))),
    script: lenient(v.string()),
    session: lenient(
      v.object({
        keyspace: lenient(v.string()),
        consistency: v.picklist(CONSISTENCY_LEVELS),
        serialConsistency: v.picklist(['SERIAL', 'LOCAL_SERIAL']),
        coordinator: lenient(v.string()),
        tracing: lenient(v.boolean()),
      }),
    ),
  }),
  { selection: undefined, recent: undefined, script: undefined, session: undefined },
);

export type View = v.InferOutput<typeof VIEW>;

export function currentView(): View {
  const { script, session } = usePreferences.getState();
  return { selection: { ...useSelection.getState() }, recent: [...useLayout.getState().recent], script, session };
}

export function restoreView({ selection = {}, recent = [], script, session }: Partial<View>): void {
  useSelection.setState(selection, true);
  useLayout.setState({ recent });
  usePreferences.setState({ script, session });
}

export function recallView(key: string): Partial<View> {
  try {
    return v.parse(VIEW, JSON.parse(conveniences.getItem(key) ?? '{}'));
  } catch {
    return {};
  }
}

/** Keeps the view under a key from now on, and gives the way to stop. */
export function rememberView(key: string): () => void {
  const remember = (): void => conveniences.setItem(key, JSON.stringify(currentView()));
  const stops = [useSelection, useLayout, usePreferences].map((store) => store.subscribe(remember));
  remember();
  return () => {
    for (const stop of stops) stop();
  };
}
