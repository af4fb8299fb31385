import { acceptCompletion, autocompletion, type CompletionSource } from '@codemirror/autocomplete';
import type { Extension } from '@codemirror/state';
import { hoverTooltip, keymap } from '@codemirror/view';
import { client } from '../client/client.ts';
import { languageName } from './language.ts';

const MAX_BOOST = 99;

const suggest: CompletionSource = async (context) => {
  if (!context.explicit && !context.matchBefore(/(?:[\w.]|^:)$/)) return null;
  const { data } = await client.complete(context.state.doc.toString(), context.pos, context.state.facet(languageName));
  if (!data) return null;
  // A word that is already whole needs no list, which would only take the Enter meant for a new line.
  const typed = context.state.sliceDoc(data.from, context.pos).toLowerCase();
  if (!context.explicit && data.options.some(({ label }) => label.toLowerCase() === typed)) return null;
  const whole = new Set(data.options.map(({ label }) => label.toLowerCase()));
  return {
    from: data.from,
    validFor: (word) => /^\w*$/.test(word) && !whole.has(word.toLowerCase()),
    options: data.options.map(({ label, kind, detail, help }, rank) => ({
      label,
      detail,
      info: help,
      type: kind,
      apply: kind === 'function' ? `${label}${detail === '()' ? '()' : '('}` : label,
      boost: Math.max(MAX_BOOST - rank, -MAX_BOOST),
    })),
  };
};

const hoverHelp = hoverTooltip(async (view, offset) => {
  const { data: help } = await client.help(view.state.doc.toString(), offset, view.state.facet(languageName));
  if (!help) return null;
  const dom = Object.assign(document.createElement('div'), { className: 'hover-help', role: 'tooltip' });
  dom.append(Object.assign(document.createElement('code'), { textContent: help.title }), help.text);
  return { pos: help.span.start, end: help.span.end, above: true, create: () => ({ dom }) };
});

/** Completion and hover help. Both come from the engine, which knows the schema. */
export const assistance: Extension = [
  autocompletion({ override: [suggest], icons: false, optionClass: ({ type }) => `cql-${type}` }),
  keymap.of([{ key: 'Tab', run: acceptCompletion }]),
  hoverHelp,
];
