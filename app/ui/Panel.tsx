import { ImageDown, Maximize2, Minimize2 } from 'lucide-react';
import { type ComponentType, createContext, type ReactNode, type RefObject, Suspense, use, useState } from 'react';
import { createPortal } from 'react-dom';
import { showView, toggleFullScreen, useLayout, type ViewName } from '../state/layout.ts';
import { Button } from './Button.tsx';
import { ErrorBoundary } from './ErrorBoundary.tsx';
import { Menu } from './Menu.tsx';
import { Loading } from './states.tsx';
import { Tabs } from './Tabs.tsx';

interface Slots {
  readonly name: string;
  readonly subtitle: HTMLElement | null;
  readonly actions: HTMLElement | null;
}

const SlotsContext = createContext<Slots>({ name: '', subtitle: null, actions: null });

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

interface FrameProps {
  /** Several views share the frame behind tabs. */
  readonly views: Partial<Record<ViewName, ComponentType>>;
  /** Shown in place of the view's name. */
  readonly heading?: ReactNode;
}

/** One place on the page: a named region with a header, which outlives any fault of the view inside it. */
export function Frame({ views, heading }: FrameProps): ReactNode {
  const names = Object.keys(views) as ViewName[];
  const name = useLayout(({ recent }) => recent.find((view) => view in views) ?? names[0]);
  const fullScreen = useLayout((layout) => layout.fullScreen !== undefined && layout.fullScreen in views);
  const covered = useLayout((layout) => layout.fullScreen !== undefined) && !fullScreen;
  const [subtitle, setSubtitle] = useState<HTMLElement | null>(null);
  const [actions, setActions] = useState<HTMLElement | null>(null);
  const spotlit = useLayout(({ spotlight }) => spotlight === name);
  const View = views[name];
  return (
    <section
      className={fullScreen ? 'panel full-screen' : 'panel'}
      aria-label={name}
      inert={covered}
      data-spotlit={spotlit || undefined}
      ref={spotlit ? bringIntoView : undefined}
    >
      <div className="panel-header">
        <h2 className={names.length > 1 || heading ? 'visually-hidden' : undefined}>{name}</h2>
        {heading}
        {names.length > 1 && <Tabs label={names.join(' or ')} tabs={names} value={name} onChange={showView} />}
        <div className="panel-subtitle truncate" ref={setSubtitle} />
        <div className="panel-actions">
          <div ref={setActions} />
          <Button
            variant="quiet"
            icon={fullScreen ? Minimize2 : Maximize2}
            label={fullScreen ? 'Leave full screen' : 'Full screen'}
            onClick={() => toggleFullScreen(name)}
          />
        </div>
      </div>
      <div className="panel-body">
        <SlotsContext value={{ name, subtitle, actions }}>
          <ErrorBoundary key={name}>
            <Suspense fallback={<Loading />}>{View && <View />}</Suspense>
          </ErrorBoundary>
        </SlotsContext>
      </div>
    </section>
  );
}

interface PanelProps {
  readonly subtitle?: ReactNode;
  readonly actions?: ReactNode;
  /** What the user can save as SVG or PNG: one drawing, or with `true` the whole body. */
  readonly picture?: RefObject<SVGSVGElement | null> | true;
  readonly children: ReactNode;
}

/** What a view returns: its body, and its share of the header of the frame around it. */
export function Panel({ subtitle, actions, picture, children }: PanelProps): ReactNode {
  const slots = use(SlotsContext);
  const save = picture && (
    <Menu
      variant="quiet"
      icon={ImageDown}
      label="Save picture"
      items={(['svg', 'png'] as const).map((format) => ({
        label: `Save as ${format.toUpperCase()}`,
        run: () => {
          const source =
            picture === true ? slots.actions?.closest('.panel')?.querySelector('.panel-body') : picture.current;
          if (source) void import('./picture.ts').then(({ savePicture }) => savePicture(source, slots.name, format));
        },
      }))}
    />
  );
  return (
    <>
      {slots.subtitle && createPortal(subtitle, slots.subtitle)}
      {slots.actions &&
        createPortal(
          <>
            {actions}
            {save}
          </>,
          slots.actions,
        )}
      {children}
    </>
  );
}
