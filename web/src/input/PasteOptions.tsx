/** Fields for the ways to read an input that no button offers. */

import type { Options } from "../engine/reader";

interface Field {
  label: string;
  example?: string;
  /** Each choice's value and name. */
  choices?: string[][];
  isLong?: boolean;
}

const FIELDS: Record<string, Field> = {
  states: { label: "Number or names of states", example: "4, or N E S W" },
  symbols: { label: "Marks in order, off first", example: "OX" },
  hole: { label: "Mark for a hole", example: "_" },
  empty: { label: "State of empty cells", example: "off" },
  size: { label: "Rows x columns", example: "5x6" },
  rule: { label: "Rule for a press", example: "king, or 010/101/010" },
  from: {
    label: "The text is",
    choices: [
      ["", "Whatever it looks like"],
      ["grid", "A board"],
      ["wiring", "A wiring"],
      ["edges", "A graph's edges"],
      ["graph6", "A graph in graph6"],
    ],
  },
  target: { label: "Pattern to reach", isLong: true },
  matrix: { label: "Matrix of steps", isLong: true },
  buttons: {
    label: "Its buttons are",
    choices: [
      ["", "Rows"],
      ["columns", "Columns"],
    ],
  },
};

export const ALL_FIELDS = Object.keys(FIELDS);

interface Props {
  names: string[];
  options: Options;
  onChange: (options: Options) => void;
}

export function PasteOptions({ names, options, onChange }: Props) {
  const shown = Object.entries(FIELDS).filter(([name]) => names.includes(name));
  if (!shown.length) return null;
  return (
    <div class="paste-options">
      {shown.map(([name, { label, example, choices, isLong }]) => {
        const value = options[name] ?? "";
        const onInput = (event: { currentTarget: { value: string } }) =>
          onChange({ ...options, [name]: event.currentTarget.value });
        const typed = {
          value,
          onInput,
          placeholder: example,
          autocapitalize: "off",
          spellcheck: false,
        } as const;
        return (
          <label key={name} class="field">
            <span>{label}</span>
            {choices ? (
              <select value={value} onChange={onInput}>
                {choices.map(([choice, words]) => (
                  <option key={choice} value={choice}>
                    {words}
                  </option>
                ))}
              </select>
            ) : isLong ? (
              <textarea rows={2} {...typed} />
            ) : (
              <input {...typed} />
            )}
          </label>
        );
      })}
    </div>
  );
}
