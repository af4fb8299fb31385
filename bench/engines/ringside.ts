import { Database, Shell, splitScript } from '../../engine/index.ts';
import { openIndexedDbStore } from '../../engine/persist/indexeddb.ts';
import type { Open, Rows } from './engine.ts';

const NO_ROWS: Rows = [];

/** The default six nodes, with three replicas. */
export const open: Open = async (storageName) => {
  const database = storageName ? await Database.open(await openIndexedDbStore(storageName)) : Database.inMemory();
  const session = database.session();
  session.execute(
    "CREATE KEYSPACE IF NOT EXISTS bench WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3}",
  );
  session.execute('USE bench');
  return {
    language: 'cql',
    effort: 1,
    run(text) {
      if (text.startsWith('nodetool')) {
        new Shell(session).run(splitScript(text)[0]);
        return NO_ROWS;
      }
      const { result } = session.execute(text);
      return result.kind === 'rows' ? result.rows : NO_ROWS;
    },
    prepare(text) {
      const prepared = session.prepare(text);
      return (values) => {
        const { result } = session.execute(prepared, { values });
        return result.kind === 'rows' ? result.rows : NO_ROWS;
      };
    },
    save: () => database.commit(),
    bytes: async () => undefined,
  };
};
