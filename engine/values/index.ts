export { compareBytes, fromHex, toHex } from './bytes.ts';
export { readsAs, reinterpret, sameType } from './compatibility.ts';
export {
  type Entry,
  fixedWidth,
  freeze,
  listOf,
  literalOf,
  mapOf,
  setOf,
  toMap,
  toSet,
  tupleOf,
  userType,
  vectorOf,
} from './composite.ts';
export { isNative, type LiteralKind, literalKinds, parseConstant, parseText } from './constants.ts';
export { formatDecimal } from './decimal.ts';
export { formatDuration } from './duration.ts';
export { assemble, disassemble, elementType, pathType } from './elements.ts';
export { formatDouble } from './floats.ts';
export { formatInet } from './inet.ts';
export { integer } from './integers.ts';
export { exactJson, exactText, fromJson, jsonObject, plainText, toJson } from './json.ts';
export { membersByName, parseJson } from './json-syntax.ts';
export { mapKey } from './keys.ts';
export { LEGACY_TIMEUUID, NATIVE } from './native.ts';
export { isNumberKind, NUMBER_KINDS, type NumberKind } from './number-kinds.ts';
export { quoteName, quoteText, RESERVED_WORDS } from './quoting.ts';
export { type TypeSpec, typeFromSpec, typeSpec } from './spec.ts';
export { compareText, wellFormed } from './text.ts';
export { DATE_OF_1970, formatDate, formatTime, formatTimestamp } from './times.ts';
export * from './type.ts';
export { minTimeUuid, randomUuid, timeUuid, timeUuidMillis } from './uuid.ts';
