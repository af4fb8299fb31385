import { create } from 'zustand';
import type { LanguageName } from '../../engine/index.ts';
import { usePreferences } from '../state/preferences.ts';
import { fetchSample, LANGUAGES, languageOf } from './languages.ts';
import { notebook, type Script } from './notebook.ts';

interface Scripts {
  readonly scripts: readonly Script[];
  /** Changes that IndexedDB does not have yet, by id. `null` is a deletion. */
  readonly unsaved: ReadonlyMap<string, Script | null>;
  readonly failure?: string;
  /** The last one deleted, which can be brought back. */
  readonly deleted?: Script;
}

export const useScripts = create<Scripts>(() => ({ scripts: [], unsaved: new Map() }));

/** Other tabs hear of each change at once, so that none of them overwrites it with older text. */
const tabs = new BroadcastChannel('ringside-scripts');
tabs.onmessage = ({ data: [id, script] }: MessageEvent<[string, Script | null]>) => place(id, script);

function inOrder(scripts: readonly Script[]): Script[] {
  return scripts.toSorted((a, b) => a.createdAtMillis - b.createdAtMillis);
}

function place(id: string, script: Script | null): void {
  useScripts.setState(({ scripts }) => ({
    scripts: inOrder([...scripts.filter((other) => other.id !== id), ...(script ? [script] : [])]),
  }));
}

let saving = false;

/** Writes until nothing is unsaved. Typing during one write is gathered into the next. */
export async function saveScripts(): Promise<void> {
  if (saving) return;
  saving = true;
  try {
    while (useScripts.getState().unsaved.size > 0) {
      const batch = useScripts.getState().unsaved;
      const { store, done } = (await notebook()).transaction('scripts', 'readwrite');
      await Promise.all([done, ...[...batch].map(([id, script]) => (script ? store.put(script) : store.delete(id)))]);
      useScripts.setState(({ unsaved }) => ({
        unsaved: new Map([...unsaved].filter(([id, script]) => batch.get(id) !== script)),
        failure: undefined,
      }));
    }
  } catch (error) {
    useScripts.setState({ failure: String(error) });
  } finally {
    saving = false;
  }
}

function change(id: string, script: Script | null): void {
  place(id, script);
  tabs.postMessage([id, script]);
  useScripts.setState(({ unsaved }) => ({ unsaved: new Map(unsaved).set(id, script) }));
  void saveScripts();
}

export function putScript(script: Script): void {
  change(script.id, script);
}

export async function loadScripts(): Promise<void> {
  try {
    useScripts.setState({ scripts: inOrder(await (await notebook()).getAll('scripts')) });
  } catch (error) {
    useScripts.setState({ failure: String(error) });
  }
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

/** `name`, with a number after it if another script is called that. */
export function freeName(name: string, except?: string): string {
  const taken = new Set(useScripts.getState().scripts.flatMap((script) => (script.id === except ? [] : script.name)));
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name} ${number}`;
  return free;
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
  change(deleted.id, null);
  useScripts.setState({ deleted });
}

export function restoreScript(): void {
  const { deleted } = useScripts.getState();
  if (!deleted) return;
  putScript({ ...deleted, name: freeName(deleted.name) });
  openScript(deleted.id);
  useScripts.setState({ deleted: undefined });
}
