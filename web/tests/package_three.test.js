// The three.js example, on the installed module. three's own shadow map, of twice the size, is the reference.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { launch } from "../browser.ts";
import { installed, root } from "./package/installed.js";

const browser = await launch({
  "/": join(root, "build/web-hosts"),
  "/tests/": join(import.meta.dirname, "package"),
  "/node_modules/sunfit/": installed,
});
after(() => browser.close());

const serious = (complaints) => complaints.filter((text) => !/GPU stall|CONTEXT_LOST_WEBGL/.test(text));

test("meshes of every kind cast and receive as they do in three.js", async (context) => {
  const { page, complaints } = await browser.open("/tests/three.html");
  const needLookups = ["alphaMap", "discarding"];
  const receivers = ["transparent", ...needLookups, "sprite", "viewport"];
  for (const change of ["columns", "canopy", "tentacle", "morph", "gltf", ...receivers, "disposed", "restore"]) {
    await context.test(change, async () => {
      const { shadowed, differing, readsMask } = await page.evaluate((change) => window.compare(change), change);
      assert.ok(shadowed > 200, `three.js shadows only ${shadowed} pixels`);
      assert.ok(differing < 0.05 * shadowed, `${differing} pixels differ, and ${shadowed} are shadowed`);
      assert.equal(readsMask, !needLookups.includes(change));
    });
  }
  assert.deepEqual(serious(complaints), []);
  await page.close();
});

for (const filter of ["pcf3", "vsm16"]) {
  test(`the example's page shows ground in the sun and in shade, with ${filter}`, async () => {
    const { page, complaints } = await browser.open(`/examples/three/index.html?filter=${filter}`);
    await page.setViewportSize({ width: 320, height: 180 });
    const shares = { lit: 0, shaded: 0 };
    // Until the module has loaded, the canvas is blank.
    for (let tries = 0; tries < 50 && shares.shaded < 0.005; ++tries) {
      const { data } = PNG.sync.read(await page.screenshot({ timeout: 120_000 }));
      const share = (color) =>
        data.filter((_, at) => at % 4 === 0 && color.every((value, i) => Math.abs(data[at + i] - value) < 8)).length /
        (data.length / 4);
      Object.assign(shares, { lit: share([178, 165, 141]), shaded: share([70, 80, 85]) });
    }
    assert.ok(shares.lit > 0.1 && shares.shaded >= 0.005, JSON.stringify(shares));
    assert.deepEqual(serious(complaints), []);
    await page.close();
  });
}
