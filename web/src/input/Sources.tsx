/** The ways to get a puzzle in: four buttons, and a paste or a drop anywhere on the page. */

import { useEffect, useState } from "preact/hooks";
import { ScreenshotDialog } from "../screenshot/ScreenshotDialog";
import type { Session } from "../session/session";
import { PasteDialog } from "./Paste";
import { BoardDialog, DialsDialog } from "./start";

const NAMES = { board: "New board", dials: "Dials", screenshot: "Screenshot", paste: "Paste" };

type Open = { name: keyof typeof NAMES; input?: string | File };

export function Sources({ session }: { session: Session }) {
  const [open, setOpen] = useState<Open>();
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
  const starts = { onExample: take, onBlank: (draft: object) => take(draft, [], true), onClose };

  useEffect(() => {
    function receive(event: ClipboardEvent | DragEvent) {
      const data = "clipboardData" in event ? event.clipboardData : event.dataTransfer;
      const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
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
      {open?.name === "board" && <BoardDialog current={current} {...starts} />}
      {open?.name === "dials" && <DialsDialog {...starts} />}
      {open?.name === "screenshot" && (
        <ScreenshotDialog
          current={current}
          file={open.input as File | undefined}
          onPuzzle={take}
          onClose={onClose}
        />
      )}
      {open?.name === "paste" && (
        <PasteDialog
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
