import type { Span } from '../../../errors.ts';
import type { RubyValue } from './values.ts';

export interface BlockNode {
  readonly parameters: readonly string[];
  readonly body: readonly Node[];
}

/** A command, a method or an operator. With no receiver and no arguments it may turn out to be a variable. */
export interface CallNode extends Span {
  readonly kind: 'call';
  readonly receiver: Node | undefined;
  readonly name: string;
  readonly args: readonly Node[];
  readonly block: BlockNode | undefined;
}

export type Node =
  | CallNode
  | { readonly kind: 'literal'; readonly value: RubyValue }
  | { readonly kind: 'interpolation' | 'array' | 'sequence'; readonly parts: readonly Node[] }
  | { readonly kind: 'hash'; readonly entries: readonly (readonly [Node, Node])[] }
  | { readonly kind: 'range'; readonly first: Node; readonly last: Node; readonly exclusive: boolean }
  | { readonly kind: 'assign'; readonly name: string; readonly value: Node }
  | { readonly kind: 'unpack'; readonly names: readonly string[]; readonly values: readonly Node[] }
  | { readonly kind: 'and' | 'or'; readonly left: Node; readonly right: Node }
  | { readonly kind: 'if'; readonly condition: Node; readonly yes: readonly Node[]; readonly no: readonly Node[] }
  | { readonly kind: 'while'; readonly condition: Node; readonly body: readonly Node[] }
  | ({ readonly kind: 'for'; readonly over: Node } & BlockNode)
  | { readonly kind: 'break' | 'next' };
