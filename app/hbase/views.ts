export { RegionsView } from './RegionsView.tsx';
export { RowSizesView, SparseView } from './RowsViews.tsx';
export { StoresView } from './StoresView.tsx';
export { VersionsView } from './VersionsView.tsx';
