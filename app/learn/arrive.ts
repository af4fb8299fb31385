/** A ref for what takes the place of the button that was just pressed: it gets the focus, and comes into sight. */
export function arrive(element: HTMLElement | null): void {
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: 'nearest' });
}
