// What sunfitRender takes, refuses and survives.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import {
  apis,
  assertQuiet,
  differingPercent,
  inBackground,
  porch,
  porchGlb,
  renderNatively,
  renderOnPage,
  scratch,
  useBrowser,
  watchApis,
} from "./page_support.js";

const open = useBrowser();
const { text, buffer } = porch("../floor%20+%20roof.bin");
mkdirSync(join(scratch, "deep"));
writeFileSync(join(scratch, "deep/porch.gltf"), text);
writeFileSync(join(scratch, "floor + roof.bin"), buffer);
writeFileSync(join(scratch, "lonely.gltf"), porch("absent.bin").text);
writeFileSync(join(scratch, "porch.glb"), porchGlb());
writeFileSync(join(scratch, "cut.glb"), porchGlb().subarray(0, 100));
// Its length in bytes overflows WebAssembly's 32 bits, to that of one vertex.
const endless = JSON.parse(porch("floor%20+%20roof.bin").text);
endless.accessors[0].count = 2 ** 25 + 1;
endless.bufferViews[0].byteStride = 128;
writeFileSync(join(scratch, "endless.gltf"), JSON.stringify(endless));
const view = { name: "high", eye: [3, 3, 5], target: [0, 0, 0], fov: 50, sun: [1, 2, -1] };
writeFileSync(join(scratch, "views.json"), JSON.stringify({ views: [{ ...view, name: "low", eye: [0, 1, 5] }, view] }));

const glb = "/scratch/porch.glb";
// The width is no multiple of WebGPU's row alignment.
const mask = "--size 99x61 --resolution 128 --show mask";
const options = `${mask} --views /scratch/views.json --view high`;

async function assertPorch(picture) {
  assert.ok(differingPercent(await picture, await renderNatively(glb, options), 8) <= 0.2);
}

let visit;
before(async () => (visit = await open("/", inBackground, watchApis)));

test("calls may overlap and alternate between the APIs, and a failure spoils no other", async () => {
  const failure = assert.rejects(renderOnPage(visit, "webgpu", glb, "--cascades 99"));
  await Promise.all([failure, ...[...apis, ...apis].map((api) => assertPorch(renderOnPage(visit, api, glb, options)))]);
  await assert.rejects(renderOnPage(visit, "vulkan", glb, ""), /api is "vulkan", but must be webgl2\|webgpu/);
  assertQuiet(visit);
});

for (const api of apis) {
  describe(api, () => {
    test("takes a .gltf with its files, and blob: and data: URLs", async () => {
      const dataUrl = `data:model/gltf-binary;base64,${porchGlb().toString("base64")}`;
      const blobUrl = await visit.page.evaluate(
        async (url) => URL.createObjectURL(await (await fetch(url)).blob()),
        glb,
      );
      for (const url of ["scratch/deep/porch.gltf?fresh", dataUrl, blobUrl])
        await assertPorch(renderOnPage(visit, api, url, options));
      assertQuiet(visit);
    });

    test("refuses by name, in one line, and goes on working", async () => {
      const title = api === "webgpu" ? "WebGPU" : "WebGL2";
      for (const [scene, given, cause] of [
        [glb, "--filter exact", `the exact filter is not available on ${title}`],
        [glb, "--raster compute", `the compute rasteriser is not available on ${title}`],
        [glb, "--stats s.json", "--stats is not available on a page"],
        [glb, "-o out.png", "--output is not available on a page"],
        [glb, "--device any", "--device is not available on a page"],
        [glb, "--validate", "--validate is not available on a page"],
        [glb, "--views /scratch/views.json", "--views needs --view NAME"],
        [glb, "--views /scratch/views.json --view other", "the views are: low, high"],
        [glb, "--size 0x1", '--size is "0x1"'],
        [glb, "--eye=1,2", '--eye is "1,2"'],
        [glb, "--bogus", "--bogus"],
        ["/scratch/absent.glb", "", "absent.glb: HTTP status 404"],
        ["/scratch/cut.glb", "", "cut.glb: the file is truncated"],
        ["/scratch/endless.gltf", "", "needs 4294967308 bytes"],
        ["/scratch/lonely.gltf", "", "absent.bin"],
      ]) {
        const attempt = (given) =>
          window.sunfitRender(...given).then(
            () => "a picture",
            (error) => error.message,
          );
        const message = await visit.page.evaluate(attempt, [api, scene, given.split(" ").filter(Boolean)]);
        assert.ok(message.includes(cause) && !message.includes("\n"), `"${message}" should name: ${cause}`);
      }
      await assertPorch(renderOnPage(visit, api, glb, options));
      assertQuiet(visit, /404/);
    });

    test("reads back the finished picture, and nothing in its frames", async () => {
      await visit.page.evaluate(() => (window.reads = []));
      await renderOnPage(visit, api, glb, "--size 64x36 --resolution 128 --samples 4");
      const expected = api === "webgpu" ? ["mapAsync"] : ["readPixels", "getBufferSubData"];
      assert.deepEqual(await visit.page.evaluate(() => window.reads), expected);
      assertQuiet(visit);
    });

    test("recovers from a loss between pictures, and within one", async () => {
      await visit.page.evaluate(() => window.loseAll());
      await assertPorch(renderOnPage(visit, api, glb, options));
      assert.match(await visit.page.textContent("#message"), /was lost/);

      await visit.page.evaluate((api) => {
        const [{ prototype }, name] = api === "webgpu" ? [GPUQueue, "submit"] : [WebGL2RenderingContext, "drawArrays"];
        const original = prototype[name];
        prototype[name] = () => {
          prototype[name] = original;
          window.loseAll();
          window.lostWithin = api;
        };
      }, api);
      await assertPorch(renderOnPage(visit, api, glb, options));
      assert.equal(await visit.page.evaluate(() => window.lostWithin), api);
      assertQuiet(visit, /CONTEXT_LOST_WEBGL/);
    });
  });
}
