/** Slipped frames of the native protocol, handed to a connection in memory. */
import { EventEmitter } from 'node:events';
import type { Socket } from 'node:net';
import { Connection } from '../../cli/protocol/connection.ts';
import { HEADER_BYTES, OPCODE, VERSION } from '../../cli/protocol/frames.ts';
import { PreparedStatements } from '../../cli/protocol/prepared.ts';
import { Writer } from '../../cli/protocol/writer.ts';
import { NATIVE } from '../../engine/index.ts';
import { TestShell } from '../test-shell.ts';
import type { Target } from './round.ts';

const SETUP = `CREATE TYPE u (a text, n varint);
CREATE TABLE t (k int, c text, m map<text, frozen<u>>, de decimal, du duration, ve vector<text, 2>, ti time, PRIMARY KEY (k, c));
INSERT INTO t (k, c, m, de, du, ve, ti) VALUES (1, 'a', {'x': {a: 'y', n: 1}}, 1.5, 1h, ['p', 'q'], '03:04:05');
INSERT INTO t (k, c) VALUES (1, 'b'); INSERT INTO t (k, c) VALUES (2, 'a');`;
const INSERT = 'INSERT INTO k.t (k, c, m, de, du, ve, ti) VALUES (?, ?, ?, ?, ?, ?, ?)';
const SELECTS = [
  'SELECT k, c, m, de, du, ve, ti FROM k.t',
  'SELECT k, count(*) FROM k.t GROUP BY k',
  'SELECT JSON * FROM k.t WHERE k IN (1, 2)',
];
const [WITH_VALUES, WITH_PAGE_SIZE, WITH_PAGING_STATE, WITH_SERIAL, WITH_TIMESTAMP] = [0x01, 0x04, 0x08, 0x10, 0x20];
const [QUORUM, SERIAL, SERVER_ERROR] = [4, 8, 0];
const FRAMES_PER_ROUND = 30;

/** As much of a socket as a connection uses. */
class Wire extends EventEmitter {
  readonly sent: Buffer[] = [];
  writable = true;

  write(bytes: Buffer): void {
    this.sent.push(bytes);
  }

  end(bytes: Buffer): void {
    this.write(bytes);
    this.writable = false;
  }

  ask(frame: Uint8Array): Buffer | undefined {
    this.emit('data', Buffer.from(frame));
    return this.sent.splice(0).at(0);
  }
}

function written(write: (out: Writer) => void): Buffer {
  const out = new Writer();
  write(out);
  return out.take();
}

function framed(opcode: number, body: Uint8Array, flags = 0): Buffer {
  const header = Buffer.of(VERSION, flags, 0, 1, opcode, 0, 0, 0, 0);
  header.writeUInt32BE(body.length, 5);
  return Buffer.concat([header, body]);
}

const STARTUP = written((out) => {
  out.short(1);
  out.string('CQL_VERSION');
  out.string('3.0.0');
});

export const protocolTarget: Target = (round) => {
  const { chance } = round;
  const { session } = TestShell.with(SETUP).shell;
  const shared = { statements: new PreparedStatements(), announce: (): void => {} };
  const connect = (): Wire => {
    const wire = new Wire();
    new Connection(wire as unknown as Socket, session, shared);
    return wire;
  };
  const started = (): Wire => {
    const wire = connect();
    wire.ask(framed(OPCODE.startup, STARTUP));
    return wire;
  };

  const text = (cql: string): Buffer => written((out) => out.value(NATIVE.text.encode(cql)));
  const select = chance.pick(SELECTS);
  const [whole, page] = [SELECTS[0], select].map((cql) => session.execute(cql, { pageSize: 1 }).result);
  if (whole.kind !== 'rows' || page.kind !== 'rows') throw new Error('A SELECT gives rows.');
  const values = written((out) => {
    out.short(whole.columns.length);
    for (const [i, { type }] of whole.columns.entries()) out.value(type.encode(whole.rows[0][i]));
  });
  const parameters = (flags: number, ...rest: Uint8Array[]): Buffer =>
    Buffer.concat([Buffer.of(0, QUORUM, flags), ...rest]);
  const prepared = started().ask(framed(OPCODE.prepare, text(INSERT))) as Buffer;
  const id = prepared.subarray(HEADER_BYTES + 4, HEADER_BYTES + 6 + prepared.readUInt16BE(HEADER_BYTES + 4));
  const paging = written((out) => {
    out.int(1);
    out.value(page.pagingState as Uint8Array);
  });
  const requests: [opcode: number, ...body: Uint8Array[]][] = [
    [OPCODE.startup, STARTUP],
    [OPCODE.register, written((out) => out.strings(['SCHEMA_CHANGE']))],
    [OPCODE.prepare, text(INSERT)],
    [OPCODE.query, text(INSERT), parameters(WITH_VALUES, values)],
    [OPCODE.query, text(select), parameters(WITH_PAGE_SIZE | WITH_PAGING_STATE, paging)],
    [
      OPCODE.execute,
      id,
      parameters(WITH_VALUES | WITH_SERIAL | WITH_TIMESTAMP, values, Buffer.of(0, SERIAL), Buffer.alloc(8, 1)),
    ],
    [OPCODE.batch, Buffer.of(0, 0, 2, 1), id, values, Buffer.of(0), text(INSERT), values, parameters(0)],
  ];

  for (let i = 0; i < FRAMES_PER_ROUND; i++) {
    const [opcode, ...parts] = chance.pick(requests);
    const slipped = chance.below(2) ? parts.length - 1 : chance.below(parts.length);
    const body = Buffer.concat(parts.map((part, at) => (at === slipped ? chance.mutateBytes(part) : part)));
    const sound = framed(opcode, body, chance.below(4) ? 0 : chance.below(16));
    const frame = chance.below(10) ? sound : chance.mutateBytes(sound);
    round.attempt(Buffer.from(frame).toString('hex'), () => {
      const answer = (opcode === OPCODE.startup ? connect() : started()).ask(frame);
      if (!answer) return { code: frame === sound ? 'server' : 'protocol', message: 'There was no answer.' };
      if (answer[4] !== OPCODE.error) return null;
      const code = answer.readInt32BE(HEADER_BYTES) === SERVER_ERROR ? 'server' : 'refused';
      return { code, message: answer.toString('utf8', HEADER_BYTES + 6) };
    });
  }
};
