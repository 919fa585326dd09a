// The browser under test: Chromium, or with SUNFIT_BROWSER=firefox a Firefox on Mesa's CPU drivers, which needs a
// display. That one has another WGSL compiler, and no clip control.
import puppeteer from "puppeteer-core";
import { launch as launchChromium, pathOf, serve } from "../browser.ts";

export const inFirefox = process.env.SUNFIT_BROWSER === "firefox";

export const launch = inFirefox ? launchFirefox : launchChromium;

const extraPrefsFirefox = {
  "webgl.force-enabled": true,
  "dom.webgpu.enabled": true,
  "gfx.webgpu.ignore-blocklist": true,
};

async function launchFirefox(folders) {
  const server = await serve(folders);
  const executablePath = process.env.FIREFOX ?? pathOf("firefox-esr");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox, protocolTimeout: 0 });
  return {
    async open(path, prepare) {
      const page = await browser.newPage();
      const complaints = [];
      page.on("console", (message) => ["error", "warn"].includes(message.type()) && complaints.push(message.text()));
      page.on("pageerror", (error) => complaints.push(String(error)));
      if (prepare) await page.evaluateOnNewDocument(prepare);
      await page.goto(server.origin + path);
      return { page, complaints };
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
