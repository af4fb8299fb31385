import { type Fix, invalid, type Refusal } from '../../errors.ts';
import { sameType } from '../../values/index.ts';
import { excerpt } from '../../values/quoting.ts';
import { replaceSpan, textOf } from '../names.ts';
import { OPERATOR_NAMES } from './arithmetic.ts';
import { type CallSite, EXACT, type Overload, typeFit, UNFIT, worstFit } from './overload.ts';

function operatorOf(name: string): string | undefined {
  return name === '_negate' ? '-' : Object.entries(OPERATOR_NAMES).find(([, each]) => each === name)?.[0];
}

/** `now() - 1d` is how SQL says it, but here now() is a timeuuid. */
function shiftFixes({ arguments: [left, right], receiver, span, planning: { text } }: CallSite): Fix[] {
  if (left.naturalType?.kind !== 'timeuuid' || right?.naturalType?.kind !== 'duration') return [];
  if (receiver && receiver.kind !== 'timestamp' && receiver.kind !== 'timeuuid') return [];
  const shifted = `toTimestamp(${textOf(text, left.span)})${text.slice(left.span.end, span.end)}`;
  const instead = receiver?.kind === 'timeuuid' ? `minTimeuuid(${shifted})` : shifted;
  return [{ title: `Write ${excerpt(instead)}`, statement: replaceSpan(text, span, instead) }];
}

function noMatch(site: CallSite, overloads: readonly Overload[]): Refusal {
  const { name, span, receiver, planning } = site;
  const types = site.arguments.map(({ naturalType, span }) => {
    const written = excerpt(textOf(planning.text, span));
    return naturalType ? `${written} (${naturalType.kind === 'ascii' ? 'text' : naturalType.name})` : written;
  });
  const giving = receiver ? ` to give a value of type ${receiver.name}` : '';
  const operator = operatorOf(name);
  if (operator) {
    const why =
      'CQL does arithmetic on numbers, adds a duration to a timestamp or date or takes one away, and joins text with +.';
    return invalid(`${operator} cannot be applied to ${types.join(' and ')}${giving}.`, {
      span,
      why,
      fixes: shiftFixes(site),
    });
  }
  const [, target] = name.split('cast_as_');
  if (target) {
    const why =
      'CAST converts between numbers, between dates, timestamps and timeuuids, and to text. It never parses text.';
    return invalid(`There is no cast of ${types[0]} to ${target}${giving}.`, { span, why });
  }
  const forms = overloads.map(({ parameters }) => parameters.map((type) => type.name).join(' and ') || 'no arguments');
  return invalid(
    `${name}() cannot take ${types.join(' and ') || 'no arguments'}${giving}. It takes: ${forms.join('; ')}.`,
    { span },
  );
}

function isUniform({ parameters, returns }: Overload): boolean {
  return parameters.every((type) => type === returns);
}

/**
 * Picks the overload that the arguments match exactly, or else the only one they suit. Among several, an operator takes
 * the one that works wholly in the receiver's type, which is why `7 / 2` is 3.5 in a double column.
 */
export function resolve(site: CallSite, overloads: readonly Overload[], hasMarkers: boolean): Overload {
  const { receiver, arguments: given } = site;
  const possible = overloads.filter(({ parameters }) => parameters.length === given.length);
  // With no choice to make, each argument is left to explain its own mismatch.
  if (overloads.length === 1 && possible.length === 1) return possible[0];
  const exact: Overload[] = [];
  const suitable: Overload[] = [];
  for (const overload of possible) {
    if (receiver && typeFit(overload.returns, receiver) === UNFIT) continue;
    const fit = worstFit(given.map((argument, i) => argument.fit(overload.parameters[i])));
    if (fit !== UNFIT) (fit === EXACT ? exact : suitable).push(overload);
  }
  // A nested call fits many types exactly. The widest keeps `24 * 60 * 60` from being worked out in a tinyint.
  if (exact.length > 0) return exact.findLast(isUniform) ?? exact[exact.length - 1];
  if (suitable.length === 0) throw noMatch(site, overloads);
  if (suitable.length === 1) return suitable[0];
  if (receiver && given.length === 2 && !hasMarkers && operatorOf(site.name)) {
    const uniform = suitable.find(({ parameters }) => parameters.every((type) => sameType(type, receiver)));
    if (uniform) return uniform;
  }
  const hint = (suitable.findLast(isUniform) ?? suitable[0]).parameters[
    Math.max(
      0,
      given.findIndex((each) => !each.naturalType),
    )
  ].name;
  const call = excerpt(textOf(site.planning.text, site.span));
  throw invalid(`${call} could be worked out in several types. Say which with a hint, such as (${hint}).`, {
    span: site.span,
  });
}
