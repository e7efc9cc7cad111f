/** The WebAssembly modules. Each is fetched when it is first needed. */

import solverUrl from "../../pkg/solver_bg.wasm?url";
import studyUrl from "../../pkg/study_bg.wasm?url";

/** Makes a thing when it is first asked for, and keeps it. After a failure, the next call tries again. */
export function once<T>(make: () => Promise<T>) {
  let made: Promise<T> | undefined;
  return () =>
    (made ??= make().catch((error: unknown) => {
      made = undefined;
      throw error;
    }));
}

export const NOT_LOADED = "a part of this page could not be loaded; go online, and reload it";

export async function compile(url: string) {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(NOT_LOADED);
  // Not every static host names the type that streaming compilation demands.
  return WebAssembly.compile(await response.arrayBuffer());
}

/** These two are compiled once, and handed to every worker. */
export const solverModule = once(() => compile(solverUrl));
export const studyModule = once(() => compile(studyUrl));
