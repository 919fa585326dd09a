// The installed module, in small hosts on plain WebGL2 and WebGPU. package/host.js describes their scene.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, afterEach, beforeEach, describe, test } from "node:test";
import { launch } from "./browsers.js";
import { size } from "./package/host.js";
import { installed } from "./package/installed.js";

const browser = await launch({ "/": join(import.meta.dirname, "package"), "/node_modules/sunfit/": installed });
after(() => browser.close());
const { page, complaints } = await browser.open("/index.html");

/** Every pixel that is not near a rectangle's edge is black within one, and white outside. Each is [x, x, z, z]. */
function assertShadows(picture, ...rectangles) {
  const within = (x, z, margin) =>
    rectangles.some(([left, right, top, bottom]) => Math.max(left - x, x - right, top - z, z - bottom) < margin);
  assert.equal(picture.length, size * size);
  picture.forEach((value, pixel) => {
    const [x, z] = [pixel % size, Math.floor(pixel / size)].map((place) => ((place + 0.5) * 20) / size - 10);
    if (within(x, z, 0.4) !== within(x, z, -0.4)) return;
    assert.ok(Math.abs(value - (within(x, z, 0) ? 0 : 255)) <= 8, `the ground at ${x}, ${z} has ${value}`);
  });
}

const quadsShadow = [0, 4, 1, 7];

let host;
const run = (script, argument) => host.evaluate(script, argument);

const hosts = {};

function useHost(api) {
  beforeEach(async () => {
    host = hosts[api] ??= await page.evaluateHandle((api) => new window.hosts[api]().start(), api);
    await run((host) => void host.reset());
  });
  afterEach(() => {
    const unexpected = complaints.splice(0).filter((text) => !/GPU stall|CONTEXT_LOST_WEBGL|READ-usage/.test(text));
    assert.deepEqual(unexpected, []);
  });
}

