/** What one cassandra-cli knows: its keyspace, and the types by which it reads and writes each family's bytes. */
import type { Request } from '../../cluster/request.ts';
import type { Trace } from '../../cluster/trace.ts';
import type { CqlSession } from '../../cql/session.ts';
import { invalid, Refusal } from '../../errors.ts';
import type { Keyspace, Schema, Table } from '../../schema/model.ts';
import type { Value } from '../../values/index.ts';
import { excerpt } from '../../values/quoting.ts';
import { unknownWord } from '../misspelt.ts';
import type { Literal } from './ast.ts';
import { CqlTable } from './cql-table.ts';
import { Family, type Readable, type Types } from './family.ts';
import type { Marshal } from './marshal.ts';

/** A family, as this client takes it to be. */
export interface Lens extends Types {
  readonly family: Readable;
  /** By a column's name, the type of the last function that wrote it, or of the last `get … as`. */
  readonly remembered: Map<unknown, Marshal>;
}

export function valueType({ family, remembered, values }: Lens, name: Value): Marshal {
  return (remembered.size > 0 && remembered.get(family.identify(name))) || (family.declaredType(name) ?? values);
}

/** The exact name, or else one that differs only in case. */
export function lookUp<T>(entries: ReadonlyMap<string, T>, name: string): T | undefined {
  return entries.get(name) ?? [...entries].find(([other]) => other.toLowerCase() === name.toLowerCase())?.[1];
}

type Assumptions = { -readonly [Part in keyof Types]?: Marshal };

export class Client {
  /** The statement that is running, for fixes to edit. */
  text = '';
  trace: Trace | undefined = undefined;
  /** By keyspace and family. */
  private readonly saved = new Map<string, Assumptions>();
  /** A change of schema leaves only those about keys in force, until the next `use`. */
  private inForce = new Map<string, Assumptions>();
  /** By family. They hold for one schema and keyspace. */
  private readonly lenses = new Map<string, Lens>();
  private known: { readonly schema: Schema; readonly keyspace: string | undefined } | undefined = undefined;

  constructor(readonly session: CqlSession) {}

  request(): Request {
    const { cluster, coordinator, consistency } = this.session;
    return cluster.request({ coordinator, consistency, trace: this.trace });
  }

  keyspace(): Keyspace {
    const { cluster, keyspace: name } = this.session;
    const keyspace = cluster.schema.keyspaces.get(name ?? '');
    if (keyspace) return keyspace;
    const own = [...cluster.schema.keyspaces.values()].filter(({ system }) => !system).slice(0, 3);
    throw invalid('No keyspace is in use.', {
      why: 'A column family lives in a keyspace. Make one with create keyspace, and then choose it with use.',
      fixes: own.map((each) => ({ title: `Use ${each.name}`, statement: `use ${each.name};\n${this.text}` })),
    });
  }

  keyspaceNamed(name: Literal): Keyspace {
    const { keyspaces } = this.session.cluster.schema;
    return lookUp(keyspaces, name.text) ?? this.refuseName('There is no keyspace', name, keyspaces.keys());
  }

  tableNamed(name: Literal): Table {
    const keyspace = this.keyspace();
    if (keyspace.system)
      throw new Refusal('unauthorized', `Ringside shows the tables of ${keyspace.name} only to CQL.`, { span: name });
    const { tables } = keyspace;
    return (
      lookUp(tables, name.text) ??
      this.refuseName(`Keyspace ${keyspace.name} has no column family`, name, tables.keys())
    );
  }

  lens(name: Literal): Lens {
    const { cluster, keyspace } = this.session;
    const { schema } = cluster;
    if (this.known?.schema !== schema || this.known.keyspace !== keyspace) {
      this.known = { schema, keyspace };
      this.lenses.clear();
    }
    const known = this.lenses.get(name.text);
    if (known) return known;
    const table = this.tableNamed(name);
    if (table.name !== name.text) return this.lens({ ...name, text: table.name });
    const family = table.thrift ? new Family(table, table.thrift) : new CqlTable(table);
    return this.focus(family, new Map());
  }

  /** The family that a write or a change of schema names. */
  family(name: Literal): Family {
    const { family } = this.lens(name);
    if (family instanceof Family) return family;
    throw invalid(`${family.table.name} was made in CQL, and Ringside's cassandra-cli only reads such a table.`, {
      span: name,
      why: "Its columns' names are composites that CQL puts together. Change it from a CQL script.",
    });
  }

  assume({ family, remembered }: Lens, part: keyof Types, type: Marshal): void {
    const id = idOf(family.table);
    for (const all of [this.saved, this.inForce]) all.set(id, { ...all.get(id), [part]: type });
    this.focus(family, remembered);
  }

  assumed(table: Table): Assumptions {
    return this.inForce.get(idOf(table)) ?? {};
  }

  /** The real client fetches the keyspace again after changing it. Returns whether that loses an assumption. */
  refetch(): boolean {
    const lost = [...this.inForce].filter(
      ([id, { supers, names, values }]) => id.startsWith(`${this.session.keyspace}.`) && (supers || names || values),
    );
    for (const [id, { keys }] of lost) this.inForce.set(id, { keys });
    return lost.length > 0;
  }

  use(keyspace: string): void {
    this.session.keyspace = keyspace;
    this.inForce = new Map(this.saved);
    this.lenses.clear();
  }

  refuseName(problem: string, word: Literal, known: Iterable<string>): never {
    throw unknownWord(`${problem} ${excerpt(word.text)}.`, this.text, word.text, word, known);
  }

  private focus(family: Readable, remembered: Lens['remembered']): Lens {
    const { keys = family.keys, supers, names = family.names, values = family.values } = this.assumed(family.table);
    const lens = { family, keys, supers: family.supers && (supers ?? family.supers), names, values, remembered };
    this.lenses.set(family.table.name, lens);
    return lens;
  }
}

function idOf({ keyspace, name }: Table): string {
  return `${keyspace}.${name}`;
}
