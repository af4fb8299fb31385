import type { Socket } from 'node:net';
import {
  type Activity,
  type Answer,
  asRefusal,
  type BoundValue,
  type CqlSession,
  type ExecuteOptions,
  fileTrace,
  locator,
  NATIVE,
  type Prepared,
  Refusal,
  type SchemaChange,
  type Sent,
  Trace,
  type Watched,
} from '../../engine/index.ts';
import { FRAME_FLAG, type Frame, FrameSplitter, OPCODE, VERSION, violation } from './frames.ts';
import { type Keeper, Outbox } from './outbox.ts';
import { bind, optionsOf, type Parameters, readParameters } from './parameters.ts';
import type { PreparedStatements, Registered } from './prepared.ts';
import { Reader } from './reader.ts';
import { writeError, writePrepared, writeResult, writeSchemaChange, writeUnprepared } from './responses.ts';
import type { Writer } from './writer.ts';

const SUPPORTED = { CQL_VERSION: ['3.4.7'], COMPRESSION: [], PROTOCOL_VERSIONS: [`${VERSION}/v${VERSION}`] };
const EVENT_TYPES = ['TOPOLOGY_CHANGE', 'STATUS_CHANGE', 'SCHEMA_CHANGE'];
const EVENT_STREAM = -1;
const BATCH_KINDS = ['logged', 'unlogged', 'counter'] as const;
/** Answers are sent once this much has gathered, so that a client which does not read cannot fill the memory. */
const FLUSH_BYTES = 64 * 1024;
const NO_VALUES: readonly BoundValue[] = [];

export type Watcher = Pick<Activity, 'begin'>;

/** What the connections of one server have in common. */
export interface Shared {
  readonly statements: PreparedStatements;
  readonly keeper?: Keeper;
  readonly watcher?: Watcher;
  /** Tells drivers of any change of schema that they have not heard of. */
  announce(): void;
}

class Unprepared {
  constructor(readonly id: string) {}
}

/** One client. The engine is synchronous, so requests are answered in the order they came. */
export class Connection {
  private readonly frames = new FrameSplitter();
  private readonly outbox: Outbox;
  private readonly out: Writer;
  private started = false;
  private wantsSchemaEvents = false;
  /** The statement being answered, which a refusal's span points into. */
  private text = '';
  private sent: Sent | undefined = undefined;
  private watched: Watched | undefined = undefined;

  constructor(
    private readonly socket: Socket,
    private readonly session: CqlSession,
    private readonly shared: Shared,
  ) {
    const resume = (): void => {
      socket.resume();
      this.serve();
    };
    this.outbox = new Outbox(socket, shared.keeper, resume);
    this.out = this.outbox.out;
    socket.on('data', (chunk) => {
      if (this.outbox.closing) return;
      this.frames.push(chunk);
      this.serve();
    });
    socket.on('drain', resume);
    socket.on('error', () => socket.destroy());
  }

  notify(change: SchemaChange): void {
    if (!this.wantsSchemaEvents || !this.socket.writable) return;
    this.out.frame(0, EVENT_STREAM, OPCODE.event, () => {
      this.out.string('SCHEMA_CHANGE');
      writeSchemaChange(this.out, change);
    });
    this.outbox.flush();
  }

  private serve(): void {
    const { socket, out, outbox } = this;
    while (socket.writable && !socket.writableNeedDrain && !outbox.waiting && !outbox.closing) {
      this.text = '';
      this.sent = this.watched = undefined;
      try {
        const frame = this.frames.next();
        if (!frame) break;
        this.answer(frame);
      } catch (error) {
        this.refuse(error);
      }
      if (out.length >= FLUSH_BYTES) outbox.flush();
    }
    outbox.flush();
    if (socket.writableNeedDrain || outbox.waiting) socket.pause();
  }

  private reply(opcode: number, writeBody: () => void, flags = 0): void {
    this.out.frame(flags, this.frames.stream, opcode, writeBody);
  }

  private refuse(error: unknown): void {
    if (error instanceof Unprepared) {
      this.reply(OPCODE.error, () => writeUnprepared(this.out, error.id));
      return;
    }
    const refusal = asRefusal(error);
    if (refusal !== error) console.error(error);
    const { span } = refusal.lesson;
    const place = span && this.text ? locator(this.text)(span.start) : undefined;
    const message = place ? `line ${place.line}:${place.column} ${refusal.message}` : refusal.message;
    this.reply(OPCODE.error, () => writeError(this.out, refusal, message));
    if (refusal.code === 'protocol') this.outbox.closing = true;
    if (this.sent) (this.watched ?? this.shared.watcher?.begin(this.sent, this.session))?.finish(refusal);
  }

  private answer({ flags, opcode, body }: Frame): void {
    const input = new Reader(body);
    if (flags & FRAME_FLAG.compression) throw violation('The frame is compressed, and Ringside offers no compression.');
    if (flags & FRAME_FLAG.customPayload) input.list(() => [input.string(), input.value()]);
    const trace = flags & FRAME_FLAG.tracing ? new Trace() : undefined;
    if (opcode === OPCODE.options) this.options();
    else if (!this.started && opcode === OPCODE.startup) this.startup(input);
    else if (!this.started) throw violation('A connection must begin with OPTIONS or STARTUP.');
    else if (opcode === OPCODE.execute) this.execute(input, trace);
    else if (opcode === OPCODE.query) this.query(input, trace);
    else if (opcode === OPCODE.batch) this.batch(input, trace);
    else if (opcode === OPCODE.prepare) this.prepare(input);
    else if (opcode === OPCODE.register) this.register(input);
    else throw violation(`A started connection takes no request with the opcode ${opcode}.`);
  }

