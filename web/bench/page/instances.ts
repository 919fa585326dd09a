// The CPU's time for a frame's calls, with small instances on a grid around the camera.
import { createWebGL2Context, createWebGPUContext, type Casters, type Context, type Frame } from "sunfit";
import { Matrix4, PerspectiveCamera } from "three";
import { waitFor } from "./stage.ts";

// The CPU does the same at any size, and a software GPU would compete with it.
const size = { width: 128, height: 72 };
const settings = { resolution: 256 };
const meshCount = 100;
const frames = 21;

interface Host {
  context: Context;
  casters: Casters;
  record(frame: Frame): void;
  finish(): unknown;
}

const hosts = {
  async webgl2(): Promise<Host> {
    const gl = new OffscreenCanvas(1, 1).getContext("webgl2")!;
    const depth = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, depth);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, size.width, size.height);
    const context = await createWebGL2Context(gl);
    const [casters, view] = [context.createCasters(), context.createView(settings)];
    function record(frame: Frame): void {
      casters.update();
      view.fit(frame, { depth });
      view.draw();
      view.resolve();
    }
    return { context, casters, record, finish: () => waitFor(gl) };
  },

  async webgpu(): Promise<Host> {
    const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
    const depth = device.createTexture({ size, format: "depth32float", usage: GPUTextureUsage.TEXTURE_BINDING });
    const context = await createWebGPUContext(device);
    const [casters, view] = [context.createCasters(), context.createView(settings)];
    function record(frame: Frame): void {
      const encoder = device.createCommandEncoder();
      casters.update(encoder);
      view.fit(encoder, frame, { depth });
      view.draw(encoder);
      view.resolve(encoder);
      device.queue.submit([encoder.finish()]);
    }
    return { context, casters, record, finish: () => device.queue.onSubmittedWorkDone() };
  },
};

/** Gives each frame's milliseconds. In each, `moving` of the instances move. */
export async function timeInstances(api: keyof typeof hosts, count: number, moving: number): Promise<number[]> {
  const { context, casters, record, finish } = await hosts[api]();
  const positions = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 1);
  const meshes = Array.from({ length: meshCount }, () => casters.addMesh({ positions }));
  const side = Math.ceil(Math.sqrt(count));
  const placeOf = (index: number, height: number) =>
    new Matrix4().setPosition(3 * ((index % side) - side / 2), height, 3 * (index / side - side / 2)).elements;
  const instances = Array.from({ length: count }, (_, index) =>
    casters.addInstance({ mesh: meshes[index % meshCount]!, worldFromMesh: placeOf(index, 0) }),
  );
  const camera = {
    worldFromView: new Matrix4().setPosition(0, 5, 0).elements,
    clipFromView: new PerspectiveCamera(50, size.width / size.height, 0.5, 2000).projectionMatrix.elements,
    clipDepth: "negative-one-to-one",
    depthPrecision: "unorm24",
    viewport: size,
  } as const;

  const times = [];
  for (let frame = 0; frame < frames; ++frame) {
    const start = performance.now();
    context.beginFrame();
    for (let mover = 0; mover < moving; ++mover) {
      const index = Math.floor((mover * count) / moving);
      instances[index]!.update(placeOf(index, frame / frames));
    }
    record({ camera, towardSun: [1, 2, 1], casters });
    times.push(performance.now() - start);
    await finish();
  }
  context.destroy();
  return times;
}
