/** Takes a puzzle as text or as a file: in a dialog, or pasted anywhere on the page. */

import { useEffect, useRef, useState } from "preact/hooks";
import { read, remediesOf } from "../engine/reader";
import { messageOf, sentence } from "../model/words";
import type { Session } from "../session";
import { RULES } from "./Settings";

/** A little more than the library reads, so that it is the library that refuses a larger file. */
const FILE_BYTES = 3 << 20;
const EXAMPLE = "11010\n10111\n\nor\nstart Owl=1\nLever -> Owl Fox";

/** Name, label and example. Each label holds the word by which errors name its option. */
const OPTIONS = [
  ["states", "States", "2"],
  ["rule", "Rule for a press", "cross"],
  ["symbols", "Symbols, off first", "OX"],
  ["hole", "Hole mark", "_"],
  ["empty", "Empty cells' state", "0 or hole"],
  ["size", "Size", "5x6"],
  ["from", "Form", "grid"],
];

export function Paste({ session }: { session: Session }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const form = useRef<HTMLFormElement>(null);
  const [text, setText] = useState("");
  const [error, setError] = useState<{ text: string; namesOption: boolean }>();

  async function load(input: string | Uint8Array, options = {}) {
    try {
      const { puzzle, notes } = await read(input, options);
      session.change(puzzle, { notes });
      dialog.current!.close();
    } catch (error) {
      setError({ text: sentence(messageOf(error)), namesOption: remediesOf(error).length > 0 });
      if (!dialog.current!.open) dialog.current!.showModal();
    }
  }
  const options = () => Object.fromEntries(new FormData(form.current!));

  async function open(input: HTMLInputElement) {
    const bytes = await input.files?.[0]?.slice(0, FILE_BYTES).arrayBuffer();
    input.value = "";
    if (bytes) await load(new Uint8Array(bytes), options());
  }

  useEffect(() => {
    const onPaste = ({ target, clipboardData }: ClipboardEvent) => {
      const pasted = clipboardData?.getData("text");
      if (!pasted || (target instanceof Element && target.closest("input, dialog"))) return;
      setText(pasted);
      void load(pasted);
    };
    document.addEventListener("paste", onPaste);
    return () => document.removeEventListener("paste", onPaste);
  });

  return (
    <>
      <button onClick={() => dialog.current!.showModal()}>Paste</button>
      <dialog ref={dialog} aria-labelledby="paste-title" onClose={() => setError(undefined)}>
        <form
          ref={form}
          onSubmit={(event) => {
            event.preventDefault();
            void load(text, options());
          }}
        >
          <h2 id="paste-title">Paste a puzzle</h2>
          <label class="field">
            <span>A grid, a wiring, JSON, a PBM picture or a Flip ID</span>
            <textarea
              rows={6}
              placeholder={EXAMPLE}
              spellcheck={false}
              value={text}
              onInput={(event) => setText(event.currentTarget.value)}
            />
          </label>
          {error && (
            <p class="problem" role="alert">
              {error.text}
            </p>
          )}
          <label class="field">
            <span>Or open a file</span>
            <input type="file" onChange={(event) => void open(event.currentTarget)} />
          </label>
          <details open={error?.namesOption || undefined}>
            <summary>How to read it</summary>
            <div class="fields">
              {OPTIONS.map(([name, label, example]) => (
                <label key={name} class="field">
                  <span>{label}</span>
                  <input name={name} placeholder={example} list={`${name}-choices`} autocapitalize="off" />
                </label>
              ))}
              <datalist id="rule-choices">
                {RULES.map(([rule]) => (
                  <option key={rule} value={rule} />
                ))}
              </datalist>
              <label class="field">
                <span>Target pattern to reach</span>
                <textarea name="target" rows={2} />
              </label>
              <label class="field">
                <span>Matrix of steps</span>
                <textarea name="matrix" rows={2} />
              </label>
              <label class="field wide">
                <span>The buttons of that matrix are its</span>
                <select name="buttons">
                  <option>rows</option>
                  <option>columns</option>
                </select>
              </label>
            </div>
          </details>
          <div class="row choices">
            <button type="button" onClick={() => dialog.current!.close()}>
              Cancel
            </button>
            <button class="primary">Load</button>
          </div>
        </form>
      </dialog>
    </>
  );
}
