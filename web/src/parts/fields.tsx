/** Inputs that hand over their value when it is complete, and show the puzzle's own again if it is refused. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface Field<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function TextInput({ label, value, onChange, ...rest }: Field<string> & { type?: "number" }) {
  // Held apart, so that a result which arrives meanwhile does not undo the typing.
  const [typed, setTyped] = useState<string>();
  return (
    <input
      {...(rest as object)}
      aria-label={label}
      value={typed ?? value}
      autocomplete="off"
      spellcheck={false}
      onFocus={(event) => event.currentTarget.select()}
      onBlur={() => setTyped(undefined)}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={(event) => {
        setTyped(undefined);
        onChange(event.currentTarget.value);
      }}
    />
  );
}

type NumberField = Field<number> & { min: number; max: number };

function NumberInput({ label, value, min, max, onChange }: NumberField) {
  const take = (text: string) => text && onChange(Math.min(max, Math.max(min, Math.round(Number(text)))));
  return <TextInput type="number" {...{ label, min, max }} value={String(value)} onChange={take} />;
}

export function Counter(props: NumberField) {
  const { label, value, min, max, onChange } = props;
  return (
    <div class="field">
      <span aria-hidden="true">{label}</span>
      <div class="counter">
        <Action label={`Decrease ${label.toLowerCase()}`} run={value > min && (() => onChange(value - 1))}>
          −
        </Action>
        <NumberInput {...props} />
        <Action label={`Increase ${label.toLowerCase()}`} run={value < max && (() => onChange(value + 1))}>
          +
        </Action>
      </div>
    </div>
  );
}

export function Choice({ label, value, onChange, options }: Field<string> & { options: string[][] }) {
  return (
    <label class="field">
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Tick({ label, value, onChange }: Field<boolean>) {
  return (
    <label class="tick">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

interface ActionProps {
  run: (() => void) | false | undefined;
  label?: string;
  "aria-pressed"?: boolean;
  class?: string;
  children: ComponentChildren;
}

/** A button that may have nothing to do. Unlike a disabled one, it then keeps the keyboard's focus. */
export function Action({ run, label, ...rest }: ActionProps) {
  return (
    <button type="button" aria-label={label} aria-disabled={!run} onClick={() => run && run()} {...rest} />
  );
}
