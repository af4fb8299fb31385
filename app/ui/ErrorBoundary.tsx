import { Component, type ReactNode } from 'react';
import { Button } from './Button.tsx';
import { Failure } from './states.tsx';

interface State {
  readonly error?: Error;
}

/** Keeps a fault in one view from taking the page down. */
export class ErrorBoundary extends Component<{ readonly children: ReactNode }, State> {
  override state: State = {};

  static getDerivedStateFromError(error: Error): State {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <Failure title="This view could not be drawn">
        <p>Your data is not affected. If trying again does not help, reload the page.</p>
        <code>{this.state.error.message}</code>
        <Button onClick={() => this.setState({ error: undefined })}>Try again</Button>
      </Failure>
    );
  }
}
