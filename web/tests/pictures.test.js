// sunfitRender gives the native program's pictures.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { PNG } from "pngjs";
import { inFirefox } from "./browsers.js";
import {
  apis,
  assertQuiet,
  dataFolder,
  differingPercent,
  inBackground,
  porchGlb,
  renderNatively,
  renderOnPage,
  scratch,
  useBrowser,
  withoutClipControl,
  wrongPercent,
} from "./page_support.js";

const open = useBrowser();
writeFileSync(join(scratch, "porch.glb"), porchGlb());

const leadingPeerPercent = 0.89;
const small = "--size 256x144 --resolution 256";
const mask = `${small} --show mask`;
const figures = `${mask} --fov 12`;
const color = `${small} --samples 2`;

/** Every view of the demo has alpha-tested leaves; those of the pergola cast most of its shadows. */
const masks = [
  "--filter pcf1",
  "--filter pcf3 --layout atlas --cascades 3 --view pergola",
  "--filter pcf5 --fit sphere --view windmill",
  "--filter pcf1 --fit sphere --layout atlas --map-bits 16",
  "--filter vsm16 --view pergola",
  "--filter vsm32 --layout atlas",
  "--filter pcss --sun-size 2",
  "--filter pcf1 --no-normals --ortho 40 --view windmill",
];
const colors = [
  ["demo", `${small} --show cascades`],
  ["demo-night", `${color} --light-atlas 1024`],
  ["/scratch/porch.glb", `${color} --eye=3,3,5 --target=0,0,0 --fog 0.1 --sun=1,2,-1 --second-sun=-1,1,0`],
];

async function assertAlike(t, visit, api, scene, options, mostPercent = 0.2) {
  const [picture, native] = await Promise.all([
    renderOnPage(visit, api, scene, options),
    renderNatively(scene, options),
  ]);
  assert.equal(picture.colorType, native.colorType);
  const flat = { ...native, data: Buffer.alloc(native.data.length, native.data[0]) };
  assert.ok(differingPercent(native, flat, 32) > 1, "the native picture shows something");
  const percent = differingPercent(picture, native, 8);
  t.diagnostic(`${percent.toFixed(3)}% of pixels differ from Vulkan's`);
  assert.ok(percent <= mostPercent, `${percent}% of pixels differ`);
  return picture;
}

async function assertRealScenes(t, mostPercent, render) {
  const views = { bistro: "street", issum: "air", ship: "side", terrain: "ridge", tokyo: "orbit" };
  let product = 1;
  for (const [scene, view] of Object.entries(views)) {
    const options = `--views /data/views/${scene}.json --view ${view} --show mask --resolution 1024 --filter pcf1`;
    const picture = await render(`/data/scenes/${scene}.glb`, options);
    const percent = wrongPercent(picture, PNG.sync.read(readFileSync(join(dataFolder, `views/${scene}.${view}.png`))));
    t.diagnostic(`${scene}: ${percent.toFixed(3)}% wrong`);
    product *= percent;
  }
  const mean = product ** (1 / Object.keys(views).length);
  t.diagnostic(`geometric mean: ${mean.toFixed(3)}% wrong`);
  assert.ok(mean <= mostPercent);
}

// firefox/webgpu.test.js says why it takes the other API there.
for (const api of inFirefox ? ["webgl2"] : apis) {
  describe(api, () => {
    let visit;
    before(async () => (visit = await open("/", inBackground)));
    afterEach(() => assertQuiet(visit));
    after(() => visit.page.close());

    for (const options of masks)
      test(`mask ${options}`, (t) => assertAlike(t, visit, api, "demo", `${mask} ${options}`));

    test("skinned figures cast as they are posed", async (t) => {
      const posed = await assertAlike(t, visit, api, "demo", `${figures} --filter pcf1 --time 1.3`);
      assert.ok(differingPercent(posed, await renderNatively("demo", `${figures} --filter pcf1 --time 1`), 8) > 1);
    });

    for (const [scene, options] of colors)
      test(`${scene} ${options}`, (t) => assertAlike(t, visit, api, scene, options, 0.5));

    test("Draco, meshopt, WebP and files beside a .gltf load", { skip: !dataFolder }, async (t) => {
      for (const file of [
        "CesiumMan/glTF-Draco/CesiumMan.gltf",
        "BoxMeshopt/BoxMeshopt.gltf",
        "Fern02/fern_02.glb",
        "Box With Spaces/glTF/Box With Spaces.gltf",
      ]) {
        await assertAlike(t, visit, api, `/data/gltf/${file}`, `${color} --ground`, 0.5);
      }
    });

    test("real scenes have at most half the leading peer's wrong pixels", { skip: !dataFolder }, async (t) => {
      await assertRealScenes(t, leadingPeerPercent / 2, (...given) => assertAlike(t, visit, api, ...given));
    });
  });
}

test("webgl2 without EXT_clip_control", async (t) => {
  const visit = await open("/", inBackground, withoutClipControl);
  await assertAlike(t, visit, "webgl2", "demo", `${mask} ${masks[0]}`);
  await assertAlike(t, visit, "webgl2", "demo", `${mask} ${masks.at(-1)}`);
  await assertAlike(t, visit, "webgl2", ...colors.at(-1), 0.5);
  const render = (...given) => assertAlike(t, visit, "webgl2", ...given);
  if (dataFolder) await assertRealScenes(t, leadingPeerPercent / 2, render);
  assertQuiet(visit);
});
