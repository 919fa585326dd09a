// WebGL2 has its own way to the plan, the bounds and the draws. Over many frames it must still agree with WebGPU, which
// runs Vulkan's.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "../browser.ts";
import { installed } from "./package/installed.js";

const browser = await launch({ "/": join(import.meta.dirname, "package"), "/node_modules/sunfit/": installed });
after(() => browser.close());
const { page, complaints } = await browser.open("/index.html");

const frames = 24;
// So coarse that another fit gives plainly another mask.
const coarse = { cascadeCount: 3, resolution: 64, filter: "pcf1" };

/** `from` is the first frame that also gets `more`. */
async function walk(api, settings, more = {}, from = 0) {
  const masks = await page.evaluate(
    async ([api, settings, frames, more, from]) => {
      const { walk } = await import("./walk.js");
      const host = ((window.started ??= {})[api] ??= await new window.hosts[api]().start());
      return walk(host, settings, frames, (step) => (step >= from ? more : {}));
    },
    [api, settings, frames, more, from],
  );
  assert.deepEqual(
    complaints.splice(0).filter((text) => !/GPU stall|READ-usage/.test(text)),
    [],
  );
  return masks;
}

/** The share of pixels that differ plainly, in the frame where it is greatest. */
function worstDifference(first, second) {
  const shares = first.map(
    (mask, step) => mask.filter((value, i) => Math.abs(value - second[step][i]) > 16).length / mask.length,
  );
  return Math.max(...shares);
}

async function assertAgree(settings, ...rest) {
  const masks = await walk("webgl2", settings, ...rest);
  const difference = worstDifference(masks, await walk("webgpu", settings, ...rest));
  assert.ok(difference <= 0.002, `${100 * difference}% of a frame's pixels differ`);
  return masks;
}

test("held and fresh plans agree as the camera moves and cuts, and casters come and go", async () => {
  const masks = await assertAgree(coarse);
  assert.ok(worstDifference(masks, await walk("webgl2", coarse, { forgetHistory: true })) > 0.05);
});

test("the CPU's culling changes no mask", async () => {
  assert.deepEqual(await walk("webgl2", coarse), await walk("webgl2", { ...coarse, disableCulling: true }));
});

test("spheres agree", () => assertAgree({ ...coarse, fit: "sphere" }));

test("covered distances agree", () => assertAgree(coarse, { coverDistances: [0, 30] }));

for (const layout of ["array", "atlas"]) {
  test(`a frozen cascade keeps its contents in an ${layout}`, async () => {
    const settings = { ...coarse, layout, disableCulling: true };
    const masks = await assertAgree(settings, { frozenCascades: 1 }, 4);
    assert.ok(worstDifference(masks, await walk("webgl2", settings)) > 0.05);
  });
}

test("a frame on WebGL2 makes no call that waits for the GPU's process", async () => {
  const calls = await page.evaluate(async () => {
    const host = await new window.hosts.webgl2().start();
    host.add();
    host.frame();
    const { gl } = host;
    const calls = new Set();
    for (const name in gl) {
      const call = gl[name];
      if (typeof call !== "function") continue;
      gl[name] = (...given) => {
        const isBinding = name === "getParameter" && given[0] === gl.FRAMEBUFFER_BINDING;
        if (!isBinding) calls.add(name);
        return call.apply(gl, given);
      };
    }
    host.frame();
    return [...calls];
  });
  assert.ok(calls.includes("framebufferTextureLayer"));
  assert.deepEqual(
    calls.filter((name) => /^(get|is(?!ContextLost)|check|read|finish|clientWait)/.test(name)),
    [],
  );
});
