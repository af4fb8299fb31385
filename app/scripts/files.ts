import { create } from 'zustand';
import { client } from '../client/client.ts';
import { showToast } from '../state/overlay.ts';
import { orToast } from '../state/run.ts';
import { LANGUAGE_NAMES, LANGUAGES } from './languages.ts';
import { addScript } from './scripts.ts';

const MAX_FILE_MEGABYTES = 200;
const MAX_SCRIPT_MEGABYTES = 20;

/** The names of the files that SOURCE and COPY FROM can read. They last as long as the tab. */
export const useFiles = create<{ readonly names: readonly string[] }>(() => ({ names: [] }));

function fits(file: File, megabytes: number): boolean {
  if (file.size <= megabytes * 1e6) return true;
  showToast({ message: `${file.name} is larger than the limit of ${megabytes} MB.`, bad: true });
  return false;
}

function chooseFiles(use: (file: File) => Promise<void>): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.onchange = () => {
    for (const file of input.files ?? []) {
      use(file).catch(() => showToast({ message: `${file.name} could not be read.`, bad: true }));
    }
  };
  input.click();
}

export function attachFiles(): void {
  chooseFiles(async (file) => {
    if (!fits(file, MAX_FILE_MEGABYTES)) return;
    const names = await orToast(client.attach(file.name, new Uint8Array(await file.arrayBuffer())));
    if (names) useFiles.setState({ names });
  });
}

export function openScriptFiles(): void {
  chooseFiles(async (file) => {
    const language = LANGUAGE_NAMES.find((name) => file.name.endsWith(LANGUAGES[name].extension));
    if (fits(file, MAX_SCRIPT_MEGABYTES)) addScript(file.name, await file.text(), language);
  });
}