  private options(): void {
    this.reply(OPCODE.supported, () => {
      this.out.short(Object.keys(SUPPORTED).length);
      for (const [name, values] of Object.entries(SUPPORTED)) {
        this.out.string(name);
        this.out.strings(values);
      }
    });
  }

  private startup(input: Reader): void {
    const options = new Map(input.list(() => [input.string(), input.string()] as const));
    if (!options.get('CQL_VERSION')?.startsWith('3.')) throw violation('STARTUP must ask for CQL_VERSION 3.');
    if (options.get('COMPRESSION')) throw violation('Ringside offers no compression. Switch it off in the driver.');
    this.started = true;
    this.reply(OPCODE.ready, () => {});
  }

  /** Drivers see one node that never leaves, so only the schema has events. */
  private register(input: Reader): void {
    const types = input.list(() => input.string());
    if (!types.every((type) => EVENT_TYPES.includes(type)))
      throw violation(`The events are ${EVENT_TYPES.join(', ')}.`);
    this.wantsSchemaEvents ||= types.includes('SCHEMA_CHANGE');
    this.reply(OPCODE.ready, () => {});
  }

  private prepare(input: Reader): void {
    this.text = input.longString();
    this.sent = { form: 'prepared', parts: [{ statement: this.text, values: NO_VALUES }] };
    const prepared = this.session.prepare(this.text);
    const id = this.shared.statements.add(prepared);
    this.reply(OPCODE.result, () => writePrepared(this.out, id, prepared));
  }

  private registered(input: Reader): Registered {
    const id = input.id();
    const found = this.shared.statements.get(id);
    if (!found) throw new Unprepared(id);
    return found;
  }

  private query(input: Reader, trace: Trace | undefined): void {
    const text = input.longString();
    const parameters = readParameters(input);
    const sent = this.arrived('plain', text, parameters);
    if (parameters.raw.length > 0) this.run(sent, this.session.prepare(text), parameters, trace);
    else this.respond(sent, parameters, trace, (options) => this.session.execute(text, options));
  }

  private execute(input: Reader, trace: Trace | undefined): void {
    const { prepared, announced } = this.registered(input);
    const parameters = readParameters(input);
    const sent = this.arrived('prepared', prepared, parameters);
    this.run(sent, prepared, parameters, trace, parameters.skipMetadata ? announced : undefined);
  }

  /** From here on, a refusal is this statement's. */
  private arrived(form: Sent['form'], statement: string | Prepared, { consistency }: Parameters): Sent {
    this.text = typeof statement === 'string' ? statement : statement.text;
    this.sent = { form, parts: [{ statement, values: NO_VALUES }], consistency };
    return this.sent;
  }

  private run(
    sent: Sent,
    statement: Prepared,
    parameters: Parameters,
    trace: Trace | undefined,
    known?: Registered['announced'],
  ): void {
    const values = bind(statement.variables, parameters.raw, parameters.names);
    sent.parts[0] = { statement, values };
    this.respond(sent, parameters, trace, (options) => this.session.execute(statement, options), values, known);
  }

  private batch(input: Reader, trace: Trace | undefined): void {
    const kind = BATCH_KINDS.at(input.byte());
    if (!kind) throw violation('A batch is logged (0), unlogged (1) or of counters (2).');
    const sent: Sent = { form: 'batch', parts: [], batchKind: kind };
    const { parts } = sent;
    this.sent = sent;
    input.list(() => {
      const form = input.byte();
      if (form > 1) throw violation('A statement of a batch is either text (0) or an id (1).');
      const given = form === 0 ? input.longString() : this.registered(input).prepared;
      const at = parts.push({ statement: given, values: NO_VALUES }) - 1;
      const statement = typeof given === 'string' ? this.session.prepare(given) : given;
      const raw = input.list(() => input.value());
      parts[at] = { statement, values: bind(statement.variables, raw) };
    });
    const parameters = readParameters(input);
    sent.consistency = parameters.consistency;
    if (parameters.names) throw new Refusal('invalid', 'The values of a batch cannot have names.');
    this.respond(sent, parameters, trace, (options) => this.session.executeBatch(kind, parts, options));
  }

  private respond(
    sent: Sent,
    parameters: Parameters,
    trace: Trace | undefined,
    run: (options: ExecuteOptions) => Answer,
    values?: BoundValue[],
    known?: Registered['announced'],
  ): void {
    const { out, outbox, session, shared } = this;
    outbox.admit(sent);
    this.watched = shared.watcher?.begin(sent, session, trace);
    const answer = run(optionsOf(parameters, this.watched?.trace ?? trace, values));
    const { result, warnings } = answer;
    const traceId = trace && fileTrace(session, this.text || 'a batch', parameters.consistency, trace).id;
    const flags = (traceId ? FRAME_FLAG.tracing : 0) | (warnings.length > 0 ? FRAME_FLAG.warning : 0);
    const writeBody = (): void => {
      if (traceId) out.raw(NATIVE.uuid.encode(traceId));
      if (warnings.length > 0) out.strings(warnings);
      writeResult(out, result, result.kind === 'rows' && result.columns === known);
    };
    const start = out.length;
    this.reply(OPCODE.result, writeBody, flags);
    outbox.promise(start, this.frames.stream, sent);
    this.watched?.finish(answer);
    shared.announce();
  }
}
