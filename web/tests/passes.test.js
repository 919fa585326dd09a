// Layer targets and orientation: the cases of tests/gpu/pass_cases.cpp, which gpu_test also runs on Vulkan.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { apis, assertQuiet, scratch, useBrowser, withoutClipControl } from "./page_support.js";

const open = useBrowser();
writeFileSync(join(scratch, "empty.html"), "<!doctype html>");

async function drawAndRead(api) {
  const module = await (await import("/wasm/tests/gpu/gpu_test.js")).default();
  const surface = await (await import(`/${api}.js`))[`${api}Surface`](module);
  const results = module.drawCases(api, surface.zeroToOneDepth, surface.software);
  for (const result of results) {
    result.found = [...new Float32Array((await surface.read(result.texture, [4, 6])).buffer)];
  }
  return results;
}

for (const [api, ...preparations] of [...apis.map((api) => [api]), ["webgl2", withoutClipControl]]) {
  test(`passes on ${[api, ...preparations.map(({ name }) => name)].join(" ")}`, async (t) => {
    const visit = await open("/scratch/empty.html", ...preparations);
    const results = await visit.page.evaluate(drawAndRead, api);
    assert.ok(results.length >= 8);
    for (const { name, found, expected } of results) await t.test(name, () => assert.deepEqual(found, expected.flat()));
    assertQuiet(visit);
  });
}
