// What `npm pack` ships: its size, its notices, and types that fit the manual's snippets.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { installed, project, root } from "./package/installed.js";

test("the module, with both back ends and the chunks, is at most 400 KB gzipped", (context) => {
  const files = readdirSync(installed).filter((file) => /\.(js|wasm)$/.test(file));
  assert.ok(files.includes("native.wasm"));
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(installed, file))).length, 0);
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 400_000, `it has ${bytes} bytes`);
});

test("it has the notices, and each chunk as a file and as a string", async () => {
  assert.match(readFileSync(join(installed, "LICENSE.meshoptimizer"), "utf8"), /Arseny Kapoulkine/);
  assert.equal(readFileSync(join(installed, "LICENSE"), "utf8"), readFileSync(join(root, "LICENSE"), "utf8"));
  const { resolve } = createRequire(join(project, "user.js"));
  const chunks = Object.entries(await import(resolve("sunfit/chunks")));
  assert.equal(chunks.length, 7);
  for (const [name, text] of chunks) {
    const file = name.replace(/[GW]/, (letter) => `.${letter.toLowerCase()}`);
    assert.equal(readFileSync(resolve(`sunfit/chunks/${file}`), "utf8"), text);
  }
});

// What the snippets take as given.
const given = `
import type * as sunfit from "sunfit";
declare global {
  const gl: WebGL2RenderingContext, canvas: HTMLCanvasElement, depthTexture: WebGLTexture;
  const device: GPUDevice, encoder: GPUCommandEncoder, depth: GPUTexture, layout: GPUBindGroupLayout;
  const positions: Float32Array, uvs: Float32Array, weights: Float32Array, jointMatrices: Float32Array;
  const indices: Uint32Array, joints: Uint16Array, leaves: ImageData, width: number, height: number;
  const worldFromMesh: number[], worldFromView: number[], clipFromView: Float32Array, camera: sunfit.Camera;
  const casters: sunfit.WebGL2Casters, view: sunfit.WebGL2View, frame: sunfit.Frame;
  var context: sunfit.WebGL2Context;
  function drawGrass(cascade: number, fit: WebGLTexture): void;
  function createShadows(): Promise<void>;
}`;

const mistakes = `
// @ts-expect-error
view.configure({ filter: "soft" });
// @ts-expect-error
view.fit(encoder, frame, { depth });
// @ts-expect-error
casters.addMesh({ positions: [0, 0, 0] });
// @ts-expect-error
context.runtime;
export {};`;

test("a user's TypeScript, and that of the manual and the README, fits the types", () => {
  const pages = [join(root, "docs/web-engines.md"), join(installed, "README.md")].map((path) =>
    readFileSync(path, "utf8"),
  );
  const snippets = [...pages.join("").matchAll(/^```ts\n([^]*?)^```/gm)].map(([, code]) => `${code}\nexport {};`);
  assert.ok(snippets.length > 5);
  [given, mistakes, ...snippets].forEach((code, index) => writeFileSync(join(project, `user${index}.ts`), code));
  const compilerOptions = { strict: true, module: "nodenext", target: "es2022", types: [], noEmit: true };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const tsc = spawnSync(join(root, "web/node_modules/.bin/tsc"), { cwd: project, encoding: "utf8" });
  assert.equal(tsc.status, 0, tsc.stdout);
});
