/** A stock Firefox, over WebDriver BiDi. Playwright drives only a build of its own. */

import { execSync } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { launch, TimeoutError, type ElementHandle } from "puppeteer-core";
import { VIEWPORT, type Driver } from "./driver";

/** scripts/install-tools looks for the same names. */
const executable = () =>
  process.env.FIREFOX ||
  execSync("command -v firefox-esr || command -v firefox", { encoding: "utf8" }).trim();

export async function firefox(preferences: Record<string, unknown> = {}): Promise<Driver> {
  // Firefox sends all but loopback to this proxy, so none of its own services is reached.
  const proxy = createServer((socket) => socket.destroy()).unref();
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const { address, port } = proxy.address() as AddressInfo;
  const browser = await launch({
    browser: "firefox",
    executablePath: executable(),
    defaultViewport: VIEWPORT,
    extraPrefsFirefox: {
      "network.proxy.type": 1,
      "network.proxy.http": address,
      "network.proxy.http_port": port,
      "network.proxy.ssl": address,
      "network.proxy.ssl_port": port,
      "network.proxy.allow_bypass": false,
      "network.proxy.failover_direct": false,
      "network.dns.disabled": true,
      "network.trr.mode": 5,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      // As on a phone: touch events, a coarse pointer, and scrollbars that take no room.
      "dom.w3c_touch_events.enabled": 1,
      "ui.primaryPointerCapabilities": 1,
      "ui.allPointerCapabilities": 1,
      "ui.useOverlayScrollbars": 1,
      ...preferences,
    },
  });
  const page = await browser.newPage();
  return {
    async goto(url) {
      try {
        await page.goto(url);
      } catch (error) {
        // Now and then Puppeteer misses the end of a navigation, so the page itself has the last word.
        const hasLoaded = (path: string) => document.readyState === "complete" && location.pathname === path;
        if (!(error instanceof TimeoutError && (await page.evaluate(hasLoaded, new URL(url).pathname))))
          throw error;
      }
    },
    reload: () => page.reload(),
    evaluate: (run, ...args) =>
      page.evaluate(`(${String(run)})(...${JSON.stringify(args)})`) as Promise<never>,
    tap: (x, y) => page.touchscreen.tap(x, y),
    type: (text) => page.keyboard.type(text),
    async shortcut(letter) {
      await page.keyboard.down("Control");
      await page.keyboard.press(letter);
      await page.keyboard.up("Control");
    },
    chooseFile: async (selector, path) =>
      ((await page.$(selector)) as ElementHandle<HTMLInputElement>).uploadFile(path),
    screenshot: async () => Buffer.from(await page.screenshot({ captureBeyondViewport: false })),
    close: () => browser.close().finally(() => proxy.close()),
  };
}
