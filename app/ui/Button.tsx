import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

export interface ButtonProps extends ComponentProps<'button'> {
  readonly variant?: 'plain' | 'primary' | 'quiet';
  readonly icon?: LucideIcon;
  /** The accessible name and tooltip of a button that shows only its icon. */
  readonly label?: string;
}

export function Button({ variant = 'plain', icon: Icon, label, className, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={['button', variant, children === undefined && 'icon-only', className].filter(Boolean).join(' ')}
      aria-label={label}
      title={label}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
