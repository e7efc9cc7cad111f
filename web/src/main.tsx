import { render } from "preact";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/screen.css";
import "./styles/board.css";
import "./styles/modal.css";
import { App } from "./App";
import { load } from "./engine/library";
import { keepOffline } from "./engine/offline";
import { keepFocus } from "./parts/focus";

const root = document.getElementById("app")!;
load().then(
  () => {
    root.replaceChildren();
    render(<App />, root);
    keepFocus(root);
    keepOffline();
  },
  () => {
    root.firstElementChild!.textContent =
      "The solver could not be loaded. Reload the page, or try a newer browser: it needs WebAssembly with SIMD.";
  },
);
