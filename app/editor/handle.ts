/** What the rest of the page may do to the editor, without loading its code. */
import type { Fix, Span } from '../../engine/index.ts';
import { languageOf } from '../scripts/languages.ts';
import { currentScript } from '../scripts/scripts.ts';
import { runScript, useRun } from '../state/run.ts';

export interface EditorHandle {
  text(): string;
  selection(): Span;
  /** Replaces a stretch as one step of the editor's undo, and leaves the cursor after it. */
  replace(span: Span, text: string): void;
  /** Moves the cursor there, and the focus to the editor. */
  reveal(offset: number): void;
}

let editor: EditorHandle | undefined;

export function setEditor(handle: EditorHandle | undefined): void {
  editor = handle;
}

export function runFromEditor(extent: 'cursor' | 'all'): void {
  const script = editor?.text() ?? currentScript()?.text ?? '';
  const selection = extent === 'all' ? undefined : (editor?.selection() ?? { start: 0, end: 0 });
  void runScript({ script, selection, language: languageOf(currentScript()) });
}

export function focusEditor(): void {
  editor?.reveal(editor.selection().end);
}

export function appendToScript(text: string): void {
  if (!editor) return;
  const script = editor.text();
  const end = script.trimEnd().length;
  editor.replace({ start: end, end: script.length }, end === 0 ? text : `\n\n${text}`);
  focusEditor();
}

/** Where a statement that ran is in the editor now: where it was, or else the only place that has its text. */
export function locate(statement: string, ranAt: Span): Span | undefined {
  const script = editor?.text() ?? '';
  if (script.startsWith(statement, ranAt.start)) return ranAt;
  const start = script.indexOf(statement);
  return start >= 0 && start === script.lastIndexOf(statement) ? { start, end: start + statement.length } : undefined;
}

export function revealInEditor(offset: number): void {
  editor?.reveal(offset);
}

/** Puts a fix in place of the refused statement, if the editor still has that, and runs it. */
export function runFix(fix: Fix, statement: string, ranAt: Span): void {
  const span = locate(statement, ranAt);
  if (useRun.getState().progress) return;
  const language = useRun.getState().shown?.language;
  if (!span || !editor) return void runScript({ script: fix.statement, language });
  editor.replace(span, fix.statement);
  void runScript({
    script: editor.text(),
    language,
    selection: { start: span.start, end: span.start + fix.statement.length },
  });
}
