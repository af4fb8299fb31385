/** Literals with parts: lists, vectors, sets, maps, tuples and user types. */
import { invalid, type Refusal, type Span } from '../../errors.ts';
import {
  type CqlType,
  EMPTY,
  type Entry,
  listOf,
  mapOf,
  NATIVE,
  quoteName,
  setOf,
  toMap,
  toSet,
  tupleOf,
  type UserType,
  type Value,
  vectorOf,
} from '../../values/index.ts';
import { type Fit, LOOSE, typeFit, UNFIT, worstFit } from '../functions/overload.ts';
import { replaceSpan, unknownName } from '../names.ts';
import { type BoundValue, type ColumnSpec, UNSET } from '../statement.ts';
import type { MapLiteral, Name, Sequence, UserTypeLiteral } from '../syntax/ast.ts';
import { type Compiled, combine, type Expression, firstMarker, partOf, type Scope, type Syntax } from './expression.ts';
import { mismatch } from './mismatch.ts';

type Choice = (expression: Expression) => CqlType | undefined;

/** One way to read a literal as a type: where each part goes, and how their values make the whole. */
interface Reading {
  readonly parts: readonly {
    readonly node: Syntax;
    readonly type: CqlType;
    readonly name: (whole: string) => string;
  }[];
  readonly build: (values: Value[]) => Value;
}

/** The first of the parts' types that all the others suit. */
function sharedType(parts: readonly Expression[], pick: Choice): CqlType | undefined {
  const types = [...new Map(parts.map(pick).map((type) => [type?.name, type])).values()].filter((type) => !!type);
  return types.find((type) => types.every((other) => typeFit(other, type) !== UNFIT));
}

function checkPart(node: Syntax, value: BoundValue, whole: CqlType, scope: Scope): Value {
  const { span } = node;
  // A list made in a select list is never stored, so it may show a column's null.
  if (value === null && whole.kind === 'list' && scope.aggregate) return null;
  if (value === UNSET && whole.kind === 'udt' && whole.multiCell) return null;
  if (value === UNSET) throw invalid(`A ${whole.name} is written whole, so no part of it can be unset.`, { span });
  if (value === null && whole.kind !== 'tuple' && whole.kind !== 'udt') {
    throw invalid(`A ${whole.kind} cannot hold null.`, {
      span,
      why: 'Null means that nothing is stored. Leave the element out.',
    });
  }
  if (value === EMPTY && whole.kind === 'vector') throw invalid('A vector cannot hold an empty value.', { span });
  return value;
}

const COLLECTIONS: readonly CqlType['kind'][] = ['list', 'set', 'map'];

function markerInside(node: Syntax, marker: Span, { planning }: Scope): Refusal {
  return invalid('A bind marker cannot stand inside a list, set or map. Bind the whole collection instead.', {
    span: marker,
    fixes: [{ title: 'Bind the whole collection', statement: replaceSpan(planning.text, node.span, '?') }],
  });
}

/** The expressions in a literal. A bare word before a colon is the name of a field. */
function childrenOf(node: Syntax): readonly Syntax[] {
  if (node.kind === 'udt') return node.fields.map(({ value }) => value);
  if (node.kind !== 'map') return (node as Sequence<Syntax>).elements;
  return node.entries.flatMap(({ key, value }): Syntax[] => (key.kind === 'column' ? [value] : [key, value]));
}

/** `reading` says why not, if the literal has the right brackets for the type but the wrong parts. */
function composite(
  node: Syntax,
  scope: Scope,
  typeBy: (pick: Choice) => CqlType | undefined,
  reading: (type: CqlType) => Reading | Error | undefined,
): Expression {
  const ownType = scope.aggregate && typeBy((part) => part.ownType);
  const expressions = childrenOf(node).map(scope.read);
  return {
    span: node.span,
    marker: firstMarker(expressions),
    ownType,
    get naturalType() {
      return ownType ?? typeBy((part) => part.naturalType);
    },
    fit(type): Fit {
      const found = reading(type);
      if (!found || found instanceof Error) return UNFIT;
      return found.parts.length === 0
        ? LOOSE
        : worstFit(found.parts.map((part) => scope.read(part.node).fit(part.type)));
    },
    compile(receiver: ColumnSpec): Compiled {
      const found = reading(receiver.type) ?? mismatch(node, undefined, receiver, scope.planning);
      if (found instanceof Error) throw found;
      const { parts, build } = found;
      const compiled = parts.map((part) =>
        scope.read(part.node).compile(partOf(scope, part.name(receiver.name), part.type)),
      );
      const marker = firstMarker(expressions);
      if (marker && !scope.aggregate && COLLECTIONS.includes(receiver.type.kind))
        throw markerInside(node, marker, scope);
      return combine(compiled, (values) =>
        build(values.map((value, i) => checkPart(parts[i].node, value, receiver.type, scope))),
      );
    },
  };
}

const valueName = (whole: string): string => `value(${whole})`;
const keyName = (whole: string): string => `key(${whole})`;
const asGiven = (values: Value[]): Value => values;

function elementsOf(nodes: readonly Syntax[], type: CqlType): Reading['parts'] {
  return nodes.map((node) => ({ node, type, name: valueName }));
}

