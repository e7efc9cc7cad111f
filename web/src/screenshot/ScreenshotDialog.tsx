/** Takes a board from a picture, in three steps: get the picture, place the board if need be, and check it. */

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Modal } from "../parts/Modal";
import type { Puzzle } from "../model/types";
import { messageOf, sentence } from "../model/words";
import { Check } from "./Check";
import { firstDraft, puzzleOf, type Draft } from "./draft";
import { canReadPixels, openPicture, type Picture } from "./picture";
import { Place } from "./Place";
import { Sources } from "./Sources";
import "./screenshot.css";

const HIDDEN_PIXELS =
  "This browser hides a picture’s pixels from pages, against fingerprinting. Let this page read canvas data " +
  "(in Firefox, by the picture icon in the address bar) and try again, or enter the board by hand.";

/** The dialog ends by calling one of its two functions. */
interface Props {
  /** The puzzle that is to be replaced, whose rule, edges and goal the board keeps. */
  current: Puzzle;
  /** What was pasted or dropped on the page. */
  file?: Blob;
  onPuzzle: (puzzle: Puzzle) => void;
  onClose: () => void;
}

type Step =
  | { name: "get"; problem?: string; retry?: Blob }
  | { name: "open" }
  | { name: "place" | "check"; picture: Picture; draft: Draft };

export function ScreenshotDialog({ current, file, onPuzzle, onClose }: Props) {
  const [step, setStep] = useState<Step>(file ? { name: "open" } : { name: "get" });
  /** The picture that is still wanted. */
  const latest = useRef<symbol>(undefined);
  const body = useRef<HTMLDivElement>(null);

  async function take(file: Blob) {
    const turn = (latest.current = Symbol());
    // Firefox asks for its user's permission only if this comes straight after a tap.
    if (!canReadPixels()) return setStep({ name: "get", problem: HIDDEN_PIXELS, retry: file });
    setStep({ name: "open" });
    try {
      const picture = await openPicture(file);
      if (turn !== latest.current) return picture.reader.free();
      const draft = firstDraft(picture, current);
      const isPlaced = draft.placedBy === "library" && draft.read.groups <= draft.colors.length;
      setStep({ name: isPlaced ? "check" : "place", picture, draft });
    } catch (error) {
      if (turn === latest.current) setStep({ name: "get", problem: sentence(messageOf(error)) });
    }
  }

  useEffect(() => {
    if (file) void take(file);
    return () => (latest.current = undefined);
    // eslint-disable-next-line hooks/exhaustive-deps -- a file is taken once, not at each render
  }, [file]);

  useFiles((file) => void take(file));

  const picture = "picture" in step ? step.picture : undefined;
  useEffect(() => () => picture?.reader.free(), [picture]);

  // The control that led to this step is gone. The step takes the focus, so that it is read from its start.
  useEffect(() => body.current!.focus(), [step.name]);

  const { title, content, back, next } = parts();
  function parts() {
    if (!("picture" in step)) {
      const { problem, retry } = step.name === "get" ? step : {};
      const content =
        step.name === "open" ? (
          <p role="status">Looking for the board…</p>
        ) : (
          <>
            {problem && (
              <p role="alert" class="problem">
                {problem}
              </p>
            )}
            <Sources
              onFile={(file) => void take(file)}
              onProblem={(problem) => setStep({ name: "get", problem })}
            />
          </>
        );
      return {
        title: "Read a screenshot",
        content,
        next: retry && action("Try again", () => void take(retry)),
      };
    }
    const shared = { ...step, onChange: (draft: Draft) => setStep({ ...step, draft }) };
    if (step.name === "place") {
      return {
        title: "Place the board",
        content: <Place {...shared} />,
        back: action("Start over", () => setStep({ name: "get" })),
        next: action("Next", () =>
          setStep((step) => ("picture" in step ? { ...step, name: "check" } : step)),
        ),
      };
    }
    const puzzle = puzzleOf(step.draft, current);
    return {
      title: "Check the board",
      content: <Check {...shared} {...{ puzzle, current }} />,
      back: action("Adjust", () => setStep({ ...step, name: "place" })),
      next: action("Use it", () => onPuzzle(puzzle)),
    };
  }

  const actions = (
    <>
      {back && <button type="button" class="aside" {...back} />}
      <button type="button" onClick={onClose}>
        Cancel
      </button>
      {next && <button type="button" class="primary" {...next} />}
    </>
  );
  // Enter in a number's field sets that number, and goes no further.
  return (
    <Modal title={title} actions={actions} onSubmit={() => undefined} onClose={onClose}>
      <div ref={body} class="shot" role="group" aria-label={title} tabIndex={-1}>
        {content}
      </div>
    </Modal>
  );
}

const action = (children: string, onClick: () => void) => ({ children, onClick });

/** Takes the files that are pasted or dropped anywhere, before the page behind the dialog sees them. */
function useFiles(onFile: (file: File) => void) {
  useLayoutEffect(() => {
    function take(event: Event, data: DataTransfer | null) {
      event.stopPropagation();
      if (!data?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type !== "dragover" && data.files.length) onFile(data.files[0]);
    }
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    addEventListener("paste", (event) => take(event, event.clipboardData), options);
    addEventListener("dragover", (event) => take(event, event.dataTransfer), options);
    addEventListener("drop", (event) => take(event, event.dataTransfer), options);
    return () => listening.abort();
  });
}
