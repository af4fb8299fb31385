/** Writes a condition out again in one fixed spelling, which is how a materialized view stores it. */
import { quoteName, quoteText } from '../../values/index.ts';
import type { InValues, Name, QualifiedName, Relation, Term, TypeNode } from './ast.ts';

export function printRelations(relations: readonly Relation[], rename = (name: string): string => name): string {
  const column = ({ text }: Name): string => quoteName(rename(text));
  const columns = (names: readonly Name[]): string => `(${names.map(column).join(', ')})`;
  const print = (relation: Relation): string => {
    switch (relation.kind) {
      case 'compare':
        return `${column(relation.column)} ${relation.operator} ${printTerm(relation.value)}`;
      case 'in':
        return `${column(relation.column)} IN ${printList(relation.values)}`;
      case 'not_null':
        return `${column(relation.column)} IS NOT NULL`;
      case 'entry':
        return `${column(relation.column)}[${printTerm(relation.key)}] ${relation.operator} ${printTerm(relation.value)}`;
      case 'token':
        return `token${columns(relation.columns)} ${relation.operator} ${printTerm(relation.value)}`;
      case 'tuple':
        return `${columns(relation.columns)} ${relation.operator} ${printTerm(relation.value)}`;
      case 'tuple_in':
        return `${columns(relation.columns)} IN ${printList(relation.values)}`;
      case 'expression':
        return `expr(${printName(relation.index)}, ${printTerm(relation.value)})`;
    }
  };
  return relations.map(print).join(' AND ');
}

function printName({ keyspace, name }: QualifiedName): string {
  return `${keyspace ? `${quoteName(keyspace.text)}.` : ''}${quoteName(name.text)}`;
}

function printList(values: InValues): string {
  return 'kind' in values ? '?' : `(${printTerms(values)})`;
}

function printTerms(terms: readonly Term[]): string {
  return terms.map(printTerm).join(', ');
}

export function printTerm(term: Term): string {
  switch (term.kind) {
    case 'constant':
      return term.type === 'string' ? quoteText(term.text) : term.text;
    case 'null':
      return 'NULL';
    case 'marker':
      return '?';
    case 'list':
      return `[${printTerms(term.elements)}]`;
    case 'set':
      return `{${printTerms(term.elements)}}`;
    case 'tuple':
      return `(${printTerms(term.elements)})`;
    case 'map':
      return `{${term.entries.map(({ key, value }) => `${printTerm(key)}: ${printTerm(value)}`).join(', ')}}`;
    case 'udt':
      return `{${term.fields.map(({ name, value }) => `${quoteName(name.text)}: ${printTerm(value)}`).join(', ')}}`;
    case 'call':
      return `${printName(term.function)}(${printTerms(term.arguments)})`;
    case 'hint':
      return `(${printType(term.type)})${printTerm(term.operand)}`;
    case 'cast':
      return `CAST(${printTerm(term.operand)} AS ${term.type})`;
    case 'negate':
      return `- ${printTerm(term.operand)}`;
    case 'arithmetic':
      return `${printTerm(term.left)} ${term.operator} ${printTerm(term.right)}`;
  }
}

function printType(type: TypeNode): string {
  switch (type.kind) {
    case 'native':
      return type.name;
    case 'list':
    case 'set':
      return `${type.kind}<${printType(type.element)}>`;
    case 'map':
      return `map<${printType(type.key)}, ${printType(type.value)}>`;
    case 'tuple':
      return `tuple<${type.elements.map(printType).join(', ')}>`;
    case 'vector':
      return `vector<${printType(type.element)}, ${type.dimensions}>`;
    case 'frozen':
      return `frozen<${printType(type.inner)}>`;
    case 'udt':
      return printName(type.name);
    case 'custom':
      return quoteText(type.className);
  }
}
