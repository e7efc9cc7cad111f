/** The ways to get a puzzle in: four buttons, and a paste or a drop anywhere on the page. */

import { useEffect, useState } from "preact/hooks";
import { check } from "../engine/library";
import type { Session } from "../session/session";
import { useForms } from "./loading";
import { lossWords, lostSettings } from "./settings";

const NAMES = { board: "New board", dials: "Dials", screenshot: "Screenshot", paste: "Paste" };

type Open = { name: keyof typeof NAMES; input?: string | File };

export function Sources({ session }: { session: Session }) {
  const [open, setOpen] = useState<Open>();
  const forms = useForms(open, session);
  const onClose = () => setOpen(undefined);
  const current = session.game.puzzle;

  function take(draft: object, notes: string[] = [], isBlank = false) {
    session.change(draft, {
      notes,
      show: isBlank ? { view: "solve", brush: "state" } : { view: session.view, brush: undefined },
    });
    onClose();
    scrollTo(0, 0);
  }
  function onBlank(draft: object) {
    const lost = lostSettings(current, check(draft)).filter(({ topics }) => !topics.includes("states"));
    take(draft, lost.length ? [lossWords(lost)] : [], true);
  }
  const starts = { onExample: take, onBlank, onClose };

  useEffect(() => {
    function receive(event: ClipboardEvent | DragEvent) {
      const data = "clipboardData" in event ? event.clipboardData : event.dataTransfer;
      const isTyping =
        event.target instanceof Element &&
        event.target.matches("input:not([type=checkbox], [type=range]), textarea");
      if (event.defaultPrevented || (isTyping && !data?.files.length)) return;
      // Left to the browser, a dropped file would take the page's place.
      event.preventDefault();
      const input = data?.files[0] ?? data?.getData("text/plain");
      if (input && !document.querySelector("dialog[open]")) setOpen({ name: "paste", input });
    }
    const control = new AbortController();
    addEventListener("paste", receive, control);
    addEventListener("drop", receive, control);
    addEventListener("dragover", (event) => event.preventDefault(), control);
    return () => control.abort();
  }, []);

  return (
    <>
      <div class="sources" role="group" aria-label="Enter your puzzle">
        {(Object.keys(NAMES) as Open["name"][]).map((name) => (
          <button key={name} aria-haspopup="dialog" onClick={() => setOpen({ name })}>
            {NAMES[name]}
          </button>
        ))}
      </div>
      {forms && open?.name === "board" && <forms.BoardDialog current={current} {...starts} />}
      {forms && open?.name === "dials" && <forms.DialsDialog {...starts} />}
      {forms && open?.name === "screenshot" && (
        <forms.ScreenshotDialog
          current={current}
          file={open.input as File | undefined}
          onPuzzle={take}
          onClose={onClose}
        />
      )}
      {forms && open?.name === "paste" && (
        <forms.PasteDialog
          current={current}
          input={open.input}
          onPuzzle={take}
          onPicture={(input) => setOpen({ name: "screenshot", input })}
          onClose={onClose}
        />
      )}
    </>
  );
}
