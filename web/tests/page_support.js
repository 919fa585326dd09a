// What the tests of the page share: a browser on build/web, the native program, and a small scene.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { promisify } from "node:util";
import { PNG } from "pngjs";
import { wrongPixels } from "../bench/score.ts";
import { inFirefox, launch } from "./browsers.js";

export const apis = ["webgpu", "webgl2"];
const build = join(import.meta.dirname, "../../build");
const data = process.env.SUNFIT_DATA_DIR;
export const dataFolder = data && existsSync(join(data, "scenes")) ? data : undefined;
/** Served as /scratch/. */
export const scratch = mkdtempSync(join(tmpdir(), "sunfit-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** Gives the enclosing suite a browser. Returns its `open`. */
export function useBrowser(moreFlags) {
  const folders = { "/": join(build, "web"), "/wasm/": join(build, "wasm"), "/scratch/": scratch };
  let browser;
  after(async () => (await browser)?.close());
  return async (path, ...preparations) => {
    browser ??= launch({ ...folders, "/data/": dataFolder ?? scratch }, moreFlags);
    const visit = await (await browser).open(path, preparations.map((prepare) => `(${prepare})();`).join("\n"));
    visit.page.setDefaultTimeout(300_000);
    return visit;
  };
}

/** As in a tab in the background, the interactive view never draws. */
export function inBackground() {
  window.requestAnimationFrame = () => 0;
}

export function withoutClipControl() {
  const { getExtension } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getExtension = function (name) {
    return name === "EXT_clip_control" ? null : getExtension.call(this, name);
  };
}

/** Also keeps each compute pipeline's name in `window.kernels`. */
export function asIfOnGpu() {
  Object.defineProperty(GPUAdapterInfo.prototype, "isFallbackAdapter", { get: () => false });
  const { createComputePipeline } = GPUDevice.prototype;
  window.kernels = [];
  GPUDevice.prototype.createComputePipeline = function (descriptor) {
    window.kernels.push(descriptor.label);
    return createComputePipeline.call(this, descriptor);
  };
}

/** Keeps every context and device in `window.made`, and the name of each call that reads back in `window.reads`. */
export function watchApis() {
  Object.assign(window, { made: [], reads: [] });
  const watch = (type, name, listener) => {
    const original = type.prototype[name];
    type.prototype[name] = function (...given) {
      const result = original.apply(this, given);
      listener(result, ...given);
      return result;
    };
  };
  watch(HTMLCanvasElement, "getContext", (gl, kind) => kind === "webgl2" && window.made.push(gl));
  watch(GPUAdapter, "requestDevice", async (device) => window.made.push(await device));
  watch(GPUBuffer, "mapAsync", () => window.reads.push("mapAsync"));
  for (const name of ["readPixels", "getBufferSubData"]) {
    watch(WebGL2RenderingContext, name, () => window.reads.push(name));
  }
  window.loseAll = () => {
    for (const made of window.made.splice(0)) {
      if (made instanceof GPUDevice) made.destroy();
      else made.getExtension("WEBGL_lose_context")?.loseContext();
    }
  };
}

/** Fails on any complaint since the last call, but those that match `expected`. */
export function assertQuiet({ complaints }, expected = /^$/) {
  // Chromium says this of its own compositor, when that takes a WebGL canvas from SwiftShader.
  const compositor = /GPU stall due to ReadPixels/;
  assert.deepEqual(
    complaints.splice(0).filter((text) => !expected.test(text) && !compositor.test(text)),
    [],
  );
}

const words = (options) => options.split(" ").filter(Boolean);

export async function renderOnPage({ page }, api, scene, options) {
  const render = async (given) => (await window.sunfitRender(...given)).toBase64();
  return PNG.sync.read(Buffer.from(await page.evaluate(render, [api, scene, words(options)]), "base64"));
}

const nativePictures = new Map();

/** On the browser's own driver, so that the rasteriser is the same. Takes the page's paths. */
export function renderNatively(scene, options) {
  const given = [scene, ...words(options)].map((word) =>
    word.replace(/^\/data\//, `${dataFolder}/`).replace(/^\/scratch\//, `${scratch}/`),
  );
  const key = given.join(" ");
  if (!nativePictures.has(key)) {
    const output = join(scratch, `native-${nativePictures.size}.png`);
    const swiftShader = { VK_ICD_FILENAMES: "/usr/lib/chromium/vk_swiftshader_icd.json" };
    const env = { ...process.env, ...(inFirefox ? {} : swiftShader) };
    if (inFirefox) given.push("--device", "llvmpipe");
    const run = promisify(execFile)(join(build, "sunfit"), ["render", ...given, "-o", output], { env });
    nativePictures.set(
      key,
      run.then(() => PNG.sync.read(readFileSync(output))),
    );
  }
  return nativePictures.get(key);
}

/** The percentage of pixels that differ, in any channel, by more than `tolerance`. */
export function differingPercent(first, second, tolerance) {
  assert.deepEqual([first.width, first.height], [second.width, second.height]);
  let count = 0;
  for (let at = 0; at < first.data.length; at += 4) {
    count += [at, at + 1, at + 2].some((index) => Math.abs(first.data[index] - second.data[index]) > tolerance);
  }
  return (100 * count) / (first.width * first.height);
}

const redOf = ({ data }) => data.filter((_, at) => at % 4 === 0);

export const wrongPercent = (picture, truth) => wrongPixels(redOf(truth), redOf(picture));

/** A floor, a roof over part of it, and before them a pane of red glass. `uri` names the buffer's file. */
export function porch(uri) {
  const corners = [-1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, -1];
  const buffer = Buffer.from(new Float32Array(corners).buffer);
  const square = (material) => ({ primitives: [{ attributes: { POSITION: 0 }, material }] });
  const matte = (...baseColorFactor) => ({
    doubleSided: true,
    pbrMetallicRoughness: { baseColorFactor, metallicFactor: 0 },
  });
  const json = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0, 1, 2] }],
    nodes: [
      { mesh: 0, scale: [4, 1, 4] },
      { mesh: 0, translation: [0.5, 1.5, 0] },
      { mesh: 1, translation: [0, 0.3, 0.5], scale: [2.5, 1, 1] },
    ],
    meshes: [square(0), square(1)],
    materials: [matte(0.7, 0.7, 0.7, 1), { ...matte(1, 0.1, 0.1, 0.5), alphaMode: "BLEND" }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 6, type: "VEC3", min: [-1, 0, -1], max: [1, 0, 1] }],
    bufferViews: [{ buffer: 0, byteLength: buffer.length }],
    buffers: [{ byteLength: buffer.length, uri }],
  };
  return { text: JSON.stringify(json), buffer };
}

export function porchGlb() {
  const { text, buffer } = porch();
  const json = Buffer.from(text.padEnd(Math.ceil(text.length / 4) * 4));
  const numbers = (...values) => Buffer.from(new Uint32Array(values).buffer);
  const chunk = (tag, bytes) => Buffer.concat([numbers(bytes.length), Buffer.from(tag), bytes]);
  const chunks = Buffer.concat([chunk("JSON", json), chunk("BIN\0", buffer)]);
  return Buffer.concat([Buffer.from("glTF"), numbers(2, 12 + chunks.length), chunks]);
}
