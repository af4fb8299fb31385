import { ChevronLeft, ChevronRight, Plus, Search, ZoomIn, ZoomOut } from 'lucide-react';
import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import type { RingPicture, RingWindow, Walk } from '../../engine/index.ts';
import { realView, useReal } from '../attach/either.tsx';
import { useInspect } from '../client/useInspect.ts';
import { CommandButton } from '../cluster/CommandButton.tsx';
import { useDatabase } from '../state/database.ts';
import { select, useSelection } from '../state/selection.ts';
import { Button } from '../ui/Button.tsx';
import { count, percent } from '../ui/format.ts';
import { Menu } from '../ui/Menu.tsx';
import { useMedia } from '../ui/media.ts';
import { Panel } from '../ui/Panel.tsx';
import { Pending } from '../ui/Pending.tsx';
import { Availability, type AvailabilityQuestion, Moves } from './Findings.tsx';
import { FindKey } from './FindKey.tsx';
import { dialOf, MIN_SPAN, pan, WHOLE_RING, wrap, zoom } from './geometry.ts';
import { NodeLoads } from './NodeLoads.tsx';
import type { Colouring } from './Ranges.tsx';
import { RingDrawing } from './RingDrawing.tsx';
import { WalkList } from './WalkList.tsx';
import './ring.css';

const RealNodes = realView('RealNodes');

const RING_SIZE = 400;
const ZOOM_FACTOR = 4;
const PAN_SHARE = 0.25;

const COLOURINGS: Readonly<Record<Colouring, string>> = {
  owner: 'Owners',
  availability: 'Availability',
  moves: 'Ranges that moved',
};

