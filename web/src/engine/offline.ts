/** Long enough for the first answer to have the network and the processor to itself. */
const DELAY_MS = 1000;

/** Has the browser keep the whole page for use offline. Where it will not, the page works as before, online. */
export function keepOffline() {
  if (!import.meta.env.PROD || !("serviceWorker" in navigator)) return;
  setTimeout(() => void navigator.serviceWorker.register("sw.js").catch(() => undefined), DELAY_MS);
}
