// SwiftShader gets the kernels of shaders/runs, so no other test runs those that WebGPU has on a GPU.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import {
  asIfOnGpu,
  assertQuiet,
  differingPercent,
  inBackground,
  renderNatively,
  renderOnPage,
  useBrowser,
} from "./page_support.js";

const open = useBrowser();
let visit;
before(async () => (visit = await open("/", inBackground, asIfOnGpu)));

for (const settings of ["--filter pcf3 --view pergola", "--filter pcss --sun-size 2 --no-normals"]) {
  test(`a GPU's kernels give Vulkan's mask with ${settings}`, async () => {
    const options = `--size 256x144 --resolution 256 --show mask ${settings}`;
    const pictures = await Promise.all([
      renderOnPage(visit, "webgpu", "demo", options),
      renderNatively("demo", options),
    ]);
    assert.ok(differingPercent(...pictures, 8) <= 0.2);
    const kernels = await visit.page.evaluate(() => window.kernels);
    assert.ok(kernels.includes("analyse") && !kernels.some((name) => name.endsWith("InRuns")));
    assertQuiet(visit);
  });
}