export function RingView(): ReactNode {
  const { keyspace, table, partition, node } = useSelection();
  const consistency = useDatabase(({ status }) => status?.consistency);
  const [window, setWindow] = useState(WHOLE_RING);
  const [colouring, setColouring] = useState<Colouring>('owner');
  const [perDc, setPerDc] = useState(false);
  const [finding, setFinding] = useState(false);
  const [asked, setAsked] = useState<Partial<AvailabilityQuestion>>({});
  const question = { consistency: asked.consistency ?? consistency ?? 'ONE', without: asked.without };
  const svg = useRef<SVGSVGElement>(null);
  const real = useReal();
  const narrow = useMedia('(width < 40rem)');

  const availability = colouring === 'availability' ? question : undefined;
  const ring = useInspect('ring', { keyspace, table, node, window, perDc, availability, moves: colouring === 'moves' });
  const loads = useInspect('loads', { keyspace, table }).data;
  const walk = useInspect('walk', { keyspace, table, partition }).data;
  const picture = ring.data;
  const rings = useMemo(
    () =>
      picture?.rings.map((each) => ({ ...each, nodes: loads?.nodes.filter(({ dc }) => (each.dc ?? dc) === dc) ?? [] })),
    [picture, loads],
  );

  // A node that joins or leaves, by a button or a typed command, turns the ring to what moved.
  const change = picture?.change;
  const [seenChange, setSeenChange] = useState<string>();
  if (change !== undefined && change !== seenChange) {
    setSeenChange(change);
    if (seenChange !== undefined && colouring !== 'availability') setColouring(change ? 'moves' : 'owner');
  }
  // A zoomed ring follows the selection when it leaves the window.
  const at = walk?.at;
  useEffect(() => {
    if (at !== undefined)
      setWindow((shown) => (dialOf(shown).fraction(at) > 1 ? { ...shown, start: wrap(at - shown.span / 2) } : shown));
  }, [at]);
  if (!picture || !rings || !loads) return <Pending error={ring.error} />;

  const manyDcs = loads.nodes.some(({ dc }) => dc !== loads.nodes[0].dc);
  const columns = narrow ? 1 : Math.ceil(Math.sqrt(rings.length));
  const moves: Readonly<Record<string, RingWindow>> = {
    '+': zoom(window, 1 / ZOOM_FACTOR, walk?.at),
    '-': zoom(window, ZOOM_FACTOR, walk?.at),
    ArrowLeft: pan(window, -PAN_SHARE),
    ArrowRight: pan(window, PAN_SHARE),
    '0': WHOLE_RING,
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = moves[event.key === '=' ? '+' : event.key];
    if (!next || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    setWindow(next);
  };
  const onClick = ({ target }: MouseEvent): void => {
    const mark = (target as Element).closest<SVGElement>('[data-node], [data-partition]')?.dataset;
    if (mark?.partition) select({ partition: mark.partition });
    else select({ node: mark?.node === node ? undefined : mark?.node });
  };
  const zoomed = window.span < 1;
  return (
    <Panel
      picture={svg}
      subtitle={picture.subject}
      actions={
        <>
          <Menu
            title="What the ring shows"
            items={[
              ...(Object.keys(COLOURINGS) as Colouring[])
                .filter((each) => !real || each !== 'moves')
                .map((each) => ({
                  label: COLOURINGS[each],
                  checked: each === colouring,
                  run: () => setColouring(each),
                })),
              'separator',
              { label: 'One ring', checked: !perDc || !manyDcs, run: () => setPerDc(false) },
              {
                label: 'A ring for each data centre',
                checked: perDc && manyDcs,
                disabled: !manyDcs,
                run: () => setPerDc(true),
              },
            ]}
          >
            {COLOURINGS[colouring]}
          </Menu>
          <Button
            icon={Search}
            disabled={picture.keyColumns.length === 0}
            aria-pressed={finding}
            onClick={() => setFinding(!finding)}
          >
            Find a key
          </Button>
          {!real && (
            <CommandButton icon={Plus} aria-label="Add a node" command={`:add ${loads.nextName}`}>
              Node
            </CommandButton>
          )}
        </>
      }
    >
      <div className={rings.length > 1 ? 'ring-view several' : 'ring-view'}>
        <div className="ring-stage">
          <svg
            ref={svg}
            className="ring"
            viewBox={`0 0 ${columns * RING_SIZE} ${Math.ceil(rings.length / columns) * RING_SIZE}`}
            role="img"
            aria-label={describe(picture, loads.nodes.length, walk)}
            aria-keyshortcuts="+ - 0 ArrowLeft ArrowRight"
            // biome-ignore lint/a11y/noNoninteractiveTabindex: the keys that zoom and turn the picture need it to take focus
            tabIndex={0}
            onClick={onClick}
            onKeyDown={onKeyDown}
          >
            {rings.map(({ dc, arcs, nodes }, i) => (
              <g
                key={dc ?? ''}
                transform={`translate(${((i % columns) + 0.5) * RING_SIZE} ${(Math.floor(i / columns) + 0.5) * RING_SIZE})`}
              >
                <text className="caption" x={196} y={188}>
                  {dc ??
                    (arcs.some(({ ranges }) => ranges > 1) && picture.window.span === 1 && (
                      <tspan>{count(picture.ranges, 'range')}</tspan>
                    ))}
                </text>
                {picture.window.span < 1 && (
                  <text className="zoom-level" y={-160}>
                    ×{Math.round(1 / picture.window.span).toLocaleString('en')}
                  </text>
                )}
                <RingDrawing
                  picture={picture}
                  arcs={arcs}
                  nodes={nodes}
                  walk={walk}
                  colouring={colouring}
                  selectedNode={node}
                />
              </g>
            ))}
          </svg>
          <div className="ring-controls zoom">
            <Button
              variant="quiet"
              icon={ZoomIn}
              label="Zoom in"
              disabled={window.span <= MIN_SPAN}
              onClick={() => setWindow(moves['+'])}
            />
            <Button
              variant="quiet"
              icon={ZoomOut}
              label="Zoom out"
              disabled={!zoomed}
              onClick={() => setWindow(moves['-'])}
            />
          </div>
          {zoomed && (
            <div className="ring-controls pan">
              <Button
                variant="quiet"
                icon={ChevronLeft}
                label="Lower tokens"
                onClick={() => setWindow(moves.ArrowLeft)}
              />
              <Button
                variant="quiet"
                icon={ChevronRight}
                label="Higher tokens"
                onClick={() => setWindow(moves.ArrowRight)}
              />
            </div>
          )}
        </div>
        <div className="ring-side">
          {finding && picture.keyColumns.length > 0 && (
            <FindKey key={picture.subject} columns={picture.keyColumns} onClose={() => setFinding(false)} />
          )}
          {colouring === 'availability' && (
            <Availability
              question={question}
              onChange={setAsked}
              nodes={loads.nodes}
              unavailable={picture.unavailable}
              problem={picture.problem}
            />
          )}
          {colouring === 'moves' && <Moves moves={picture.moves} change={picture.change} />}
          {walk ? (
            <WalkList walk={walk} />
          ) : (
            <p className="muted">
              {picture.keyColumns.length > 0
                ? real
                  ? 'Find a key, or pick a row of a result, to see which nodes hold it.'
                  : 'This table has no partitions yet. Insert a row, or find a key to see where it would go.'
                : 'Pick one of your tables in the schema to see its partitions on the ring.'}
            </p>
          )}
          {real ? <RealNodes /> : <NodeLoads nodes={loads.nodes} />}
        </div>
      </div>
    </Panel>
  );
}

function describe({ ranges, window }: RingPicture, nodes: number, walk: Walk | undefined): string {
  const replicas = walk?.steps.filter(({ taken }) => taken).map(({ node }) => node.name);
  return [
    `The token ring: ${count(nodes, 'node')}, ${count(ranges, 'range')}.`,
    window.span < 1 && `Zoomed to ${percent(window.span)} of it.`,
    walk && `${walk.label} has the token ${walk.token} and is held by ${replicas?.join(', ') || 'no node'}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
