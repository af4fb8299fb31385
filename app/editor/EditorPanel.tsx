import './editor.css';
import type { ReactNode } from 'react';
import type { Consistency } from '../../engine/index.ts';
import { ActionButton } from '../actions/ActionButton.tsx';
import { ACTIONS, menuItem } from '../actions/actions.ts';
import { languageOf } from '../scripts/languages.ts';
import { openScript, useCurrentScript, useScripts } from '../scripts/scripts.ts';
import { useDatabase } from '../state/database.ts';
import { runCommand } from '../state/run.ts';
import { shortcutLabel } from '../ui/keys.ts';
import { Menu } from '../ui/Menu.tsx';
import { Panel } from '../ui/Panel.tsx';
import { Loading } from '../ui/states.tsx';
import { Editor } from './Editor.tsx';

/** Who must answer, at each level. */
const LEVELS: Record<Consistency, string> = {
  ONE: 'one replica',
  TWO: 'two replicas',
  THREE: 'three replicas',
  QUORUM: 'a majority of the replicas',
  ALL: 'every replica',
  LOCAL_ONE: 'one in this data centre',
  LOCAL_QUORUM: 'a majority in this data centre',
  EACH_QUORUM: 'a majority in each data centre',
  ANY: 'writes: even a hint will do',
  SERIAL: 'reads: through Paxos',
  LOCAL_SERIAL: 'reads: Paxos in this data centre',
};

function ScriptMenu({ current }: { readonly current: string }): ReactNode {
  const { scripts, deleted } = useScripts();
  const { newScript, renameScript, deleteScript, restoreScript, openScript: openFile, saveScript, files } = ACTIONS;
  const shown = scripts.find(({ id }) => id === current);
  const name = shown?.name;
  const siblings = scripts.filter((script) => languageOf(script) === languageOf(shown));
  return (
    <Menu
      variant="quiet"
      className="script-menu"
      aria-label={`Script: ${name}`}
      items={[
        ...siblings.map(({ id, name: label }) => ({ label, checked: id === current, run: () => openScript(id) })),
        'separator',
        ...[newScript, renameScript, deleteScript, ...(deleted ? [restoreScript] : [])].map(menuItem),
        'separator',
        ...[openFile, saveScript, files].map(menuItem),
      ]}
    >
      <span className="truncate">{name}</span>
    </Menu>
  );
}

export function EditorPanel(): ReactNode {
  const script = useCurrentScript();
  const status = useDatabase((database) => database.status);
  if (!script) return <Loading />;
  const isCql = languageOf(script) === 'cql';
  return (
    <Panel
      subtitle={isCql && status?.keyspace && `in ${status.keyspace}`}
      actions={
        <>
          <ScriptMenu current={script.id} />
          <ActionButton action={ACTIONS.history} />
        </>
      }
    >
      <Editor key={script.id} script={script} />
      <div className="run-bar">
        {isCql && (
          <Menu
            variant="quiet"
            title="Consistency level: how many replicas must answer"
            aria-label={`Consistency ${status?.consistency ?? ''}`}
            items={Object.entries(LEVELS).map(([level, hint]) => ({
              label: level,
              hint,
              checked: level === status?.consistency,
              run: () => void runCommand(`CONSISTENCY ${level}`),
            }))}
          >
            <span className="optional">Consistency</span> <b>{status?.consistency}</b>
          </Menu>
        )}
        <ActionButton action={ACTIONS.runAll} variant="plain">
          Run all
        </ActionButton>
        <ActionButton action={ACTIONS.run} variant="primary">
          Run
          <span className="optional" aria-hidden>
            {shortcutLabel(ACTIONS.run.shortcut)}
          </span>
        </ActionButton>
      </div>
    </Panel>
  );
}
