import { defaultKeymap, history, historyField, historyKeymap, isolateHistory } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { Annotation, EditorState, type Extension, Transaction } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap, lineNumbers, tooltips } from '@codemirror/view';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { languageOf } from '../scripts/languages.ts';
import type { Script } from '../scripts/notebook.ts';
import { editScript, useScripts } from '../scripts/scripts.ts';
import { assistance } from './assistance.ts';
import { type EditorHandle, setEditor } from './handle.ts';
import { language } from './language.ts';
import { Problem, type ProblemProps } from './Problem.tsx';
import { currentFinding, liveChecks } from './review.ts';

const fromAnotherTab = Annotation.define<true>();

/** The cursor and undo history of scripts that have left the editor, for when they come back. */
const leftOff = new Map<string, { readonly doc: string }>();
const KEPT_FIELDS = { history: historyField };

const EXTENSIONS: Extension = [
  lineNumbers(),
  history(),
  highlightSpecialChars(),
  bracketMatching(),
  keymap.of([...defaultKeymap, ...historyKeymap]),
  EditorView.contentAttributes.of({ 'aria-label': 'Editor', tabindex: '0' }),
  EditorView.lineWrapping,
  assistance,
  liveChecks,
];

function handleOf(view: EditorView): EditorHandle {
  return {
    text: () => view.state.doc.toString(),
    selection: () => ({ start: view.state.selection.main.from, end: view.state.selection.main.to }),
    replace({ start, end }, text) {
      const insert = view.state.toText(text);
      view.dispatch({
        changes: { from: start, to: end, insert },
        selection: { anchor: start + insert.length },
        annotations: isolateHistory.of('full'),
        scrollIntoView: true,
      });
    },
    reveal(anchor) {
      view.dispatch({ selection: { anchor }, scrollIntoView: true });
      view.focus();
    },
  };
}

/** Keeps the editor and the stored script the same, whichever of them changes. */
function openEditor(id: string, parent: HTMLElement, onUpdate: (view: EditorView) => void): () => void {
  const stored = (): string | undefined => useScripts.getState().scripts.find((script) => script.id === id)?.text;
  let text = stored();
  const spoken = language(languageOf(useScripts.getState().scripts.find((script) => script.id === id)));
  const save = EditorView.updateListener.of(({ view, docChanged, transactions }) => {
    onUpdate(view);
    if (!docChanged || transactions.some((transaction) => transaction.annotation(fromAnotherTab))) return;
    text = view.state.doc.toString();
    editScript({ text });
  });
  const floating = tooltips({ parent: document.querySelector('main') ?? undefined });
  const extensions = [spoken, EXTENSIONS, save, floating];
  const before = leftOff.get(id);
  const state =
    before && before.doc === text
      ? EditorState.fromJSON(before, { extensions }, KEPT_FIELDS)
      : EditorState.create({ doc: text, extensions });
  const view = new EditorView({ parent, state, scrollTo: EditorView.scrollIntoView(state.selection.main.head) });
  const unsubscribe = useScripts.subscribe(() => {
    if (stored() === text) return;
    text = stored();
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      annotations: [fromAnotherTab.of(true), Transaction.addToHistory.of(false)],
    });
  });
  setEditor(handleOf(view));
  return () => {
    unsubscribe();
    setEditor(undefined);
    leftOff.set(id, view.state.toJSON(KEPT_FIELDS));
    view.destroy();
  };
}

export function Editor({ script: { id } }: { readonly script: Script }): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const shownFor = useRef<number>(undefined);
  const [problem, setProblem] = useState<ProblemProps>();
  useEffect(() => {
    const onUpdate = (view: EditorView): void => {
      const finding = currentFinding(view.state);
      setProblem((shown) => (shown?.finding === finding ? shown : finding && { editor: handleOf(view), finding }));
    };
    return parent.current ? openEditor(id, parent.current, onUpdate) : undefined;
  }, [id]);
  // A problem takes its room from the editor, and must not push the line that it is about out of sight.
  useEffect(() => {
    const view = problem && parent.current && EditorView.findFromDOM(parent.current);
    if (view?.hasFocus && problem?.finding.statement.start !== shownFor.current)
      view.dispatch({ scrollIntoView: true });
    shownFor.current = problem?.finding.statement.start;
  }, [problem]);
  return (
    <>
      <div className="editor" ref={parent} />
      <div aria-live="polite">{problem && <Problem {...problem} />}</div>
    </>
  );
}