for (const api of ["webgl2", "webgpu"]) {
  describe(`the module on ${api}`, () => {
    useHost(api);

    test("the mask follows an instance as it is added, moved, hidden and removed", async () => {
      assertShadows(await run((host) => ((host.instance = host.add()), host.mask())), quadsShadow);
      assertShadows(await run((host) => (host.instance.update(host.moved(-5, -9)), host.mask())), [-5, -1, -8, -2]);
      assertShadows(await run((host) => (host.instance.update(host.moved(0, 0), { hiddenViews: 1 }), host.mask())));
      assertShadows(await run((host) => (host.instance.update(host.moved(1, 0)), host.mask())));
      assertShadows(
        await run(
          (host) => (
            host.view.configure({ viewBit: 1, cascadeCount: 1, resolution: 256, filter: "pcf1" }),
            host.mask()
          ),
        ),
        [1, 5, 1, 7],
      );
      assertShadows(await run((host) => (host.instance.remove(), host.mask({ mask: host.createMask() }))));
      assert.ok((await run((host) => host.view.info())).mapBytes >= 4 * 256 * 256);
    });

    test("a projection with depth from 0 to 1 may be declared, and a second eye given", async () => {
      const picture = await run((host) => {
        const clipFromView = host.camera.clipFromView.with(10, 100 / -99).with(14, 100 / -99);
        const camera = { ...host.camera, clipFromView, clipDepth: "zero-to-one" };
        const secondEye = { ...camera, worldFromView: camera.worldFromView.with(12, 3) };
        host.add();
        const surfaces = [{ depth: host.depth }, { depth: host.createDepth() }];
        return host.mask({ frame: { camera, secondEye }, surfaces, mask: host.createMask(), eye: 1 });
      });
      assertShadows(picture, [-3, 1, 1, 7]);
    });

    test("interleaved streams and an alpha image cut a caster out", async () => {
      const picture = await run((host) => {
        const { positions, indices } = host.quad();
        const data = Float32Array.from(
          [0, 1, 1, 0].flatMap((u, i) => [u, 0.5, ...positions.subarray(3 * i, 3 * i + 3)]),
        );
        const rgba = Uint8Array.of(0, 0, 0, 255, 255, 255, 255, 0);
        const image = host.casters.addAlphaImage({ alpha: rgba.subarray(3), width: 2, height: 1, texelStride: 4 });
        const alpha = { cutoff: 0.5, image, uvs: { data, stride: 20 }, wrapU: "clamp" };
        host.add({ positions: { data, offset: 8, stride: 20 }, indices, alpha });
        return host.mask();
      });
      assertShadows(picture, [0, 2, 1, 7]);
    });

    test("a rig is morphed and skinned, and the host can read the result or deform for itself", async () => {
      const { picture, posed } = await run(async (host) => {
        const rig = {
          jointCount: 2,
          jointsPerVertex: 1,
          joints: Uint16Array.of(1, 1, 1, 1),
          weights: Float32Array.of(1, 1, 1, 1),
          morphPositionOffsets: [new Float32Array(12), new Float32Array(12).map((_, i) => (i % 3 === 2 ? -18 : 0))],
        };
        const instance = host.add({ ...host.quad(), rig });
        const jointMatrices = Float32Array.of(...host.moved(9, 9), ...host.moved(3, 0));
        instance.setPose({ jointMatrices, morphWeights: Float32Array.of(1, 0.5) });
        const deformed = host.add({ ...host.quad(), hostDeforms: true });
        deformed.setPositions(host.quad().positions.map((value, i) => (i % 3 === 0 ? value - 8 : value)));
        return { picture: await host.mask(), posed: await host.read(host.casters.posedVertices(instance).positions) };
      });
      assertShadows(picture, [3, 7, -8, -2], [-8, -4, 1, 7]);
      assert.deepEqual(posed, [5, 20, -8, 9, 20, -8, 9, 20, -2, 5, 20, -2]);
    });

    test("the chunks look the sun up, also where only a box is covered", async () => {
      await run((host) => (host.add(), host.frame()));
      for (const call of ["sunfitVisibility(position, normal)", "sunfitVisibilityInAir(position)"]) {
        assertShadows(await run((host, call) => host.lookUp(call), call), quadsShadow);
      }
      const soft = await run((host) => {
        host.view.configure({ cascadeCount: 1, resolution: 256, filter: "vsm32" });
        const coverBoxes = [
          { min: [-10, -1, -10], max: [0, 1, 10] },
          { min: [0, -1, -10], max: [10, 1, 10] },
        ];
        host.frame({ frame: { coverBoxes }, surfaces: { depth: host.createDepth(1) } });
        return host.lookUp("sunfitSoftVisibility(position, normal)");
      });
      assertShadows(soft, quadsShadow);
    });

    test("the host draws a caster of its own, and what it throws comes out of the draw", async () => {
      const { picture, thrown, refused } = await run(async (host) => {
        host.add();
        const frame = { hostCasters: { min: [-6, 20, -8], max: [-3, 20, -2] } };
        const thrown = host.failure(() => host.frame({ frame, drawHostCasters: () => new Array(-1) }));
        host.context.discardFrame?.();
        const refused = host.failure(() => host.frame({ frame, drawHostCasters: () => host.view.destroy() }));
        host.context.discardFrame?.();
        return { thrown, refused, picture: await host.mask({ frame, drawHostCasters: host.drawHostQuad }) };
      });
      assert.match(thrown, /^RangeError/);
      assert.match(refused, /^SUNFIT_INVALID_ORDER: a draw callback/);
      assertShadows(picture, quadsShadow, [-8, -5, -8, -2]);
    });

    test("a point light and a spot light cast", async () => {
      const { pictures, info } = await run(async (host) => {
        const lights = host.context.createLights({ atlasResolution: 2048, filter: "pcf1" });
        host.add(host.quad(), { worldFromMesh: host.moved(-4, -4).with(13, -15) });
        const spot = { position: [3, 10, 0], range: 40, direction: [0, -1, 0], coneRadians: 1.1 };
        host.drawLights(lights, [{ position: [0, 10, 2], range: 40 }, spot]);
        const lookUp = (light) => host.lookUpLight(lights, `sunfitLightVisibility(${light}u, position, normal)`);
        return { pictures: [await lookUp(0), await lookUp(1)], info: lights.info() };
      });
      assertShadows(pictures[0], [-4, 4, -8, 4]);
      assertShadows(pictures[1], [-7, 1, -6, 6]);
      assert.equal(info.lightsDrawn, 2);
    });

    test("two contexts work side by side", async () => {
      const [first, second, mixed] = await run(async (host) => {
        const other = await new host.constructor().start();
        host.add();
        other.add(other.quad(), { worldFromMesh: other.moved(-6, 0) });
        const mixed = host.failure(() => host.frame({ frame: { casters: other.casters } }));
        host.context.discardFrame?.();
        const second = await other.mask();
        other.context.destroy();
        return [await host.mask(), second, mixed];
      });
      assertShadows(first, quadsShadow);
      assertShadows(second, [-6, -2, 1, 7]);
      assert.match(mixed, /^SUNFIT_INVALID_ARGUMENT: casters is not a caster set of this context/);
    });

    test("misuse gets a status and a sentence, and changes nothing", async () => {
      const failures = await run((host) => {
        const { context, casters, view, camera } = host;
        const instance = host.add();
        const quad = host.quad();
        const rig = { jointCount: 1, joints: new Uint16Array(16), weights: new Float32Array(16).fill(0.25) };
        const [rigged, deformed] = [{ rig }, { hostDeforms: true }].map((more) =>
          host.add({ ...quad, ...more }, { hiddenViews: 1 }),
        );
        const [removed, destroyed] = [host.add(), context.createView()];
        removed.remove();
        destroyed.destroy();
        host.frame();
        const fit = (frame, surfaces) => () => host.frame({ frame, surfaces });
        return [
          [() => view.configure({ cascadeCount: 9 }), "INVALID_ARGUMENT: cascade_count is 9"],
          [() => view.configure({ sunDegrees: 20.5 }), "INVALID_ARGUMENT: sun_degrees is 20.5"],
          [() => view.configure({ filter: "exact" }), "UNSUPPORTED: the exact filter is not available on Web"],
          [() => view.configure({ filter: "soft" }), "INVALID_ARGUMENT: filter is soft; it must be one of pcf1"],
          [() => view.configure({ cascades: 2 }), "INVALID_ARGUMENT: settings has no member cascades"],
          [() => view.configure({ resolution: -1 }), "INVALID_ARGUMENT: resolution is -1"],
          [() => host.record((...encoder) => context.createView().draw(...encoder)), "INVALID_ORDER"],
          [
            () => casters.addMesh({ ...quad, positions: [0, 0, 0] }),
            "INVALID_ARGUMENT: positions must be a Float32Array",
          ],
          [() => casters.addMesh({ ...quad, positions: new Float32Array(13) }), "INVALID_ARGUMENT: positions has 13"],
          [
            () => casters.addMesh({ ...quad, vertexCount: 5 }),
            "INVALID_ARGUMENT: positions holds 4 elements; it needs 5",
          ],
          [
            () => casters.addMesh({ ...quad, triangleCount: 3 }),
            "INVALID_ARGUMENT: indices holds 6 elements; it needs 9",
          ],
          [
            () => casters.addMesh({ ...quad, indices: Uint32Array.of(0, 1, 4) }),
            "INVALID_ARGUMENT: indices holds 4, but",
          ],
          [
            () => casters.addMesh({ ...quad, alpha: { cutoff: 1, alphas: new Float32Array(3) } }),
            "INVALID_ARGUMENT: alpha.alphas holds 3",
          ],
          [
            () => casters.addMesh({ ...quad, rig: { ...rig, jointsPerVertex: 8 } }),
            "INVALID_ARGUMENT: rig.joints has 16",
          ],
          [
            () => casters.addMesh({ ...quad, rig: { morphPositionOffsets: [new Float32Array(3)] } }),
            "INVALID_ARGUMENT: rig.morphPositionOffsets[0] has 3",
          ],
          [
            () => casters.addAlphaImage({ alpha: new Uint8Array(15), width: 4, height: 4 }),
            "INVALID_ARGUMENT: alpha has 15 bytes",
          ],
          [() => context.createCasters().addInstance({ mesh: instance.mesh }), "INVALID_ARGUMENT: mesh is not one of"],
          [() => instance.update(host.moved(1, 1).slice(4)), "INVALID_ARGUMENT: worldFromMesh has 12 elements"],
          [() => rigged.setPose({ jointMatrices: new Float32Array(12) }), "INVALID_ARGUMENT: jointMatrices has 12"],
          [
            () => rigged.setPose({ jointMatrices: new Uint8Array(16) }),
            "INVALID_ARGUMENT: jointMatrices must be a Float32Array",
          ],
          [() => deformed.setPositions({ data: quad.positions, offset: 4 }), "INVALID_ARGUMENT: positions holds 3"],
          [() => removed.update(host.moved(0, 0)), "INVALID_ARGUMENT: the instance has been removed"],
          [() => destroyed.resources(), "INVALID_ARGUMENT: the view has been destroyed"],
          [fit({ secondEye: camera }), "INVALID_ARGUMENT: surfaces has 1 elements; it needs 2"],
          [fit({ hostCasters: 64 }), "INVALID_ARGUMENT: hostCasters must be an object"],
          [fit({ camera: { ...camera, clipDepth: "gl" } }), "INVALID_ARGUMENT: camera.clipDepth is gl"],
          [fit({}, { depth: 1 }), "INVALID_ARGUMENT: depth must be a "],
          [fit({}, host.depth), "INVALID_ARGUMENT: surfaces must be an object such as"],
        ].map(([call, start]) => [host.failure(call), `SUNFIT_${start}`]);
      });
      for (const [failure, start] of failures) assert.equal(failure.slice(0, start.length), start);
      assertShadows(await run((host) => host.mask()), quadsShadow);
    });

    test("frames, edits and failures leak neither memory nor handles", async () => {
      const [early, late] = await run(async (host) => {
        const instance = host.add();
        const positions = new Float32Array(300000);
        async function churn(frames) {
          for (let frame = 0; frame < frames; ++frame) {
            for (let edit = 0; edit < 1000; ++edit) instance.update(host.moved(edit, 0));
            host.failure(() => host.casters.addMesh({ positions, indices: Uint32Array.of(0, 1, 100000) }));
            host.failure(() =>
              host.frame({ frame: { towardSun: [NaN, 0, 0] }, surfaces: { depth: host.createDepth() } }),
            );
            host.context.createCasters().destroy();
            host.frame({ surfaces: { depth: host.createDepth() }, mask: host.createMask() });
          }
          // Lets what is cached for a while run out.
          for (let frame = 0; frame < 20; ++frame) host.frame();
          await host.mask();
          return { handles: host.handles(), bytes: host.context.runtime.native.HEAPU8.length };
        }
        return [await churn(5), await churn(30)];
      });
      assert.ok(early.handles > 10);
      assert.ok(late.handles <= early.handles, `${early.handles} handles have become ${late.handles}`);
      assert.equal(late.bytes, early.bytes);
    });

    test("a loss is reported once and refused by name, and a new context recovers", async () => {
      const { losses, lost, failures, destroyed, picture } = await run(async (host) => {
        host.add();
        host.frame();
        await host.lose();
        const failures = [host.failure(() => host.frame())];
        await host.restore();
        failures.push(
          host.failure(() => host.add()),
          host.failure(() => host.view.resources()),
        );
        const { lost } = host.context;
        host.context.destroy();
        const destroyed = host.failure(() => host.add());
        await host.start();
        host.add();
        return { losses: host.losses, lost, failures, destroyed, picture: await host.mask() };
      });
      assert.equal(losses.length, 1);
      assert.ok(lost);
      assert.equal(destroyed, "SUNFIT_INVALID_ARGUMENT: the context has been destroyed");
      for (const failure of failures) assert.match(failure, /^SUNFIT_DEVICE_LOST: the Web\w+ \w+ was lost/);
      assertShadows(picture, quadsShadow);
    });
  });
}

