import * as v from 'valibot';
import { create } from 'zustand';
import type { LanguageName } from '../../engine/index.ts';
import { usePreferences } from '../state/preferences.ts';
import { fetchSample, LANGUAGE_NAMES, LANGUAGES, languageOf } from './languages.ts';
import { type Script, useNotebook, writePage } from './notebook.ts';

const KEY = 'script/';

const SCRIPT = v.object({
  id: v.string(),
  name: v.string(),
  language: v.optional(v.picklist(LANGUAGE_NAMES)),
  text: v.string(),
  createdAtMillis: v.number(),
});

interface Scripts {
  readonly scripts: readonly Script[];
  /** The last one deleted, which can be brought back. */
  readonly deleted?: Script;
}

export const useScripts = create<Scripts>(() => ({ scripts: [] }));

useNotebook.subscribe(({ pages }, before) => {
  if (pages === before.pages) return;
  const scripts = [...pages].flatMap(([key, page]) => (v.is(SCRIPT, page) && key === KEY + page.id ? [page] : []));
  useScripts.setState({ scripts: scripts.sort((a, b) => a.createdAtMillis - b.createdAtMillis) });
});

/** How many of the notebook's scripts are damaged, or in a language that this version lacks. */
export function unreadableScripts(): number {
  const keys = [...useNotebook.getState().pages.keys()].filter((key) => String(key).startsWith(KEY));
  return keys.length - useScripts.getState().scripts.length;
}

export function putScript(script: Script): void {
  writePage(KEY + script.id, script);
}

function chosen(scripts: readonly Script[], id: string | undefined): Script | undefined {
  return scripts.find((script) => script.id === id) ?? scripts[0];
}

export function currentScript(): Script | undefined {
  return chosen(useScripts.getState().scripts, usePreferences.getState().script);
}

export function useCurrentScript(): Script | undefined {
  const id = usePreferences(({ script }) => script);
  return useScripts(({ scripts }) => chosen(scripts, id));
}

/** The script that each language's tab showed last. */
const lastShown = new Map<LanguageName, string | undefined>();

export function openScript(id: string): void {
  lastShown.set(languageOf(currentScript()), currentScript()?.id);
  usePreferences.setState({ script: id });
}

/** Turns to a script in that language. The first is the language's sample. */
export async function openLanguage(language: LanguageName): Promise<void> {
  const own = (): Script[] => useScripts.getState().scripts.filter((script) => languageOf(script) === language);
  const { name, file } = LANGUAGES[language].sample;
  const sample = own().length === 0 ? await fetchSample(file).catch(() => undefined) : undefined;
  const script = chosen(own(), lastShown.get(language));
  if (script) openScript(script.id);
  else addScript(sample && name, sample, language);
}

export function editScript(edit: Partial<Pick<Script, 'name' | 'text'>>): void {
  const script = currentScript();
  if (script) putScript({ ...script, ...edit });
}

/** `name`, with a number after it if that is taken. */
export function freeAmong(taken: readonly string[], name: string): string {
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${name} ${number}`;
  return free;
}

/** A name that no other script has. */
export function freeName(name: string, except?: string): string {
  const taken = useScripts.getState().scripts.flatMap((script) => (script.id === except ? [] : script.name));
  return freeAmong(taken, name);
}

export function addScript(name = 'Untitled', text = '', language = languageOf(currentScript())): void {
  const id = crypto.getRandomValues(new Uint32Array(2)).join('-');
  putScript({ id, name: freeName(name), language, text, createdAtMillis: Date.now() });
  openScript(id);
}

/** The editor always has a script, so deleting the last one leaves an empty one. */
export function deleteScript(): void {
  const deleted = currentScript();
  if (!deleted) return;
  if (useScripts.getState().scripts.length === 1) addScript();
  writePage(KEY + deleted.id, undefined);
  useScripts.setState({ deleted });
}

export function restoreScript(): void {
  const { deleted } = useScripts.getState();
  if (!deleted) return;
  putScript({ ...deleted, name: freeName(deleted.name) });
  openScript(deleted.id);
  useScripts.setState({ deleted: undefined });
}
