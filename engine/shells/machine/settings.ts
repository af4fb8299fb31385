import { forgetCached } from '../../cluster/operations/nodes.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../cluster/settings.ts';
import { type Commands, done, printedTable } from '../command.ts';
import { wholeNumber } from './cluster-spec.ts';

const MAX_SETTING = 2 ** 31 - 1;

const SETTINGS: Readonly<Record<keyof Settings, readonly [name: string, least: number, meaning: string]>> = {
  memtableBytes: ['memtable_bytes', 1, 'A node flushes a table once this much has been written to it'],
  megabyteBytes: ['megabyte_bytes', 1, 'What compaction options count as a megabyte'],
  keyCacheEntries: ['key_cache_entries', 0, 'The size of the key cache, for each table on each node'],
  rowCacheEntries: ['row_cache_entries', 0, 'The partitions in the row cache, for each table on each node'],
  hintWindowSeconds: ['hint_window_seconds', 0, 'No hints are stored for a node that has been down for longer'],
  tombstoneWarning: ['tombstone_warn_threshold', 0, 'A read that passes more tombstones warns'],
  tombstoneLimit: ['tombstone_failure_threshold', 0, 'A read that passes more tombstones fails'],
  batchWarningBytes: ['batch_warn_bytes', 0, 'A larger batch of several partitions warns'],
  batchLimitBytes: ['batch_fail_bytes', 0, 'A larger batch of several partitions is refused'],
};
const KEYS = Object.keys(SETTINGS) as (keyof Settings)[];

export const SETTING_COMMANDS: Commands = {
  set: {
    usage: '[NAME VALUE|default]',
    summary: 'Changes a threshold on every node, so that a class can reach it. Alone, lists them.',
    run(args, { cluster }) {
      const word = args.optional();
      if (!word) {
        const rows = KEYS.map((key) => [
          SETTINGS[key][0],
          `${cluster.settings[key]}`,
          `${DEFAULT_SETTINGS[key]}`,
          SETTINGS[key][2],
        ]);
        return printedTable([['Setting', 'Value', 'Default', 'Meaning'], ...rows]);
      }
      const names = KEYS.map((each) => SETTINGS[each][0]);
      const key = KEYS[names.indexOf(args.choice(word, 'a setting', names))];
      const [name, least] = SETTINGS[key];
      const value = args.flag('default')
        ? DEFAULT_SETTINGS[key]
        : wholeNumber(args.next('a value'), name, least, MAX_SETTING);
      args.end();
      cluster.apply({ kind: 'settings', settings: { ...cluster.settings, [key]: value } });
      if (key === 'keyCacheEntries') forgetCached(cluster, cluster.ring.nodes, 'keyCache');
      if (key === 'rowCacheEntries') forgetCached(cluster, cluster.ring.nodes, 'rowCache');
      return done(`${name} is now ${value}.`);
    },
  },
};
