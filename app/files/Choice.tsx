import type { ReactNode } from 'react';

export type Options = readonly (readonly [value: string, title: string])[];

interface SelectProps {
  readonly label: string;
  readonly value: string;
  readonly options: Options;
  readonly disabled?: boolean;
  readonly onChange: (value: string) => void;
}

/** A value that is not among the options is added to them. */
export function Select({ label, value, options, disabled, onChange }: SelectProps): ReactNode {
  const all = options.some(([own]) => own === value) ? options : [[value, value], ...options];
  return (
    <select aria-label={label} value={value} disabled={disabled} onChange={(event) => onChange(event.target.value)}>
      {all.map(([own, title]) => (
        <option key={own} value={own}>
          {title}
        </option>
      ))}
    </select>
  );
}

/** A `Select` under its label. */
export function Choice(props: SelectProps): ReactNode {
  return (
    <div className="field">
      <span className="file-label" aria-hidden>
        {props.label}
      </span>
      <Select {...props} />
    </div>
  );
}

interface TextFieldProps {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  readonly onChange: (value: string) => void;
}

export function TextField({ label, value, placeholder, onChange }: TextFieldProps): ReactNode {
  return (
    <label className="field">
      <span className="file-label">{label}</span>
      <input
        className="mono"
        spellCheck={false}
        autoCapitalize="off"
        value={value}
        placeholder={placeholder}
        onChange={(event) => onChange(event.target.value)}
      />
    </label>
  );
}
