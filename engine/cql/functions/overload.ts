import { invalid, type Span } from '../../errors.ts';
import type { Table } from '../../schema/model.ts';
import { type CqlType, freeze, LEGACY_TIMEUUID, readsAs, sameType, type Value } from '../../values/index.ts';
import type { Execution, Planning } from '../statement.ts';

/** How well an expression suits a type. CQL picks among a function's overloads by this. */
export const UNFIT = 0;
export const LOOSE = 1;
export const EXACT = 2;
export type Fit = typeof UNFIT | typeof LOOSE | typeof EXACT;

export function typeFit(source: CqlType, wanted: CqlType): Fit {
  const target = source.multiCell ? wanted : freeze(wanted);
  return sameType(target, source) ? EXACT : readsAs(target, source) ? LOOSE : UNFIT;
}

/** Several things fit only as well as the worst of them. */
export function worstFit(fits: readonly Fit[]): Fit {
  return fits.includes(UNFIT) ? UNFIT : fits.includes(LOOSE) ? LOOSE : EXACT;
}

/** An expression whose type may still depend on where it goes: `1` could be an int or a timestamp. */
export interface Argument {
  readonly span: Span;
  /** The type it takes when nothing else decides. A bind marker and null have none. */
  readonly naturalType: CqlType | undefined;
  /** What it could also be, if it is written in square brackets. */
  readonly vectorType?: CqlType;
  fit(type: CqlType): Fit;
}

export interface CallSite {
  readonly name: string;
  readonly span: Span;
  readonly arguments: readonly Argument[];
  /** The type that the result is given to. A select list has none. */
  readonly receiver: CqlType | undefined;
  readonly table: Table | undefined;
  readonly planning: Planning;
}

/** Folds the values of one group of rows. */
export interface Accumulator {
  add(value: Value): void;
  result(): Value;
}

interface Signature {
  readonly parameters: readonly CqlType[];
  readonly returns: CqlType;
  /** Made to measure from the types of its arguments. */
  readonly generic?: true;
}

export interface Scalar extends Signature {
  readonly apply: (values: readonly Value[], execution: Execution) => Value;
  /** Without this, a null or empty argument makes the result null and `apply` is not called. */
  readonly seesNull?: true;
  /** It reads the clock, the ring or the source of randomness, so it cannot be worked out while planning. */
  readonly volatile?: true;
  /** Cassandra reports its refusals as a failure of the function, and not as an invalid request. */
  readonly fails?: true;
}

export interface Aggregate extends Signature {
  readonly accumulator: () => Accumulator;
}

export type Overload = Scalar | Aggregate;

/** The overloads that a name offers to one call. */
export type Definition = (site: CallSite) => readonly Overload[];
export type Library = Readonly<Record<string, Definition>>;

/** A definition that offers every call the same overloads, and makes them when first asked. */
export function fixed(make: () => readonly Overload[]): Definition {
  let overloads: readonly Overload[] | undefined;
  return () => {
    overloads ??= make();
    return overloads;
  };
}

export function unary<T extends Value>(parameter: CqlType, returns: CqlType, apply: (value: T) => Value): Scalar {
  return { parameters: [parameter], returns, apply: (values) => apply(values[0] as T) };
}

export function checkArity({ name, span, arguments: given }: CallSite, least: number, most = least): void {
  if (given.length >= least && given.length <= most) return;
  const count = least === most ? String(least) : `${least} or ${most}`;
  throw invalid(`${name}() takes ${count} argument${count === '1' ? '' : 's'}, and here it has ${given.length}.`, {
    span,
  });
}

/** The type of an argument of a generic function. */
export function argumentType(site: CallSite, at: number, fallback?: CqlType): CqlType {
  const { naturalType, span } = site.arguments[at];
  const type = naturalType ?? fallback;
  if (type) return type.kind === 'timeuuid' ? LEGACY_TIMEUUID : type;
  throw invalid(`Nothing tells the type of this argument of ${site.name}(). Put a hint before it, such as (int).`, {
    span,
  });
}

/** A function of one argument of any type that `make` has an overload for. `wanted` describes those types. */
export function generic(wanted: string, make: (type: CqlType) => Overload | undefined): Definition {
  return (site) => {
    checkArity(site, 1);
    const type = argumentType(site, 0);
    const overload = make(type);
    if (overload) return [{ ...overload, generic: true }];
    throw invalid(`${site.name}() takes ${wanted}, and this is of type ${type.name}.`, {
      span: site.arguments[0].span,
    });
  };
}

/** A masking function: it takes any type, and is given nulls too. */
export function masking(parameters: readonly CqlType[], returns: CqlType, apply: Scalar['apply']): Scalar {
  return { parameters, returns, apply, seesNull: true, generic: true };
}
