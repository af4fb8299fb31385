import { Fragment, type ReactNode } from 'react';
import { Group, Panel as Pane, Separator, useDefaultLayout } from 'react-resizable-panels';
import { orReal } from '../attach/either.tsx';
import { orHBase } from '../hbase/either.tsx';
import { ResultView } from '../results/ResultView.tsx';
import { LanguageTabs } from '../scripts/LanguageTabs.tsx';
import { useLayout } from '../state/layout.ts';
import { usePreferences } from '../state/preferences.ts';
import { conveniences } from '../state/remembered.ts';
import { useMedia } from '../ui/media.ts';
import { Frame } from '../ui/Panel.tsx';
import { useWatched } from '../workspaces/current.ts';
import { later } from './later.ts';

const EditorView = later(async () => (await import('../editor/EditorPanel.tsx')).EditorPanel);
const SchemaView = later(async () => (await import('../schema/SchemaView.tsx')).SchemaView);
const TraceView = later(async () => (await import('../trace/TraceView.tsx')).TraceView);
const RingView = later(async () => (await import('../ring/RingView.tsx')).RingView);
const ClusteringView = later(async () => (await import('../clustering/ClusteringView.tsx')).ClusteringView);
const PartitionsView = later(async () => (await import('../partitions/PartitionsView.tsx')).PartitionsView);
const CellsView = later(async () => (await import('../cells/CellsView.tsx')).CellsView);
const NodeView = later(async () => (await import('../node/NodeView.tsx')).NodeView);
const ActivityView = later(async () => (await import('../activity/ActivityView.tsx')).ActivityView);

export const FRAMES = {
  editor: <Frame views={{ Script: EditorView }} heading={<LanguageTabs />} />,
  result: <Frame views={{ Result: ResultView }} />,
  trace: <Frame views={{ 'How it ran': orReal(TraceView, 'RealTrace') }} />,
  ring: <Frame views={{ Ring: orHBase(RingView, 'RegionsView') }} />,
  rows: (
    <Frame
      views={{
        'Clustering order': orReal(orHBase(ClusteringView, 'SparseView'), 'RealRows'),
        Partitions: orReal(orHBase(PartitionsView, 'RowSizesView'), 'NoPartitions'),
      }}
    />
  ),
  cells: (
    <Frame
      views={{
        'Cell versions': orReal(orHBase(CellsView, 'VersionsView'), 'RealCells'),
        'Inside a node': orReal(orHBase(NodeView, 'StoresView'), 'NoInside'),
      }}
    />
  ),
  schema: <Frame views={{ Schema: SchemaView }} />,
};

interface SplitProps {
  readonly orientation: 'horizontal' | 'vertical';
  /** By name: each one's first share, in percent, and what it holds. */
  readonly panes: Record<string, readonly [number, ReactNode]>;
}

/** Panes with handles between them, which remember where they were dragged. */
export function Split({ orientation, panes }: SplitProps): ReactNode {
  const saved = useDefaultLayout({ id: `ringside:${Object.keys(panes).join('-')}`, storage: conveniences });
  const covered = useLayout(({ fullScreen }) => fullScreen !== undefined);
  return (
    <Group orientation={orientation} disabled={covered} {...saved}>
      {Object.entries(panes).map(([name, [share, content]], at) => (
        <Fragment key={name}>
          {at > 0 && <Separator className="handle" aria-label={`Resize ${name}`} inert={covered} />}
          <Pane id={`pane-${name}`} defaultSize={`${share}%`} minSize={orientation === 'vertical' ? 40 : 140}>
            {content}
          </Pane>
        </Fragment>
      ))}
    </Group>
  );
}

const { schema, editor, result, trace, ring, rows, cells } = FRAMES;
const ANSWERS = <Frame views={{ ...result.props.views, ...trace.props.views, ...schema.props.views }} />;
const STORAGE = <Frame views={{ ...rows.props.views, ...cells.props.views }} />;

function column(panes: SplitProps['panes']): ReactNode {
  return <Split orientation="vertical" panes={panes} />;
}

const ROOMY: SplitProps['panes'] = {
  schema: [14.5, schema],
  statements: [33, column({ editor: [38, editor], result: [35, result], trace: [27, trace] })],
  views: [52.5, column({ ring: [46, ring], rows: [31, rows], cells: [23, cells] })],
};

/** Four panels for when there is no room for seven. The rest are behind tabs. */
const COMPACT: SplitProps['panes'] = {
  statements: [37, column({ editor: [50, editor], answers: [50, ANSWERS] })],
  views: [63, column({ ring: [58, ring], storage: [42, STORAGE] })],
};

const SCHEMA_FIRST = <Frame views={{ ...schema.props.views, ...ANSWERS.props.views }} />;
const activity = <Frame views={{ Activity: ActivityView }} />;

/** An application does most of the talking, so its statements take the editor's place at the top. */
const WATCHING: SplitProps['panes'] = {
  traffic: [42, column({ activity: [55, activity], editor: [19, editor], answers: [26, SCHEMA_FIRST] })],
  views: [58, COMPACT.views[1]],
};

/** Whether the screen is too small for panes side by side. */
export function useStacked(): boolean {
  return useMedia('(width < 960px), (height < 480px)');
}

export function Explore(): ReactNode {
  const presenter = usePreferences((preferences) => preferences.presenter);
  const compact = useMedia('(width < 1200px)') || presenter;
  const watched = useWatched();
  if (useStacked()) {
    return (
      <div className="stack">
        {Object.entries(watched ? { activity, ...FRAMES } : FRAMES).map(([name, frame]) => (
          <div key={name} id={`pane-${name}`}>
            {frame}
          </div>
        ))}
      </div>
    );
  }
  const panes = watched ? WATCHING : compact ? COMPACT : ROOMY;
  return (
    <div className={panes === ROOMY ? 'workbench roomy' : 'workbench'}>
      <Split key={Object.keys(panes).join()} orientation="horizontal" panes={panes} />
    </div>
  );
}