export function readList(node: Sequence<Syntax>, scope: Scope): Expression {
  const { elements, span } = node;
  const typeBy = (pick: Choice): CqlType | undefined => {
    // Outside a select list, square brackets could as well be a vector.
    const element = scope.aggregate && sharedType(elements.map(scope.read), pick);
    return element && listOf(element, true);
  };
  const list = composite(node as Syntax, scope, typeBy, (type) => {
    if (type.kind === 'vector' && type.dimensions !== elements.length) {
      return invalid(`A ${type.name} has exactly ${type.dimensions} elements, and this has ${elements.length}.`, {
        span,
      });
    }
    return type.kind === 'list' || type.kind === 'vector'
      ? { parts: elementsOf(elements, type.element), build: asGiven }
      : undefined;
  });
  return scope.aggregate && elements.length > 0
    ? { ...list, vectorType: vectorOf(NATIVE.float, elements.length) }
    : list;
}

export function readSet(node: Sequence<Syntax>, scope: Scope): Expression {
  const { elements } = node;
  const typeBy = (pick: Choice): CqlType | undefined => {
    const element = sharedType(elements.map(scope.read), pick);
    return element && setOf(element, true);
  };
  return composite(node as Syntax, scope, typeBy, (type) => {
    if (type.kind === 'map' && elements.length === 0) return { parts: [], build: asGiven };
    if (type.kind !== 'set') return undefined;
    return { parts: elementsOf(elements, type.element), build: (values) => toSet(type.element, values) };
  });
}

/** Fields that are left out are null. Of two values for one field, the later counts. */
function fieldsOf(type: UserType, given: readonly { name: Name; value: Syntax }[], scope: Scope): Reading | Error {
  const known = type.fields.map(({ name }) => name);
  const stranger = given.find(({ name }) => !known.includes(name.text))?.name;
  if (stranger) {
    const message = `Type ${quoteName(type.typeName)} has no field ${quoteName(stranger.text)}.`;
    return unknownName(message, stranger, known, scope.planning);
  }
  const places = given.map(({ name }) => known.indexOf(name.text));
  return {
    parts: given.map(({ name, value }, i) => ({
      node: value,
      type: type.fields[places[i]].type,
      name: (whole) => `${whole}.${name.text}`,
    })),
    build: (values) => known.map((_, place) => values[places.lastIndexOf(place)] ?? null),
  };
}

export function readUserType(node: UserTypeLiteral, scope: Scope): Expression {
  return composite(
    node,
    scope,
    () => undefined,
    (type) => (type.kind === 'udt' ? fieldsOf(type, node.fields, scope) : undefined),
  );
}

export function readMap(node: MapLiteral<Syntax>, scope: Scope): Expression {
  const { entries } = node;
  // In a select list, a bare word before the colon is a field's name and never a column.
  const fields = entries.flatMap(({ key, value }) => (key.kind === 'column' ? [{ name: key.name, value }] : []));
  const typeBy = (pick: Choice): CqlType | undefined => {
    if (scope.aggregate) return undefined;
    const [key, value] = (['key', 'value'] as const).map((side) =>
      sharedType(
        entries.map((entry) => scope.read(entry[side])),
        pick,
      ),
    );
    return key && value && mapOf(key, value, true);
  };
  return composite(node as Syntax, scope, typeBy, (type) => {
    if (type.kind === 'udt' && fields.length === entries.length) return fieldsOf(type, fields, scope);
    if (type.kind !== 'map') return undefined;
    return {
      parts: entries.flatMap(({ key, value }) => [
        { node: key, type: type.key, name: keyName },
        { node: value, type: type.value, name: valueName },
      ]),
      build: (values) =>
        toMap(
          type.key,
          entries.map((_, i): Entry => [values[2 * i], values[2 * i + 1]]),
        ),
    };
  });
}

export function readTuple(node: Sequence<Syntax>, scope: Scope): Expression {
  const { elements, span } = node;
  const typeBy = (pick: Choice): CqlType | undefined => {
    if (!scope.aggregate) return undefined;
    const types = elements.map((element) => pick(scope.read(element)));
    return types.every((type) => !!type) ? tupleOf(types) : undefined;
  };
  const partTypes = (type: CqlType): readonly CqlType[] | undefined =>
    type.kind === 'tuple' ? type.elements : type.kind === 'udt' ? type.fields.map((field) => field.type) : undefined;
  const tuple = composite(node as Syntax, scope, typeBy, (type) => {
    const types = partTypes(type);
    if (!types || (type.kind === 'udt' && !scope.aggregate)) return undefined;
    if (elements.length > types.length) {
      return invalid(`A ${type.name} has at most ${types.length} elements, and this has ${elements.length}.`, { span });
    }
    return {
      parts: elements.map((element, i) => ({ node: element, type: types[i], name: (whole) => `${whole}[${i}]` })),
      build: asGiven,
    };
  });
  if (elements.length > 1) return tuple;
  // One thing in parentheses is only that thing, unless a tuple is wanted of it.
  const inner = scope.read(elements[0]);
  const as = (type: CqlType): Expression =>
    partTypes(type) && !(inner.ownType && partTypes(inner.ownType) && scope.aggregate) ? tuple : inner;
  return {
    span,
    marker: inner.marker,
    ownType: undefined,
    naturalType: undefined,
    fit: (type) => as(type).fit(type),
    compile: (receiver) => as(receiver.type).compile(receiver),
  };
}
