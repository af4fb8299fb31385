import {
  type Answerer,
  reply,
  type ServedPlace,
  type ServedRequest,
  type ServedResponse,
  type ServerClient,
  type SessionSettings,
} from '../../engine/index.ts';

/** Whatever the explorer is pointed at. */
export interface Backend {
  readonly place: ServedPlace;
  /** Called for each page. Its `status` is asked after every call and twice a second, so it must be cheap. */
  connect(settings: SessionSettings | undefined): Answerer;
}

/** A page never says goodbye, so the one that has been silent longest makes room. If it speaks again, it starts afresh. */
const MAX_PAGES = 16;

/** `private` means nothing at run time, so what may be called is listed. */
const CALLABLE: Record<keyof ServerClient, true> = {
  status: true,
  inspect: true,
  advise: true,
  startLesson: true,
  judgeTask: true,
  start: true,
  advance: true,
  outcome: true,
  rows: true,
  copy: true,
  undo: true,
  redo: true,
  save: true,
  seed: true,
  pack: true,
  attach: true,
  planImport: true,
  review: true,
  complete: true,
  help: true,
  activity: true,
  clearActivity: true,
  overview: true,
  partition: true,
  passage: true,
  trace: true,
  simulation: true,
};

export function isRequest(message: unknown): message is ServedRequest {
  const { page, method, args } = Object(message);
  return typeof page === 'string' && Object.hasOwn(CALLABLE, method) && Array.isArray(args);
}

/** Passes each page's calls to its own `Answerer`. */
export function switchboard(backend: Backend): (request: ServedRequest) => Promise<ServedResponse> {
  const pages = new Map<string, Answerer>();
  let sequence = 0;
  return async ({ page, settings, method, args }) => {
    const answerer = pages.get(page) ?? backend.connect(settings);
    pages.delete(page);
    pages.set(page, answerer);
    const [quietest] = pages.keys();
    if (pages.size > MAX_PAGES) pages.delete(quietest);
    const answer = await reply(async () => {
      const work = answerer[method];
      if (!work) throw new Error(`That cannot be done on ${backend.place.name}.`);
      // The copy is what a worker would have sent: plain data, with no classes.
      return structuredClone(await Reflect.apply(work, answerer, args));
    });
    return { reply: answer, status: answerer.status(), place: backend.place, sequence: ++sequence };
  };
}
