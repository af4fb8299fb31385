import { type ReactNode, useMemo } from 'react';
import type { Arc, NodeSummary, RingPicture, Walk } from '../../engine/index.ts';
import { useOutcome } from '../state/outcome.ts';
import { flightsOf } from '../trace/flights.ts';
import { dialOf, point, sweep, wrap } from './geometry.ts';
import { layOut } from './layout.ts';
import { Messages } from './Messages.tsx';
import { OwnerLabels } from './OwnerLabels.tsx';
import { PartitionMarks } from './PartitionMarks.tsx';
import { type Colouring, Ranges } from './Ranges.tsx';
import { Seats } from './Seats.tsx';
import { KeyPin, WalkLine } from './WalkMarks.tsx';

interface RingDrawingProps {
  readonly picture: RingPicture;
  readonly arcs: readonly Arc[];
  readonly nodes: readonly NodeSummary[];
  readonly walk: Walk | undefined;
  readonly colouring: Colouring;
  readonly selectedNode: string | undefined;
}

/** One ring, 400 units across and centred on the origin, with the trace of the statement on show drawn over it. */
export function RingDrawing({ picture, arcs, nodes, walk, colouring, selectedNode }: RingDrawingProps): ReactNode {
  const trace = useOutcome(({ outcome }) => outcome?.trace);
  const current = useOutcome(({ step }) => step);
  const step = current === undefined ? undefined : trace?.steps[current];
  const dial = useMemo(() => dialOf(picture.window), [picture.window]);
  const layout = useMemo(() => {
    const wanted = [selectedNode ?? [], trace?.steps[0]?.node ?? [], step?.node ?? [], trace?.nodes ?? []].flat();
    return layOut(arcs, dial, nodes, walk, wanted);
  }, [arcs, dial, nodes, walk, selectedNode, trace, step?.node]);
  const { inner, outer } = layout;

  // A request's arrows would mislead beside the walk of a key that it did not touch.
  const aboutWalk =
    !walk || !trace?.touched.length || trace.touched.some(({ partition }) => partition === walk.partition);
  const steps = trace && (step || aboutWalk) ? trace.steps : [];
  const flights = flightsOf(steps, step && current);
  const need = steps.slice(0, (current ?? steps.length) + 1).findLast((each) => each.kind === 'need');
  const scanned = step?.stretch && dial.fraction(step.stretch.from);
  return (
    <>
      {!dial.zoomed && (
        <path className="origin" d={`M${point(0, inner - 4)}L${point(0, outer + 4)}`}>
          <title>The lowest token. Tokens rise clockwise from here.</title>
        </path>
      )}
      <Ranges
        arcs={arcs}
        dial={dial}
        inner={inner}
        outer={outer}
        colouring={colouring}
        node={selectedNode}
        walk={walk}
      />
      {!layout.seatsAtTokens && <OwnerLabels arcs={arcs} dial={dial} radius={outer} walk={walk} />}
      <PartitionMarks dots={picture.dots} density={picture.density} dial={dial} radius={inner - 3} />
      {walk && <WalkLine walk={walk} nodes={nodes} dial={dial} radius={outer + 3} />}
      {step?.stretch && scanned !== undefined && scanned <= 1 && (
        <path
          className="scanned"
          d={sweep(
            dial.angle(scanned),
            dial.angle(
              Math.min(
                dial.zoomed ? 1 : 2,
                scanned + (wrap(step.stretch.to - step.stretch.from) || 0.999) / picture.window.span,
              ),
            ),
            (inner + outer) / 2,
          )}
        />
      )}
      <Messages key={current} flights={flights} layout={layout} moving={step !== undefined} />
      {need && (
        <text className="quota" x={197} y={-189}>
          <tspan className="level">{need.consistency}</tspan>
          <tspan x={197} dy={16}>
            needs {need.required} of {need.replicas}
          </tspan>
        </text>
      )}
      <Seats layout={layout} selected={selectedNode} acting={step?.node} />
      {walk && dial.fraction(walk.at) <= 1 && (
        <KeyPin angle={dial.angle(dial.fraction(walk.at))} label={walk.label} layout={layout} />
      )}
    </>
  );
}
