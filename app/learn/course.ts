/** Where lessons come from: the course that ships, and links that carry a whole lesson file. */
import { type Fault, type LessonPlan, readCourse, readLesson } from '../../engine/index.ts';
import { MAX_LINK_CHARACTERS, textFromLink, textToLink } from '../workspaces/link.ts';

export const COURSE_ADDRESS = '#learn';
const LINK = `${COURSE_ADDRESS}/link/`;
const MAX_FAULTS_SHOWN = 5;

export interface Entry {
  readonly lesson: LessonPlan;
  /** The file as it was written. */
  readonly source: string;
  /** The title of its part of the course. A lesson from elsewhere has none. */
  readonly part?: string;
}

export function describeFaults(faults: readonly Fault[]): string {
  const lines = faults.slice(0, MAX_FAULTS_SHOWN).map(({ line, message }) => `Line ${line}: ${message}`);
  return lines.join('\n');
}

function entryOf(source: string, part?: string): Entry {
  const { content, faults } = readLesson(source);
  if (faults) throw new Error(describeFaults(faults));
  return { lesson: content, source, part };
}

async function fetchFile(name: string): Promise<string> {
  const response = await fetch(`lessons/${name}.yaml`);
  if (!response.ok) throw new Error(`The file ${name}.yaml could not be fetched (${response.status}).`);
  return response.text();
}

async function fetchCourse(): Promise<Entry[]> {
  const { content: parts, faults } = readCourse(await fetchFile('course'));
  if (faults) throw new Error(describeFaults(faults));
  return Promise.all(
    parts.flatMap(({ title, lessons }) => lessons.map(async (id) => entryOf(await fetchFile(id), title))),
  );
}

let course: Promise<Entry[]> | undefined;

/** A failure is not kept, so the next visit tries again. */
export function loadCourse(): Promise<Entry[]> {
  course ??= fetchCourse().catch((error) => {
    course = undefined;
    throw error;
  });
  return course;
}

export function addressOf({ id }: LessonPlan): string {
  return `${COURSE_ADDRESS}/${id}`;
}

export async function addressOfSource(source: string): Promise<string> {
  const data = await textToLink(source);
  if (data.length > MAX_LINK_CHARACTERS)
    throw new Error('It is too long to fit in a link. Shorten it, or make it two lessons.');
  return LINK + data;
}

/** The lesson at an address, or nothing at the address of the course. */
export async function entryAt(address: string, entries: readonly Entry[]): Promise<Entry | undefined> {
  if (address.startsWith(LINK)) return entryOf(await textFromLink(address.slice(LINK.length)));
  const entry = entries.find(({ lesson }) => addressOf(lesson) === address);
  if (entry || !address.startsWith(`${COURSE_ADDRESS}/`)) return entry;
  throw new Error('The course has no lesson at this address.');
}
