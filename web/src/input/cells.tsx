/** The controls for one position or step: a toggle where there are two, a list where there are few, or else a number. */

import { useState } from "preact/hooks";
import { MAX_LISTED, numbers, type Dial } from "../model/states";
import { shortest } from "./sheet";

interface Cell<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function PositionCell({ dial, ...cell }: Cell<number> & { dial: Dial }) {
  if (dial.isSwitch) return <Toggle {...cell} words={["off", "on"]} />;
  return <GoalCell dial={dial} {...cell} onChange={(place) => place !== null && cell.onChange(place)} />;
}

/** With `blank`, it also offers no position at all, under that name. */
export function GoalCell({ dial, blank, ...cell }: Cell<number | null> & { dial: Dial; blank?: string }) {
  const choices = dial.places?.map((place): Choice => [place, dial.label(place)]);
  if (choices) return <List {...cell} choices={blank ? [...choices, [null, blank]] : choices} />;
  const shown = cell.value === null ? null : Number(dial.name(cell.value));
  const onChange = (name: number | null) => cell.onChange(name === null ? null : dial.place(name));
  return <NumberCell label={cell.label} value={shown} blank={blank} onChange={onChange} />;
}

export function StepCell({ dial, walls, ...cell }: Cell<number> & { dial: Dial; walls: boolean }) {
  const { label, value } = cell;
  const onChange = (step: number | null) => cell.onChange(step ?? 0);
  if (dial.count === 2 && !walls) return <Toggle {...cell} value={value & 1} words={["·", "flips"]} />;
  if (2 * dial.count - 1 > MAX_LISTED)
    return <NumberCell {...{ label, onChange }} value={value || null} blank="·" />;
  const sizes = numbers(dial.count).slice(1);
  const moves = sizes
    .flatMap((size) => [size, -size])
    .filter((step) => walls || step === shortest(dial, step));
  const steps = new Set([0, ...moves, value]);
  const name = (step: number) => (step > 0 ? `+${step}` : step < 0 ? `−${-step}` : "·");
  return (
    <List
      {...{ label, value, onChange }}
      choices={[...steps].map((step) => [step, name(step)])}
      isBlank={!value}
    />
  );
}

function Toggle({ label, value, onChange, words }: Cell<number> & { words: string[] }) {
  return (
    <button
      type="button"
      class="wiring-cell"
      aria-label={label}
      aria-pressed={!!value}
      onClick={() => onChange(1 - value)}
    >
      {words[value]}
    </button>
  );
}

type Choice = [value: number | null, name: string];

export function List({
  label,
  value,
  onChange,
  choices,
  isBlank = value === null,
}: Cell<number | null> & { choices: Choice[]; isBlank?: boolean }) {
  return (
    <select
      class={isBlank ? "wiring-cell blank" : "wiring-cell"}
      aria-label={label}
      value={String(value)}
      onChange={(event) => onChange(choices[event.currentTarget.selectedIndex][0])}
    >
      {choices.map(([choice, name]) => (
        <option key={choice} value={String(choice)} aria-label={name === "·" ? "none" : undefined}>
          {name}
        </option>
      ))}
    </select>
  );
}

/** Its text is selected on arrival, so that typing replaces the number and never extends it. */
function NumberCell({ label, value, blank, onChange }: Cell<number | null> & { blank?: string }) {
  // Held apart, so that an answer which arrives meanwhile does not undo the typing.
  const [typed, setTyped] = useState<string>();
  const text = typed ?? String(value ?? "");
  return (
    <input
      type="number"
      class={value === null ? "wiring-cell blank" : "wiring-cell"}
      style={{ minWidth: `${Math.max(text.length + 2, 6)}ch` }}
      aria-label={label}
      placeholder={blank}
      value={text}
      onFocus={(event) => event.currentTarget.select()}
      onClick={(event) => typed === undefined && event.currentTarget.select()}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={({ currentTarget: { value } }) => {
        setTyped(undefined);
        onChange(value ? Number(value) : null);
      }}
    />
  );
}
