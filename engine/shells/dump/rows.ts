/**
 * The statements that make one row again. A statement gives all that it writes one timestamp and one TTL, so a row takes
 * as many statements as its cells have stamps. Only INSERT leaves a row marker, so only the marker's stamp gets one.
 */
import { qualifiedName } from '../../cql/names.ts';
import type { Column, Table } from '../../schema/model.ts';
import { liveData } from '../../storage/rows/liveness.ts';
import { type ElementCell, isComplex, isExpired, type Row, type Stamp } from '../../storage/rows/row.ts';
import { assemble, quoteName, type UserType, type Value } from '../../values/index.ts';
import { sturdyLiteral } from './literal.ts';

/** What one statement writes: whole columns as `[name, value]`, and assignments that add elements to others. */
interface Write {
  readonly using: string;
  readonly values: [name: string, literal: string][];
  readonly additions: string[];
}

export class RowScribe {
  private readonly name: string;
  private readonly key: readonly Column[];

  constructor(
    private readonly table: Table,
    private readonly nowSeconds: number,
  ) {
    this.name = qualifiedName(table.keyspace, table.name);
    this.key = [...table.partitionKey, ...table.clustering];
  }

  /** Dead cells, and rows with nothing alive, give no statement. */
  statements(partitionKey: readonly Value[], row: Row, kind: 'static' | 'regular'): string[] {
    const { marker } = row;
    const marked = marker && !isExpired(marker, this.nowSeconds) ? this.using(marker) : undefined;
    const writes = new Map<string, Write>();
    /** Elements of a list keep the order in which they are appended, whatever their timestamps. */
    const appends: Write[] = [];
    const writeAt = (using: string): Write => {
      const write = writes.get(using) ?? { using, values: [], additions: [] };
      writes.set(using, write);
      return write;
    };
    if (marked !== undefined) writeAt(marked);
    for (const column of this.table.columns) {
      const data = column.kind === kind ? liveData(row.cells[column.slot], this.nowSeconds) : undefined;
      if (!data) continue;
      const { type } = column;
      const name = quoteName(column.name);
      if (!isComplex(data)) {
        const literal = sturdyLiteral(type, data.value);
        if (type.kind === 'counter') writeAt('').additions.push(`${name} = ${name} + ${literal}`);
        else writeAt(this.using(data.stamp)).values.push([name, literal]);
        continue;
      }
      const runs = this.runsOf(data.elements);
      for (const [using, elements] of runs) {
        const literal = sturdyLiteral(type, assemble(type, elements));
        const additions =
          type.kind === 'udt' ? fieldAssignments(name, type, elements) : [`${name} = ${name} + ${literal}`];
        if (runs.length === 1 && using === marked) writeAt(using).values.push([name, literal]);
        else if (runs.length > 1 && type.kind === 'list') appends.push({ using, values: [], additions });
        else writeAt(using).additions.push(...additions);
      }
    }
    // A compact table may leave the end of its clustering key out.
    const key = [...partitionKey, ...row.clustering].flatMap((value, i): Write['values'] =>
      value === null ? [] : [[quoteName(this.key[i].name), sturdyLiteral(this.key[i].type, value)]],
    );
    return [...writes.values(), ...appends].flatMap((write) => {
      const inserts =
        write.using === marked ? writes.get(marked) === write : this.table.compactStorage && write.values.length > 0;
      if (!inserts) return this.update(key, write);
      const all = [...key, ...write.values];
      const insert = `INSERT INTO ${this.name} (${all.map(([name]) => name).join(', ')}) VALUES (${all.map(([, literal]) => literal).join(', ')})${write.using};`;
      return write.additions.length === 0 ? insert : [insert, this.update(key, { ...write, values: [] })];
    });
  }

  private update(key: Write['values'], { using, values, additions }: Write): string {
    const assignments = [...values.map((pair) => pair.join(' = ')), ...additions];
    return `UPDATE ${this.name}${using} SET ${assignments.join(', ')} WHERE ${key.map((pair) => pair.join(' = ')).join(' AND ')};`;
  }

  /** The TTL is what is left of it. `TTL 0` overrides a table's default. */
  private using({ timestampMicros, ttlSeconds, writtenAtSeconds }: Stamp): string {
    const left = ttlSeconds === 0 ? 0 : writtenAtSeconds + ttlSeconds - this.nowSeconds;
    const needsTtl = left > 0 || this.table.options.default_time_to_live > 0;
    return ` USING TIMESTAMP ${timestampMicros}${needsTtl ? ` AND TTL ${left}` : ''}`;
  }

  /** Neighbours with one stamp. */
  private runsOf(elements: readonly ElementCell[]): [using: string, elements: ElementCell[]][] {
    const runs: [string, ElementCell[]][] = [];
    for (const element of elements) {
      const using = this.using(element.stamp);
      if (runs.at(-1)?.[0] !== using) runs.push([using, []]);
      runs[runs.length - 1][1].push(element);
    }
    return runs;
  }
}

function fieldAssignments(column: string, { fields }: UserType, elements: readonly ElementCell[]): string[] {
  return elements.map(({ path, value }) => {
    const { name, type } = fields[path as number];
    return `${column}.${quoteName(name)} = ${sturdyLiteral(type, value)}`;
  });
}
