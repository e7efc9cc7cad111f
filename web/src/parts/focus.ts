/** Where the focused element is taken off the page, moves the focus to the nearest part around it. */
export function keepFocus(root: HTMLElement) {
  let path: Element[] = [];
  root.addEventListener("focusin", (event) => {
    path = event.composedPath().filter((target) => target instanceof Element);
  });
  new MutationObserver(() => {
    if (document.activeElement !== document.body || !path.length || path[0].isConnected) return;
    const part = path.find((element) => element.isConnected)?.closest<HTMLElement>("dialog, [tabindex]");
    part?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}
