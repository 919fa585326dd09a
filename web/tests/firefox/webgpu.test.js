// WebGPU does not tell how finely a driver snaps vertices, so sunfit allows for coarser steps than Mesa has, and fits
// other cascades than on Vulkan. Here masks are therefore judged by their wrong pixels.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import {
  asIfOnGpu,
  assertQuiet,
  differingPercent,
  inBackground,
  renderNatively,
  renderOnPage,
  useBrowser,
  wrongPercent,
} from "../page_support.js";

const open = useBrowser();
const small = "--size 256x144 --resolution 256";

for (const [device, preparations] of Object.entries({ CPU: [], GPU: [asIfOnGpu] })) {
  describe(`the kernels for a ${device}`, () => {
    let visit;
    before(async () => (visit = await open("/", inBackground, ...preparations)));
    after(() => visit.page.close());

    for (const settings of ["pcf1", "pcf3 --fit sphere --layout atlas", "vsm16", "pcss --no-normals"]) {
      test(`--filter ${settings}`, async (t) => {
        const options = `${small} --show mask --filter ${settings}`;
        const exact = await renderNatively("demo", `${small} --show mask --filter exact`);
        const wrong = wrongPercent(await renderOnPage(visit, "webgpu", "demo", options), exact);
        const nativeWrong = wrongPercent(await renderNatively("demo", options), exact);
        t.diagnostic(`${wrong.toFixed(2)}% differ from the exact filter; on Vulkan ${nativeWrong.toFixed(2)}%`);
        assert.ok(wrong <= 1.1 * nativeWrong);
        assertQuiet(visit);
      });
    }

    test("local lights", async () => {
      const given = ["demo-night", `${small} --samples 2 --light-atlas 1024`];
      assert.ok(
        differingPercent(await renderOnPage(visit, "webgpu", ...given), await renderNatively(...given), 8) <= 0.5,
      );
      assertQuiet(visit);
    });
  });
}
