import { chooseWorkspaces } from '../files/open.ts';
import { useDatabase } from '../state/database.ts';
import { openDialog } from '../state/overlay.ts';
import { isSimulated } from './current.ts';
import { createWorkspace, currentListing } from './manage.ts';
import { duplicateWorkspace, exportWorkspace } from './transfer.ts';

const listed = (): boolean => currentListing() !== undefined;
const shareable = (): boolean => isSimulated() && useDatabase.getState().status !== undefined;

export const WORKSPACE_ACTIONS = {
  newWorkspace: { title: 'New empty workspace', run: () => createWorkspace() },
  samples: { title: 'New from sample…', run: () => openDialog('samples') },
  importWorkspace: { title: 'Import a workspace…', run: chooseWorkspaces },
  renameWorkspace: { title: 'Rename workspace…', enabled: listed, run: () => openDialog('renameWorkspace') },
  duplicateWorkspace: { title: 'Duplicate workspace', enabled: isSimulated, run: () => void duplicateWorkspace() },
  exportWorkspace: { title: 'Export workspace', enabled: isSimulated, run: () => void exportWorkspace() },
  deleteWorkspace: { title: 'Delete workspace…', enabled: listed, run: () => openDialog('deleteWorkspace') },
  share: { title: 'Share…', enabled: shareable, run: () => openDialog('share') },
};
