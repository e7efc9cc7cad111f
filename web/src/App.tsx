import { useState } from "preact/hooks";
import { PasteDialog } from "./input/Paste";
import { VIEWS, writeLink } from "./model/link";
import { PRESETS } from "./model/presets";
import { capital } from "./model/words";
import { useSession } from "./session";
import { Learn } from "./views/Learn";
import { Play } from "./views/Play";
import { Solve } from "./views/Solve";

export function App() {
  const session = useSession();
  const { view, notice } = session;
  const [isPasting, setPasting] = useState(false);
  const View = { solve: Solve, play: Play, learn: Learn }[view];

  async function copyLink() {
    try {
      await navigator.clipboard.writeText(new URL(writeLink(session), location.href).href);
      session.tell({ isError: false, lines: ["Link copied. It holds the whole puzzle."] });
    } catch {
      session.tell({
        isError: false,
        lines: ["Copy the link from the address bar. It holds the whole puzzle."],
      });
    }
  }

  return (
    <>
      <header>
        <h1>
          <img src="icon.svg" alt="" width={28} height={28} />
          fliptile
        </h1>
        <nav class="segments" aria-label="Views">
          {VIEWS.map((name) => (
            <button key={name} aria-pressed={name === view} onClick={() => session.set({ view: name })}>
              {capital(name)}
            </button>
          ))}
        </nav>
        <div class="row">
          <button onClick={() => setPasting(true)}>Paste</button>
          <button onClick={() => void copyLink()}>Copy link</button>
        </div>
      </header>
      {isPasting && (
        <PasteDialog
          current={session.puzzle}
          onPuzzle={(puzzle, notes) => {
            session.change(puzzle, { notes });
            setPasting(false);
          }}
          onPicture={() => setPasting(false)}
          onClose={() => setPasting(false)}
        />
      )}
      <main>
        <div class="presets" role="group" aria-label="Presets">
          {Object.entries(PRESETS).map(([name, puzzle]) => (
            <button key={name} onClick={() => session.change(puzzle)}>
              {name}
            </button>
          ))}
        </div>
        <View session={session} />
        <div role="alert">
          {notice && (
            <div class={notice.isError ? "notice error" : "notice"}>
              <div>
                {notice.lines.map((line) => (
                  <p key={line}>{line}</p>
                ))}
              </div>
              <button onClick={() => session.tell()}>Dismiss</button>
            </div>
          )}
        </div>
      </main>
      <footer>
        The exact solver for Lights Out and every toggle puzzle like it. It all runs on your device.
      </footer>
    </>
  );
}
