import { type ReactNode, useState } from 'react';

interface NumberInputProps {
  readonly label: string;
  readonly value: number;
  readonly min: number;
  readonly max: number;
  readonly step?: 1 | 'any';
  readonly onChange: (value: number) => void;
}

/** It passes on only numbers within its bounds. Anything else stays as typed, marked, until the focus leaves. */
export function NumberInput({ label, value, min, max, step = 1, onChange }: NumberInputProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  return (
    <input
      type="number"
      required
      aria-label={label}
      title={`From ${min.toLocaleString('en', { maximumSignificantDigits: 3 })} to ${max.toLocaleString('en')}`}
      {...{ min, max, step }}
      value={draft ?? value}
      onBlur={() => setDraft(undefined)}
      onChange={({ target }) => {
        setDraft(target.value);
        if (target.validity.valid) onChange(target.valueAsNumber);
      }}
    />
  );
}

interface MeasureInputProps extends Omit<NumberInputProps, 'step'> {
  /** By name, smallest first: how many of the value's own unit each is. */
  readonly units: Readonly<Record<string, number>>;
}

/** An amount and its unit. A change of unit keeps the amount, so `10 seconds` becomes `10 minutes`. */
export function MeasureInput({ label, value, min, max, units, onChange }: MeasureInputProps): ReactNode {
  const names = Object.keys(units);
  const [unit, setUnit] = useState(names.findLast((name) => value % units[name] === 0) ?? names[0]);
  const size = units[unit];
  const amount = Number((value / size).toPrecision(6));
  const within = (wanted: number): void => onChange(Math.min(max, Math.max(min, wanted)));
  return (
    <>
      <NumberInput
        label={label}
        value={amount}
        min={min / size}
        max={max / size}
        step="any"
        onChange={(next) => within(next * size)}
      />
      <select
        aria-label={`${label}, unit`}
        value={unit}
        onChange={({ target }) => {
          setUnit(target.value);
          within(amount * units[target.value]);
        }}
      >
        {names.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </>
  );
}
