// A headless Chromium on SwiftShader, and a server of local folders for it.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { chromium, type Browser as Driver, type Page } from "playwright-core";
import sirv from "sirv";

export interface Visit {
  page: Page;
  /** Console errors and warnings, which is where both APIs report misuse, and uncaught exceptions. */
  complaints: string[];
}

export interface Browser {
  /** `prepare` is a script that runs before the page's own. */
  open(path: string, prepare?: string): Promise<Visit>;
  close(): Promise<void>;
}

const flags = [
  "--use-gl=angle",
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--disable-gpu-watchdog",
];

/** `folders` maps the start of a path, such as "/" or "/data/", to the folder that serves it. The longest wins. */
async function serve(folders: Record<string, string>) {
  const mounts = Object.entries(folders)
    .sort(([a], [b]) => b.length - a.length)
    .map(([prefix, folder]) => ({ prefix, serve: sirv(folder, { dev: true }) }));
  const server = createServer((request, response) => {
    const url = request.url ?? "/";
    const mount = mounts.find(({ prefix }) => url.startsWith(prefix));
    if (!mount || url === "/favicon.ico") return void response.writeHead(mount ? 204 : 404).end();
    request.url = url.slice(mount.prefix.length - 1);
    mount.serve(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => server.close() };
}

export const pathOf = (program: string): string => execFileSync("which", [program], { encoding: "utf8" }).trim();

export async function launch(folders: Record<string, string>, moreFlags: string[] = []): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? pathOf("chromium");
  const browser = await chromium.launch({ executablePath, args: [...flags, ...moreFlags] });
  return withServer(browser, folders, (page, script) => page.addInitScript(script));
}

/** Also takes Puppeteer's browsers, whose pages have another call to run a script before their own. */
export async function withServer(
  browser: Driver,
  folders: Record<string, string>,
  addScript: (page: Page, script: string) => Promise<unknown>,
): Promise<Browser> {
  const server = await serve(folders);
  return {
    async open(path, prepare) {
      const page = await browser.newPage();
      const complaints: string[] = [];
      page.on("console", (message) => {
        if (["error", "warning", "warn"].includes(message.type())) complaints.push(message.text());
      });
      page.on("pageerror", (error) => complaints.push(String(error)));
      if (prepare) await addScript(page, prepare);
      await page.goto(server.origin + path);
      return { page, complaints };
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
