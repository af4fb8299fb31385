import './activity.css';
import { Eraser, Pause, Play } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { ActivityReport, Selection, Tally } from '../../engine/index.ts';
import { server } from '../client/client.ts';
import { useAnswer, useInspect } from '../client/useInspect.ts';
import { select, useSelection } from '../state/selection.ts';
import { Button } from '../ui/Button.tsx';
import { count } from '../ui/format.ts';
import { Panel } from '../ui/Panel.tsx';
import { Empty, Failure, Loading } from '../ui/states.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { Entry } from './Entry.tsx';
import { Pulse } from './Pulse.tsx';

const REFRESH_MILLIS = 500;
const LISTS = ['By statement', 'As they arrive'] as const;

interface ListProps {
  readonly report: ActivityReport;
  readonly opened: number | undefined;
  readonly toggle: (id: number) => void;
}

function Tallies({ report: { tallies, dropped }, opened, toggle }: ListProps): ReactNode {
  const [showsHousekeeping, setShowsHousekeeping] = useState(false);
  const list = (some: readonly Tally[]): ReactNode => (
    <ol className="activity-list">
      {some.map((tally) => (
        <Entry
          key={tally.id}
          arrival={tally.latest}
          tally={tally}
          open={tally.id === opened}
          toggle={() => toggle(tally.id)}
        />
      ))}
    </ol>
  );
  const housekeeping = tallies.filter((tally) => tally.housekeeping);
  const runs = housekeeping.reduce((sum, tally) => sum + tally.runs, 0);
  return (
    <>
      {list(tallies.filter((tally) => !tally.housekeeping))}
      {dropped > 0 && <p className="activity-aside">{count(dropped, 'idle statement')} made room for these.</p>}
      {runs > 0 && (
        <details className="activity-housekeeping" onToggle={(event) => setShowsHousekeeping(event.currentTarget.open)}>
          <summary className="activity-aside">{count(runs, 'query', 'queries')} of the drivers’ own</summary>
          {showsHousekeeping && list(housekeeping)}
        </details>
      )}
    </>
  );
}

function Arrivals({ report: { arrivals, total }, opened, toggle }: ListProps): ReactNode {
  return (
    <>
      {total.runs > arrivals.length && (
        <p className="activity-aside">The last {arrivals.length} that were traced. Under load, that is a sample.</p>
      )}
      <ol className="activity-list">
        {arrivals.map((arrival) => (
          <Entry key={arrival.id} arrival={arrival} open={arrival.id === opened} toggle={() => toggle(arrival.id)} />
        ))}
      </ol>
    </>
  );
}

/** While no table is on show, as when a test has dropped its own, the other views turn to one that the application uses. */
function useFollowing(report: ActivityReport | undefined): void {
  const catalog = useInspect('catalog', {}).data;
  useEffect(() => {
    const exists = ({ keyspace, table }: Selection = {}): boolean =>
      catalog?.some(({ name, tables }) => name === keyspace && tables.some((each) => each.name === table)) ?? false;
    const shown = useSelection.getState();
    const touched = report?.arrivals.find(({ selection }) => exists(selection))?.selection;
    if (touched && !shown.hbase && !exists(shown)) select(touched);
  }, [report, catalog]);
}

/** What the drivers connected to the local server are sending. */
export function ActivityView(): ReactNode {
  const [clearings, setClearings] = useState(0);
  const answer = useAnswer('activity', () => server.activity(), clearings, REFRESH_MILLIS);
  const [held, setHeld] = useState<ActivityReport>();
  const [shown, setShown] = useState<(typeof LISTS)[number]>(LISTS[0]);
  const [opened, setOpened] = useState<number>();
  const live = answer?.data;
  const report = held ?? live;
  useFollowing(live);

  if (answer?.error) return <Failure title="The activity could not be read">{answer.error.message}</Failure>;
  if (!report) return <Loading />;

  const toggle = (id: number): void => {
    setOpened(id === opened ? undefined : id);
    // An arrival that is being read must not scroll away.
    if (shown === 'As they arrive' && id !== opened) setHeld(report);
  };
  const clear = async (): Promise<void> => {
    await server.clearActivity();
    setHeld(undefined);
    setClearings(clearings + 1);
  };
  const List = shown === 'By statement' ? Tallies : Arrivals;
  return (
    <Panel
      subtitle={held ? 'Paused. The application carries on.' : count(report.connections, 'connection')}
      actions={
        <>
          <Button
            variant="quiet"
            icon={held ? Play : Pause}
            label={held ? 'Resume the list' : 'Pause the list'}
            onClick={() => setHeld(held ? undefined : report)}
          />
          <Button variant="quiet" icon={Eraser} label="Clear the list" onClick={() => void clear()} />
        </>
      }
    >
      {report.total.runs === 0 ? (
        <Empty title={report.connections > 0 ? 'Connected, and no statement yet' : 'Waiting for your application'}>
          <p>
            Point a driver or cqlsh at <code>{report.address}</code>. Each statement shows here with what it cost.
          </p>
        </Empty>
      ) : (
        <>
          <Pulse report={report} />
          <div className="activity-tabs">
            <Tabs label="Lists" tabs={LISTS} value={shown} onChange={setShown} />
          </div>
          <div className="activity-scroll" key={shown}>
            <List report={report} opened={opened} toggle={toggle} />
          </div>
        </>
      )}
    </Panel>
  );
}
