import type { ReactNode } from 'react';
import { Tabs } from '../ui/Tabs.tsx';
import { LANGUAGE_NAMES, LANGUAGES, languageOf } from './languages.ts';
import { openLanguage, useCurrentScript } from './scripts.ts';

const TITLES = LANGUAGE_NAMES.map((name) => LANGUAGES[name].title);

/** Each script has one language, so a tab stands for the scripts in it. */
export function LanguageTabs(): ReactNode {
  const { title } = LANGUAGES[languageOf(useCurrentScript())];
  const open = (chosen: string): void => void openLanguage(LANGUAGE_NAMES[TITLES.indexOf(chosen)]);
  return <Tabs label="Language" tabs={TITLES} value={title} onChange={open} />;
}
