/** HBase's part of the check that `verify.ts` makes. */
import * as v from 'valibot';
import { CELL_TYPES, unpack } from '../regions/cell.ts';
import type { HTable } from '../regions/region.ts';
import type { HBaseState } from '../regions/state.ts';

const text = v.string();
const whole = v.pipe(v.number(), v.safeInteger());
const properties = v.map(text, text);

const family = v.object({
  ...v.entriesFromList(['name', 'compression', 'blockEncoding', 'indexEncoding'], text),
  ...v.entriesFromList(['versions', 'minVersions', 'ttlSeconds', 'blockBytes', 'replicationScope'], whole),
  ...v.entriesFromList(['newVersionBehavior', 'blockCache', 'inMemory'], v.boolean()),
  ...v.entriesFromList(['metadata', 'configuration'], properties),
  keepDeletedCells: v.picklist(['FALSE', 'TRUE', 'TTL']),
  bloomFilter: v.picklist(['NONE', 'ROW', 'ROWCOL', 'ROWPREFIX_FIXED_LENGTH']),
});

const file = v.object({ facts: v.object({ number: whole, origin: text, writtenAtMillis: whole, family }) });

const region = v.object({
  info: v.object({ start: text, end: text, createdAtMillis: whole, server: whole }),
  writes: whole,
  stores: v.array(v.object({ files: v.array(file) })),
});

const table = v.object({
  descriptor: v.object({
    name: text,
    enabled: v.boolean(),
    families: v.array(family),
    attributes: properties,
    metadata: properties,
  }),
  regions: v.pipe(v.array(region), v.nonEmpty()),
});

const STATE = v.object({
  namespaces: v.map(text, properties),
  counters: v.object(v.entriesFromList(['nextSequence', 'nextFile', 'lastMillis', 'aheadMillis'], whole)),
  tables: v.map(text, table),
  snapshots: v.map(text, v.object({ table, takenAtMillis: whole })),
});

const CELL = v.object({
  ...v.entriesFromList(['row', 'qualifier', 'value'], text),
  timestampMillis: v.union([whole, v.bigint()]),
  type: v.picklist([...CELL_TYPES.keys()]),
  ttlMillis: v.number(),
});

/** The regions cover every key once, and each has a store of proper cells for each family. */
function isSound({ descriptor, regions }: HTable): boolean {
  return regions.every(
    ({ info: { start, end }, stores }, at) =>
      start === (regions[at - 1]?.info.end ?? '') &&
      (at === regions.length - 1 ? end === '' : start < end) &&
      stores.length === descriptor.families.length &&
      stores.every(({ runs }) =>
        runs.every(({ rows }) =>
          rows.flags.subarray(0, rows.length).every((_, id) => v.is(CELL, unpack(rows, id, ''))),
        ),
      ),
  );
}

export function isSoundHBase(state: HBaseState): boolean {
  const { tables, snapshots } = state;
  return (
    v.safeParse(STATE, state, { abortEarly: true }).success &&
    [...tables.values(), ...[...snapshots.values()].map((each) => each.table)].every(isSound)
  );
}
