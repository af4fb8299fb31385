import './learn.css';
import { type ReactNode, useEffect, useState, useSyncExternalStore } from 'react';
import { Failure, Loading } from '../ui/states.tsx';
import { CoursePage } from './CoursePage.tsx';
import { COURSE_ADDRESS, type Entry, entryAt, loadCourse } from './course.ts';
import { LessonPage } from './LessonPage.tsx';

type Place = { readonly address: string } & (
  | { readonly course: readonly Entry[]; readonly entry: Entry | undefined }
  | { readonly failure: string }
);

async function placeAt(address: string): Promise<Place> {
  try {
    const course = await loadCourse();
    return { address, course, entry: await entryAt(address, course) };
  } catch (error) {
    return { address, failure: (error as Error).message };
  }
}

function onAddressChange(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

/** The course at `#learn`, one of its lessons at `#learn/ID`, or anyone's lesson at `#learn/link/…`. */
export function LearnScreen(): ReactNode {
  const address = useSyncExternalStore(onAddressChange, () => location.hash);
  const [place, setPlace] = useState<Place>();
  useEffect(() => {
    void placeAt(address).then((found) => location.hash === address && setPlace(found));
  }, [address]);

  if (!place) return <Loading />;
  if ('failure' in place) {
    return (
      <Failure title="The lesson could not be opened">
        <p className="faults">{place.failure}</p>
        <a href={COURSE_ADDRESS}>All lessons</a>
      </Failure>
    );
  }
  const { course, entry } = place;
  if (!entry) return <CoursePage course={course} />;
  const next = course.includes(entry) ? course[course.indexOf(entry) + 1]?.lesson : undefined;
  return <LessonPage key={place.address} entry={entry} next={next} />;
}
