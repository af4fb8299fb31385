export { type KeyRef, type Selection, STATIC_ROW, selectionOf } from './selection.ts';
