import './styles/base.css';
import './styles/presenter.css';
import './ui/ui.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { listenForShortcuts } from './actions/shortcuts.ts';
import { App } from './page/App.tsx';
import { awaitingResult } from './page/later.ts';
import { startEmbedded, startVisit } from './page/visit.ts';
import { Embedded } from './workspaces/Embedded.tsx';
import { fragmentPart } from './workspaces/link.ts';

const embedded = fragmentPart('embed');
void (embedded === undefined ? startVisit() : startEmbedded(embedded)).finally(awaitingResult());
listenForShortcuts();

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>{embedded === undefined ? <App /> : <Embedded link={embedded} />}</StrictMode>,
);
