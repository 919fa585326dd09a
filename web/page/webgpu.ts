import type { Pair, Runtime } from "./stage.js";
import { resize, type Surface } from "./surface.ts";

// TypeScript's own declarations have WebGPU's interfaces, but not its constants.
declare const GPUBufferUsage: { MAP_READ: number; COPY_DST: number };
declare const GPUTextureUsage: { COPY_DST: number; RENDER_ATTACHMENT: number };
declare const GPUMapMode: { READ: number };

const lossMessage = "the WebGPU device was lost";
const errorKinds = ["validation", "internal", "out-of-memory"] as const;

export async function webgpuSurface(runtime: Runtime): Promise<Surface> {
  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter) throw new Error("this browser has no WebGPU");
  const { maxTextureDimension2D } = adapter.limits;
  const device = await adapter.requestDevice({ requiredLimits: { maxTextureDimension2D } });
  runtime.preinitializedWebGPUDevice = device;
  const canvas = document.createElement("canvas");
  let context: GPUCanvasContext | undefined;
  let isLost = false;
  const lost = device.lost.then(() => {
    isLost = true;
    return lossMessage;
  });

  const watchForErrors = () => errorKinds.forEach((kind) => device.pushErrorScope(kind));
  watchForErrors();

  async function finish() {
    const errors = Promise.all(errorKinds.map(() => device.popErrorScope()));
    watchForErrors();
    const [found] = await Promise.all([errors, device.queue.onSubmittedWorkDone()]);
    if (isLost) throw new Error(lossMessage);
    const error = found.find((candidate) => candidate !== null);
    if (error) throw new Error(`WebGPU reports: ${error.message.replaceAll(/\s+/g, " ").trim()}`);
  }

  function submit(record: (encoder: GPUCommandEncoder) => void) {
    const encoder = device.createCommandEncoder();
    record(encoder);
    device.queue.submit([encoder.finish()]);
  }
  const source = (texture: number) => ({ texture: runtime.WebGPU.mgrTexture.get(texture) });

  async function read(texture: number, [width, height]: Pair) {
    const bytesPerRow = Math.ceil((4 * width) / 256) * 256;
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const buffer = device.createBuffer({ size: bytesPerRow * height, usage });
    try {
      submit((encoder) => encoder.copyTextureToBuffer(source(texture), { buffer, bytesPerRow }, [width, height]));
      await finish();
      await buffer.mapAsync(GPUMapMode.READ);
      const rows = new Uint8Array(buffer.getMappedRange());
      const texels = new Uint8Array(4 * width * height);
      for (let y = 0; y < height; ++y) {
        texels.set(rows.subarray(y * bytesPerRow, y * bytesPerRow + 4 * width), 4 * width * y);
      }
      return texels;
    } finally {
      buffer.destroy();
    }
  }

  function presentOnGpu(texture: number, size: Pair) {
    resize(canvas, size);
    if (!context) {
      context = canvas.getContext("webgpu") as GPUCanvasContext;
      const usage = GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT;
      context.configure({ device, format: "rgba8unorm", usage });
    }
    const target = { texture: context.getCurrentTexture() };
    submit((encoder) => encoder.copyTextureToTexture(source(texture), target, size));
    return finish();
  }

  /**
   * A software adapter's picture is in the CPU's memory anyway. Unless Chromium composites on Vulkan, giving that adapter
   * a canvas ends the GPU process, and with it every context of the browser.
   */
  async function presentOnCpu(texture: number, size: Pair) {
    const texels = await read(texture, size);
    resize(canvas, size);
    canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(texels.buffer), ...size), 0, 0);
  }

  const software = adapter.info.isFallbackAdapter;
  const present = software ? presentOnCpu : presentOnGpu;
  return { canvas, software, zeroToOneDepth: true, lost, isLost: () => isLost, finish, present, read };
}
