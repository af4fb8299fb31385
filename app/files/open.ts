/** Every file that is chosen or dropped comes in here. */
import { create } from 'zustand';
import { decodeFile, MAX_FILE_BYTES } from '../../engine/index.ts';
import { client } from '../client/client.ts';
import { LANGUAGE_NAMES, LANGUAGES } from '../scripts/languages.ts';
import { addScript } from '../scripts/scripts.ts';
import { useDatabase } from '../state/database.ts';
import { openDialog, showToast } from '../state/overlay.ts';
import { orToast } from '../state/run.ts';
import { importWorkspace, WORKSPACE_EXTENSION } from '../workspaces/transfer.ts';

const MAX_SCRIPT_BYTES = 20e6;
const DATA = /\.(?:csv|tsv|tab|psv|json|jsonl|ndjson)$/i;
const WORKBOOK = /\.(?:xls[xmb]?|ods|numbers)$/i;

interface Files {
  /** Those that SOURCE and COPY FROM can read. */
  readonly names: readonly string[];
  /** Data files whose import is still to be set up. The dialog shows the first. */
  readonly waiting: readonly File[];
}

export const useFiles = create<Files>(() => ({ names: [], waiting: [] }));

// Attachments live in the worker, and go with it.
useDatabase.subscribe(({ status }) => status || useFiles.setState(useFiles.getInitialState()));

async function bytesOf(file: File, limit: number): Promise<Uint8Array> {
  if (WORKBOOK.test(file.name)) throw new Error(`${file.name} is a workbook. Save its sheet as CSV, and open that.`);
  if (file.size > limit) throw new Error(`${file.name} is larger than the limit of ${limit / 1e6} MB.`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} could not be read. Is it a folder?`);
  });
  return new Uint8Array(buffer);
}

async function attach(file: File): Promise<boolean> {
  const names = await orToast(client.attach(file.name, await bytesOf(file, MAX_FILE_BYTES)));
  if (names) useFiles.setState({ names });
  return names !== undefined;
}

async function importData(file: File): Promise<void> {
  if (!(await attach(file))) return;
  useFiles.setState(({ waiting }) => ({ waiting: [...waiting, file] }));
  openDialog('import');
}

/** A script is opened and never run, so that it can be read first. One of no known extension takes the language on show. */
async function openScript(file: File): Promise<void> {
  const name = file.name.toLowerCase().replace(/\.sql$/, '.cql');
  const language = LANGUAGE_NAMES.find((each) => name.endsWith(LANGUAGES[each].extension));
  addScript(file.name, decodeFile(await bytesOf(file, MAX_SCRIPT_BYTES), file.name), language);
  showToast({ message: `Opened ${file.name}. “Run all” runs it.` });
}

function openByName(file: File): Promise<void> {
  if (file.name.toLowerCase().endsWith(WORKSPACE_EXTENSION)) return importWorkspace(file);
  return DATA.test(file.name) ? importData(file) : openScript(file);
}

export async function openFiles(
  files: readonly File[],
  open: (file: File) => Promise<unknown> = openByName,
): Promise<void> {
  const problems: string[] = [];
  for (const file of files) await open(file).catch((error: Error) => problems.push(error.message));
  if (problems.length > 0) showToast({ message: problems.join(' '), bad: true });
}

export function chooseFiles(open: (file: File) => Promise<unknown>): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.onchange = () => void openFiles([...(input.files ?? [])], open);
  input.click();
}

export const chooseAttachments = (): void => chooseFiles(attach);
export const chooseWorkspaces = (): void => chooseFiles(importWorkspace);
export const chooseData = (): void => chooseFiles(importData);
export const chooseScripts = (): void => chooseFiles(openByName);
