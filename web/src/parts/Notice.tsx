import { useState } from "preact/hooks";
import type { Session } from "../session/session";

/** About what two lines of a phone hold. More would cover the board, and so waits to be asked for. */
const SHORT_CHARACTERS = 72;

/** What the page has to say about the last thing that was done. */
export function Notice({ session: { notice, dismiss } }: { session: Session }) {
  const [opened, setOpened] = useState<string>();
  const isCut = !!notice && notice.text.length > SHORT_CHARACTERS && opened !== notice.text;
  return (
    <div class="notices" role="alert">
      {notice && (
        <div class={notice.isError ? "notice error" : "notice"}>
          <p class={isCut ? "cut" : undefined}>{notice.text}</p>
          {isCut && <button onClick={() => setOpened(notice.text)}>More</button>}
          {notice.action && <button onClick={notice.action.run}>{notice.action.label}</button>}
          <button class="quiet" aria-label="Dismiss" onClick={dismiss}>
            ×
          </button>
        </div>
      )}
    </div>
  );
}
