// The browser under test: Chromium, or with SUNFIT_BROWSER=firefox a Firefox on Mesa's CPU drivers, which needs a
// display. That one has another WGSL compiler, and no clip control.
import puppeteer from "puppeteer-core";
import { launch as launchChromium, pathOf, withServer } from "../browser.ts";

export const inFirefox = process.env.SUNFIT_BROWSER === "firefox";

export const launch = inFirefox ? launchFirefox : launchChromium;

const extraPrefsFirefox = {
  "webgl.force-enabled": true,
  "dom.webgpu.enabled": true,
  "gfx.webgpu.ignore-blocklist": true,
};

async function launchFirefox(folders) {
  const executablePath = process.env.FIREFOX ?? pathOf("firefox-esr");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox, protocolTimeout: 0 });
  return withServer(browser, folders, (page, script) => page.evaluateOnNewDocument(script));
}
