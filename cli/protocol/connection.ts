import type { Socket } from 'node:net';
import {
  type Answer,
  asRefusal,
  type CqlSession,
  fileTrace,
  locator,
  NATIVE,
  Refusal,
  type SchemaChange,
  Trace,
} from '../../engine/index.ts';
import { schemaEvents } from './events.ts';
import { FRAME_FLAG, type Frame, FrameSplitter, OPCODE, VERSION, violation } from './frames.ts';
import { bind, optionsOf, type Parameters, readParameters } from './parameters.ts';
import type { PreparedStatements, Registered } from './prepared.ts';
import { Reader } from './reader.ts';
import { writeError, writePrepared, writeResult, writeSchemaChange, writeUnprepared } from './responses.ts';
import { Writer } from './writer.ts';

const SUPPORTED = { CQL_VERSION: ['3.4.7'], COMPRESSION: [], PROTOCOL_VERSIONS: [`${VERSION}/v${VERSION}`] };
const EVENT_TYPES = ['TOPOLOGY_CHANGE', 'STATUS_CHANGE', 'SCHEMA_CHANGE'];
const EVENT_STREAM = -1;
const BATCH_KINDS = ['logged', 'unlogged', 'counter'] as const;
/** Answers are sent once this much has gathered, so that a client which does not read cannot fill the memory. */
const FLUSH_BYTES = 64 * 1024;

/** What the connections of one server have in common. */
export interface Shared {
  readonly statements: PreparedStatements;
  announce(change: SchemaChange): void;
}

class Unprepared {
  constructor(readonly id: string) {}
}

/** One client. The engine is synchronous, so requests are answered in the order they came. */
export class Connection {
  private readonly frames = new FrameSplitter();
  private readonly out = new Writer();
  private started = false;
  private wantsSchemaEvents = false;
  /** The statement being answered, which a refusal's span points into. */
  private text = '';

  constructor(
    private readonly socket: Socket,
    private readonly session: CqlSession,
    private readonly shared: Shared,
  ) {
    socket.on('data', (chunk) => {
      if (socket.writableEnded) return;
      this.frames.push(chunk);
      this.serve();
    });
    socket.on('drain', () => {
      socket.resume();
      this.serve();
    });
    socket.on('error', () => socket.destroy());
  }

  notify(change: SchemaChange): void {
    if (!this.wantsSchemaEvents || !this.socket.writable) return;
    this.out.frame(0, EVENT_STREAM, OPCODE.event, () => {
      this.out.string('SCHEMA_CHANGE');
      writeSchemaChange(this.out, change);
    });
    this.flush();
  }

  private serve(): void {
    const { socket, out } = this;
    while (socket.writable && !socket.writableNeedDrain) {
      this.text = '';
      try {
        const frame = this.frames.next();
        if (!frame) break;
        this.answer(frame);
      } catch (error) {
        this.refuse(error);
      }
      if (out.length >= FLUSH_BYTES) this.flush();
    }
    this.flush();
    if (socket.writableNeedDrain) socket.pause();
  }

  private flush(): void {
    if (this.out.length > 0) this.socket.write(this.out.take());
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
    if (refusal.code === 'protocol') this.socket.end(this.out.take());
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
    this.text = text;
    const statement = parameters.raw.length > 0 ? this.session.prepare(text) : text;
    const values = typeof statement === 'string' ? [] : bind(statement.variables, parameters.raw, parameters.names);
    this.respond(parameters, trace, () => this.session.execute(statement, optionsOf(parameters, trace, values)));
  }

  private execute(input: Reader, trace: Trace | undefined): void {
    const { prepared, announced } = this.registered(input);
    const parameters = readParameters(input);
    this.text = prepared.text;
    const values = bind(prepared.variables, parameters.raw, parameters.names);
    const known = parameters.skipMetadata ? announced : undefined;
    this.respond(parameters, trace, () => this.session.execute(prepared, optionsOf(parameters, trace, values)), known);
  }

  private batch(input: Reader, trace: Trace | undefined): void {
    const kind = BATCH_KINDS.at(input.byte());
    if (!kind) throw violation('A batch is logged (0), unlogged (1) or of counters (2).');
    const entries = input.list(() => {
      const form = input.byte();
      if (form > 1) throw violation('A statement of a batch is either text (0) or an id (1).');
      const statement = form === 0 ? this.session.prepare(input.longString()) : this.registered(input).prepared;
      return {
        statement,
        values: bind(
          statement.variables,
          input.list(() => input.value()),
        ),
      };
    });
    const parameters = readParameters(input);
    if (parameters.names) throw new Refusal('invalid', 'The values of a batch cannot have names.');
    this.respond(parameters, trace, () => this.session.executeBatch(kind, entries, optionsOf(parameters, trace)));
  }

  private respond(
    parameters: Parameters,
    trace: Trace | undefined,
    run: () => Answer,
    known?: Registered['announced'],
  ): void {
    const { out, session } = this;
    const before = session.cluster.schema;
    const { result, warnings } = run();
    const traceId = trace && fileTrace(session, this.text || 'a batch', parameters.consistency, trace).id;
    const flags = (traceId ? FRAME_FLAG.tracing : 0) | (warnings.length > 0 ? FRAME_FLAG.warning : 0);
    const writeBody = (): void => {
      if (traceId) out.raw(NATIVE.uuid.encode(traceId));
      if (warnings.length > 0) out.strings(warnings);
      writeResult(out, result, result.kind === 'rows' && result.columns === known);
    };
    this.reply(OPCODE.result, writeBody, flags);
    if (session.cluster.schema === before) return;
    for (const change of schemaEvents(before, session.cluster.schema)) this.shared.announce(change);
  }
}
