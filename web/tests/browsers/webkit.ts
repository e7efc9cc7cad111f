/** WebKitGTK's MiniBrowser on a virtual display, over W3C WebDriver. It has no services that call out. */

import { expect } from "@playwright/test";
import { spawn, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { VIEWPORT, type Driver } from "./driver";

/** WebDriver's codes for keys. */
const CONTROL = "\uE009";
const ENTER = "\uE007";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function start(program: string, args: string[], options: SpawnOptions) {
  const child = spawn(program, args, options);
  await once(child, "spawn");
  return child;
}

async function startServer() {
  const [port, home] = [await freePort(), mkdtempSync(join(tmpdir(), "fliptile-webkit-"))];
  // The toolbar would otherwise keep the window wider than a phone.
  const styles = join(home, ".config/gtk-3.0");
  mkdirSync(styles, { recursive: true });
  writeFileSync(join(styles, "gtk.css"), "* { min-width: 0; padding: 0; margin: 0; }");
  const screen = await start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [display] = (await once(createInterface(screen.stdout!), "line")) as string[];
  const server = await start("WebKitWebDriver", [`--port=${port}`], {
    stdio: "ignore",
    env: {
      PATH: process.env.PATH,
      HOME: home,
      DISPLAY: `:${display}`,
      // An emulated graphics card is slow.
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
      WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1",
    },
  }).catch((error: unknown) => {
    screen.kill();
    throw error;
  });
  // The browser ends with its display.
  async function stop() {
    for (const child of [server, screen]) if (child.kill()) await once(child, "exit");
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
  return { url: `http://127.0.0.1:${port}`, stop };
}

async function request<T>(url: string, body?: object) {
  const response = await fetch(url, body && { method: "POST", body: JSON.stringify(body) });
  const { value } = (await response.json()) as { value: T };
  if (!response.ok) throw new Error(`${url}: ${JSON.stringify(value)}`);
  return value;
}

export async function webkit(): Promise<Driver> {
  const { url, stop } = await startServer();
  try {
    await expect(() => request(`${url}/status`), "WebKitWebDriver starts").toPass({ timeout: 20_000 });
    const { sessionId } = await request<{ sessionId: string }>(`${url}/session`, { capabilities: {} });
    return { ...(await drive(`${url}/session/${sessionId}`)), close: stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function drive(session: string): Promise<Omit<Driver, "close">> {
  const send = <T>(command: string, body?: object) => request<T>(`${session}/${command}`, body);
  const evaluate: Driver["evaluate"] = (run, ...args) =>
    send("execute/sync", { script: `return (${String(run)})(...arguments)`, args });
  const keys = (actions: object[]) => send("actions", { actions: [{ type: "key", id: "keys", actions }] });
  const stroke = (value: string, ...held: object[]) => [
    { type: "keyDown", value },
    ...held,
    { type: "keyUp", value },
  ];

  // The window is larger than the viewport by its toolbar.
  await expect(async () => {
    const inner = await evaluate(() => ({ width: innerWidth, height: innerHeight }));
    const outer = await send<typeof VIEWPORT>("window/rect");
    await send("window/rect", {
      width: outer.width + VIEWPORT.width - inner.width,
      height: outer.height + VIEWPORT.height - inner.height,
    });
    expect(inner).toEqual(VIEWPORT);
  }).toPass({ timeout: 20_000 });

  return {
    goto: (url) => send("url", { url }),
    reload: () => send("refresh", {}),
    evaluate,
    tap(x, y) {
      const actions = [
        { type: "pointerMove", x, y },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ];
      // WebKitGTK hands this to the page as a mouse.
      const parameters = { pointerType: "touch" };
      return send("actions", { actions: [{ type: "pointer", id: "finger", parameters, actions }] });
    },
    type: (text) => keys([...text].flatMap((key) => stroke(key === "\n" ? ENTER : key))),
    shortcut: (letter) => keys(stroke(CONTROL, ...stroke(letter))),
    async chooseFile(selector, path) {
      const element = await send<Record<string, string>>("element", {
        using: "css selector",
        value: selector,
      });
      await send(`element/${Object.values(element)[0]}/value`, { text: path });
    },
    screenshot: async () => Buffer.from(await send<string>("screenshot"), "base64"),
  };
}
