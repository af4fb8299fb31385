import './styles/base.css';
import './ui/ui.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { listenForShortcuts } from './actions/shortcuts.ts';
import { App } from './page/App.tsx';
import { startVisit } from './page/visit.ts';

void startVisit();
listenForShortcuts();

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
