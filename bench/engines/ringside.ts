import { Database, Shell, splitScript } from '../../engine/index.ts';
import { openIndexedDbStore } from '../../engine/persist/indexeddb.ts';
import { fetchRest } from '../../engine/service/on-demand.ts';
import type { Open, Rows } from './engine.ts';

const NO_ROWS: Rows = [];
const KEYSPACE =
  "CREATE KEYSPACE IF NOT EXISTS bench WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3}";

/** The default six nodes, with three replicas. In memory too it keeps the journal that the page's undo needs. */
export const open: Open = async (storageName) => {
  // As in the page, only a first visit starts before all of the engine has come.
  if (storageName) await fetchRest();
  const database = storageName ? await Database.open(await openIndexedDbStore(storageName)) : Database.inMemory();
  const session = database.session();
  // An empty step starts the journal, and leaves nothing that must be kept for undo.
  database.step('', () => {});
  session.execute(KEYSPACE);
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
    loadRest: fetchRest,
    save: () => database.commit(),
    bytes: async () => undefined,
  };
};
