import type { ReactNode } from 'react';
import { Failure, Loading } from './states.tsx';

/** Stands in for a view whose data has not come, or was refused. */
export function Pending({ error }: { readonly error: { readonly message: string } | undefined }): ReactNode {
  if (!error) return <Loading />;
  return (
    <Failure title="This view could not be read">
      <p>{error.message}</p>
      <p>Your data is not affected. Pick a table in the schema, or run a statement, to try again.</p>
    </Failure>
  );
}
