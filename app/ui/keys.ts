const APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

const SIGNS: Record<string, string> = APPLE
  ? { Mod: '⌘', Shift: '⇧', Alt: '⌥', Ctrl: '⌃', Enter: '↵', Escape: 'Esc' }
  : { Mod: 'Ctrl', Escape: 'Esc' };

/** A shortcut such as `Mod+Shift+Z`, as this keyboard labels it. */
export function shortcutLabel(shortcut: string): string {
  return shortcut
    .split('+')
    .map((key) => SIGNS[key] ?? key)
    .join(APPLE ? '' : '+');
}

/** `Mod` is Ctrl or Cmd on any system. Shift is ignored for punctuation, which needs it on some keyboards only. */
export function matchesShortcut(event: KeyboardEvent, shortcut: string): boolean {
  const keys = shortcut.split('+');
  const key = keys[keys.length - 1];
  return (
    event.key?.toLowerCase() === key.toLowerCase() &&
    (event.ctrlKey || event.metaKey) === keys.includes('Mod') &&
    event.altKey === keys.includes('Alt') &&
    (/^\W$/.test(key) || event.shiftKey === keys.includes('Shift'))
  );
}
