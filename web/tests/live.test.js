// The interactive page, used as a visitor would.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { PNG } from "pngjs";
import {
  apis,
  assertQuiet,
  differingPercent,
  porch,
  porchGlb,
  renderNatively,
  scratch,
  useBrowser,
  watchApis,
} from "./page_support.js";

// With these, and the adapter passed off as hardware, WebGPU draws to its canvas as it does on a GPU.
const open = useBrowser(["--enable-features=Vulkan", "--use-vulkan=swiftshader"]);
function asHardware() {
  Object.defineProperty(GPUAdapterInfo.prototype, "isFallbackAdapter", { value: false });
}

/** Lets a test choose quick settings before the first frame. */
function withFramesHeld() {
  const original = window.requestAnimationFrame;
  const released = new Promise((resolve) => (window.releaseFrames = resolve));
  window.requestAnimationFrame = (callback) => released.then(() => original(callback));
}

function withoutWebGpu() {
  delete Navigator.prototype.gpu;
}

function withoutAdapter() {
  navigator.gpu.requestAdapter = async () => null;
}

writeFileSync(join(scratch, "porch.glb"), porchGlb());
const size = { width: 240, height: 180 };

async function drop(page, name, bytes) {
  await page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...bytes]],
  );
}

/** The picture on the screen, without what lies over it, once it has been redrawn and is finished. */
async function pictureAfter(page, action) {
  await page.evaluate(() => (document.body.dataset.phase = "unchanged"));
  await action();
  await page.waitForSelector('body[data-phase="still"]');
  const style = "main > :not(#picture) { visibility: hidden }";
  return PNG.sync.read(await page.screenshot({ clip: { x: 0, y: 0, ...size }, style }));
}

async function openSmall(path, ...preparations) {
  const visit = await open(path, withFramesHeld, ...preparations);
  // So narrow a window has the picture in its upper three fifths.
  await visit.page.setViewportSize({ width: size.width, height: (size.height * 5) / 3 });
  return visit;
}

async function setOption(page, option, value) {
  await page.fill(`[name="${option}"]`, value);
  await page.press(`[name="${option}"]`, "Tab");
}

const assertSame = (first, second) => assert.ok(differingPercent(first, second, 16) < 1);
const assertChanged = (first, second) => assert.ok(differingPercent(first, second, 16) > 1);

for (const api of apis) {
  describe(api, () => {
    let visit, page, last;
    const change = async (action) => {
      const next = await pictureAfter(page, action);
      assertChanged(next, last);
      last = next;
    };
    before(async () => {
      visit = await openSmall(api === "webgpu" ? "/" : "/?api=webgl2", watchApis, asHardware);
      page = visit.page;
    });
    afterEach(() => assertQuiet(visit));
    after(() => page.close());

    test("starts on the demo, as the native program draws it, and reads nothing back", async () => {
      await setOption(page, "--samples", "1");
      await setOption(page, "--resolution", "256");
      last = await pictureAfter(page, () => page.evaluate(() => window.releaseFrames()));
      assertSame(last, await renderNatively("demo", "--size 240x180 --samples 1 --resolution 256"));
      assert.equal(await page.inputValue("#api"), api);
      assert.deepEqual(await page.evaluate(() => window.reads), []);
    });

    test("moves in time", () => change(() => page.fill("#time", "3")));

    test("takes a dropped file, whose name stays text", async () => {
      await change(() => drop(page, "<img src=x>.glb", porchGlb()));
      assertSame(last, await renderNatively("/scratch/porch.glb", "--size 240x180 --samples 1 --resolution 256"));
      assert.equal(await page.textContent("#scene option:checked"), "<img src=x>.glb");
    });

    test("says what is wrong with a file or a setting, and keeps its picture", async () => {
      assertSame(last, await pictureAfter(page, () => drop(page, "<b>cut.glb", porchGlb().subarray(0, 100))));
      assert.match(await page.textContent("#message"), /^<b>cut.glb: the file is truncated/);
      assertSame(last, await pictureAfter(page, () => setOption(page, "--cascades", "99")));
      assert.match(await page.textContent("#message"), /--cascades is "99"/);
      assert.equal(await page.inputValue('[name="--cascades"]'), "4");
      assert.ok(await page.isDisabled('[name="--filter"] [value="exact"]'));
      assert.match(await page.textContent("#settings"), /the exact filter is not available on Web/);
      await page.click("#dismiss");
    });

    test("takes a chosen .gltf with its buffer", async () => {
      const { text, buffer } = porch("data/porch.bin");
      const files = [
        ["porch.bin", buffer],
        ["porch.gltf", Buffer.from(text)],
      ];
      const chosen = files.map(([name, buffer]) => ({ name, buffer, mimeType: "application/octet-stream" }));
      assertSame(last, await pictureAfter(page, () => page.setInputFiles("#file", chosen)));
      assert.equal(await page.inputValue("#scene"), "porch.gltf");
    });

    test("orbits, pans, zooms, pinches, turns the sun and shows the mask", async () => {
      for (const button of ["left", "right"]) {
        await change(async () => {
          await page.mouse.move(100, 100);
          await page.mouse.down({ button });
          await page.mouse.move(120, 115);
          await page.mouse.up({ button });
        });
      }
      await change(() => page.mouse.wheel(0, -200));
      const session = await page.context().newCDPSession(page);
      const touch = (type, ...xs) =>
        session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x) => ({ x, y: 90 })) });
      await change(async () => {
        await touch("touchStart", 100, 140);
        await touch("touchMove", 85, 155);
        await touch("touchEnd");
      });
      await change(() => page.fill("#elevation", "25"));
      await change(() => page.selectOption('[name="--show"]', "mask"));
    });

    test("draws nothing while nothing changes", async () => {
      const asked = await page.evaluate(async () => {
        const original = window.requestAnimationFrame;
        let count = 0;
        window.requestAnimationFrame = (callback) => (++count, original(callback));
        await new Promise((resolve) => setTimeout(resolve, 300));
        return count;
      });
      assert.equal(asked, 0);
    });

    test("reports a loss, and comes back with the same picture", async () => {
      assertSame(last, await pictureAfter(page, () => page.evaluate(() => window.loseAll())));
      assert.match(await page.textContent("#message"), /was lost/);
      assertQuiet(visit, /CONTEXT_LOST_WEBGL/);
    });

    test("keeps the picture on the other API", async () => {
      const other = apis.find((candidate) => candidate !== api);
      assertSame(last, await pictureAfter(page, () => page.selectOption("#api", other)));
      assert.match(await page.textContent("#status"), new RegExp(`^${other}`, "i"));
      assert.deepEqual(await page.evaluate(() => window.reads), []);
    });
  });
}

for (const [expected, ...preparations] of [
  ["WebGPU in software"],
  ["WebGL2", withoutWebGpu],
  ["WebGL2", withoutAdapter],
]) {
  test(`draws on ${[expected, ...preparations.map(({ name }) => name)].join(" ")}`, async () => {
    const visit = await openSmall("/", ...preparations);
    const { page } = visit;
    await setOption(page, "--resolution", "256");
    await page.selectOption('[name="--show"]', "mask");
    await drop(page, "porch.glb", porchGlb());
    const picture = await pictureAfter(page, () => page.evaluate(() => window.releaseFrames()));
    assertSame(picture, await renderNatively("/scratch/porch.glb", "--size 240x180 --show mask --resolution 256"));
    assert.ok((await page.textContent("#status")).startsWith(expected));
    assertQuiet(visit);
    await page.close();
  });
}
