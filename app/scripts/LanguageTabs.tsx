import type { ReactNode } from 'react';
import { useReal } from '../attach/either.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { LANGUAGE_NAMES, LANGUAGES, languageOf } from './languages.ts';
import { openLanguage, useCurrentScript } from './scripts.ts';

const TITLES = LANGUAGE_NAMES.map((name) => LANGUAGES[name].title);

/** Each script has one language, so a tab stands for the scripts in it. */
export function LanguageTabs(): ReactNode {
  const { title } = LANGUAGES[languageOf(useCurrentScript())];
  const open = (chosen: string): void => void openLanguage(LANGUAGE_NAMES[TITLES.indexOf(chosen)]);
  const tabs = useReal() ? [...new Set([LANGUAGES.cql.title, title])] : TITLES;
  return <Tabs label="Language" tabs={tabs} value={title} onChange={open} />;
}