describe("the module on webgpu alone", () => {
  useHost("webgpu");

  test("meshes and matrices come from the host's buffers, again after a discarded frame", async () => {
    const { picture, short } = await run(async (host) => {
      const { positions, indices } = host.quad();
      const instance = host.add({
        positions: { buffer: host.upload(positions) },
        indices: { buffer: host.upload(indices), format: "uint16" },
      });
      const rows = { buffer: host.upload(Float32Array.of(1, 0, 0, -3, 0, 1, 0, 0, 0, 0, 1, 0)) };
      const short = host.failure(() => host.casters.readTransforms([instance, instance], rows));
      host.casters.readTransforms([instance], rows, [0, 0, -9]);
      host.context.beginFrame();
      host.casters.update(host.device.createCommandEncoder());
      host.context.discardFrame();
      return { short, picture: await host.mask() };
    });
    assertShadows(picture, [-3, 1, -8, -2]);
    assert.equal(short, "SUNFIT_INVALID_ARGUMENT: rows holds 1 elements; it needs 2");
  });

  test("multisampled depth is fitted to", async () => {
    const picture = await run(
      (host) => (host.add(), host.mask({ surfaces: { depth: host.createDepth(undefined, 4) } })),
    );
    assertShadows(picture, quadsShadow);
  });

  test("the culling chunk keeps boxes above the ground, and drops those beneath", async () => {
    await run((host) => (host.add(), host.frame()));
    const kept = (y) =>
      run((host, y) => host.cull(`sunfitCascadesShadedBy(position * 0.5 + vec3f(0, ${y}, 0), vec3f(0.1))`), y);
    assertShadows(await kept(0));
    assertShadows(await kept(-30), [-11, 11, -11, 11]);
  });
});
