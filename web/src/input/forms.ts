/** The dialogs and the editor, which are no part of the first load. `useForms` fetches them. */

export { ScreenshotDialog } from "../screenshot/ScreenshotDialog";
export { PasteDialog } from "./Paste";
export { BoardDialog, DialsDialog } from "./start";
export { WiringEditor } from "./WiringEditor";
