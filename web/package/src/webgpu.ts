// sunfit on the host's GPUDevice.
import { Casters, Instance } from "./casters.ts";
import { Context } from "./context.ts";
import { refuse, requireLength, requireObject } from "./error.ts";
import type { Lender, Loan } from "./loans.ts";
import type { Manager } from "./native.js";
import { Runtime } from "./runtime.ts";
import { Stream } from "./streams.ts";
import { tagOf } from "./structs.ts";
import type {
  BufferStream,
  ContextOptions,
  Frame,
  LightsFrame,
  LightsSettings,
  ResolveOptions,
  Settings,
  Surfaces,
  Vector,
} from "./types.ts";
import { Lights, View } from "./views.ts";

export interface WebGPUContextOptions extends ContextOptions {
  /** The adapter is a CPU, for which sunfit arranges some work differently. Unless set, the device is asked. */
  software?: boolean;
}

/** A texture stands for its default view, of the depth aspect alone if it also has stencil. */
export type WebGPUImage = GPUTexture | GPUTextureView;

/** Both need `GPUTextureUsage.TEXTURE_BINDING`. */
export interface WebGPUSurfaces extends Surfaces<WebGPUImage> {
  /** Of `depth`; needed only with a multisampled view. */
  depthSamples?: number;
}

/** Each can be a bind group's resource. Views are 2D arrays, but for the mask, and are bound as unfilterable floats. */
export interface WebGPUResources {
  fit: GPUBufferBinding;
  depthMap: GPUTextureView;
  sampler: GPUSampler;
  tiles: GPUBufferBinding;
  softMap: GPUTextureView;
  /** The view's own, once a resolve has used it. */
  mask: GPUTextureView | null;
  /** A source for copies, which starts with the four words of a `sunfit_counters`. */
  counters: GPUBufferBinding;
  /** Changes when any of the above does, in a fit or a resolve. */
  version: number;
}

export interface WebGPULightsResources {
  lights: GPUBufferBinding;
  atlas: GPUTextureView;
  sampler: GPUSampler;
  counters: GPUBufferBinding;
  /** Changes when any of the above does, in a draw. */
  version: number;
}

type Range = { buffer: number; offset: number; bytes: number };
type Ids<Resources> = { [Key in keyof Resources]: Resources[Key] extends GPUBufferBinding ? Range : number };

const bindingOf = (runtime: Runtime, { buffer, offset, bytes }: Range): GPUBufferBinding => ({
  buffer: runtime.native.WebGPU.mgrBuffer.get(buffer)!,
  offset,
  size: bytes,
});

function record(runtime: Runtime, encoder: GPUCommandEncoder, call: (encoder: number) => void): void {
  if (tagOf(encoder) !== "GPUCommandEncoder") refuse("encoder must be a GPUCommandEncoder");
  const encoders = runtime.native.WebGPU.mgrCommandEncoder;
  const id = encoders.create(encoder);
  try {
    call(id);
  } finally {
    encoders.release(id);
  }
}

/** Calls that take an encoder record outside a pass. Submit a frame's encoders in the order of recording. */
export class WebGPUContext extends Context {
  /** @internal */ drawCascade: ((pass: GPURenderPassEncoder, cascade: number) => void) | undefined;
  /** @internal */ readonly drawCallback = this.runtime.native.addFunction((_user, pass, cascade) => {
    this.runtime.callBack(() => this.drawCascade!(this.runtime.native.WebGPU.mgrRenderPassEncoder.get(pass)!, cascade));
  }, "vppi");

  createCasters(): WebGPUCasters {
    return new WebGPUCasters(this);
  }

  createView(settings: Settings = {}): WebGPUView {
    return new WebGPUView(this, settings);
  }

  createLights(settings: LightsSettings = {}): WebGPULights {
    return new WebGPULights(this, settings);
  }

  /** Call, before the next frame begins, if none of this frame's commands will be submitted. */
  discardFrame(): void {
    this.runtime.run(() => this.runtime.call("_sunfit_context_discard_frame", this.handle));
    for (const part of this.parts) part.endFrame?.(false);
  }
}

export class WebGPUCasters extends Casters {
  /** Uploads and poses what has changed. Call it after the frame's edits, and before any fit. */
  update(encoder: GPUCommandEncoder): void {
    const { runtime } = this;
    record(runtime, encoder, (id) => runtime.run(() => runtime.call("_sunfit_wgpu_casters_update", this.handle, id)));
    this.updated();
  }

  /**
   * The next update reads the instances' matrices from a buffer, one element each: the three top rows, one after
   * another, with translations counted from `origin`. Call again when they change.
   */
  readTransforms(instances: readonly Instance[], rows: BufferStream, origin: Vector = [0, 0, 0]): void {
    if (!Array.isArray(instances)) refuse("instances must be an array");
    requireLength(origin, 3, "origin");
    const names = BigUint64Array.from(instances, (instance) => this.nameOf(instance, Instance, "an instance"));
    this.reading((loans) => {
      const { structs } = this.runtime;
      this.runtime.call(
        "_sunfit_instances_read_transforms",
        this.handle,
        structs.put("uint64", names, "instances"),
        names.length,
        structs.put("stream", new Stream(rows, 12, "rows", loans).holding(names.length), "rows"),
        structs.put("double", Float64Array.from(origin), "origin"),
      );
    });
  }

  /** Three floats a vertex, before the instance's matrix, to draw the very surface that casts. Ask after each update. */
  posedVertices(instance: Instance): { positions: GPUBufferBinding; normals: GPUBufferBinding | null } {
    const { runtime } = this;
    const name = this.nameOf(instance, Instance, "instance");
    const { positions, normals } = runtime.ask<Record<"positions" | "normals", Range>>(
      "wgpu_posed_vertices",
      "_sunfit_wgpu_instance_posed_vertices",
      this.handle,
      name,
    );
    return { positions: bindingOf(runtime, positions), normals: normals.buffer ? bindingOf(runtime, normals) : null };
  }
}

function withSamples(surfaces: WebGPUSurfaces): WebGPUSurfaces {
  const samples = (surfaces?.depth as GPUTexture | undefined)?.sampleCount ?? 1;
  return samples > 1 ? { ...surfaces, depthSamples: samples } : surfaces;
}

export class WebGPUView extends View {
  /** Fits the cascades to the depth buffer. With a `secondEye`, give surfaces for each. */
  fit(encoder: GPUCommandEncoder, frame: Frame, surfaces: WebGPUSurfaces | readonly WebGPUSurfaces[]): void {
    const eyes = [surfaces].flat().map(withSamples);
    record(this.runtime, encoder, (id) => this.recordFit("wgpu", [id], frame, eyes));
  }

  /**
   * Culls and draws the casters. If the frame has `hostCasters`, the callback draws those into each cascade: both faces,
   * into "depth32float" or with `sixteenBitMaps` "depth16unorm", comparing with "greater".
   */
  draw(encoder: GPUCommandEncoder, drawHostCasters?: (pass: GPURenderPassEncoder, cascade: number) => void): void {
    const context = this.context as WebGPUContext;
    record(this.runtime, encoder, (id) =>
      this.runtime.run(() => {
        context.drawCascade = drawHostCasters;
        this.runtime.call("_sunfit_wgpu_view_draw", this.handle, id, drawHostCasters ? context.drawCallback : 0, 0);
      }),
    );
  }

  /** Writes each pixel's visibility, at its place in the depth buffer, to the red of an "rgba8unorm" storage texture. */
  resolve(encoder: GPUCommandEncoder, options: ResolveOptions<WebGPUImage> = {}): void {
    record(this.runtime, encoder, (id) => this.recordResolve("wgpu", [id], options));
  }

  /** Valid from the first fit. */
  resources(): WebGPUResources {
    const { runtime } = this;
    const ids = runtime.ask<Ids<WebGPUResources>>("wgpu_resources", "_sunfit_wgpu_view_resources", this.handle);
    const { mgrTextureView: views, mgrSampler: samplers } = runtime.native.WebGPU;
    return {
      fit: bindingOf(runtime, ids.fit),
      depthMap: views.get(ids.depthMap)!,
      sampler: samplers.get(ids.sampler)!,
      tiles: bindingOf(runtime, ids.tiles),
      softMap: views.get(ids.softMap)!,
      mask: views.get(ids.mask) ?? null,
      counters: bindingOf(runtime, ids.counters),
      version: ids.version,
    };
  }
}

export class WebGPULights extends Lights {
  /** Sizes the lights' tiles, and draws the casters into them, after their update. It needs no depth buffer. */
  draw(encoder: GPUCommandEncoder, frame: LightsFrame): void {
    record(this.runtime, encoder, (id) => this.recordDraw("wgpu", [id], frame));
  }

  /** Valid from the first draw. */
  resources(): WebGPULightsResources {
    const { runtime } = this;
    const ids = runtime.ask<Ids<WebGPULightsResources>>(
      "wgpu_lights_resources",
      "_sunfit_wgpu_lights_get_resources",
      this.handle,
    );
    return {
      lights: bindingOf(runtime, ids.lights),
      atlas: runtime.native.WebGPU.mgrTextureView.get(ids.atlas)!,
      sampler: runtime.native.WebGPU.mgrSampler.get(ids.sampler)!,
      counters: bindingOf(runtime, ids.counters),
      version: ids.version,
    };
  }
}

function lenderOf(runtime: Runtime): Lender {
  const ids = new WeakMap<object, number>();
  const views = new WeakMap<GPUTexture, GPUTextureView>();
  function lend<Thing extends object>(table: Manager<Thing>, object: Thing): Loan {
    const known = ids.get(object);
    const id = known ?? table.create(object);
    if (known) ++(table.objects[id] ??= { refcount: 0, object }).refcount;
    else ids.set(object, id);
    return { id, end: () => table.release(id) };
  }
  function viewOf(texture: GPUTexture): GPUTextureView {
    if (!views.has(texture)) {
      const aspect = texture.format.includes("-stencil") ? "depth-only" : "all";
      views.set(texture, texture.createView({ aspect, mipLevelCount: 1 }));
    }
    return views.get(texture)!;
  }
  return {
    texture(image, name) {
      const view = tagOf(image) === "GPUTexture" ? viewOf(image as GPUTexture) : image;
      if (tagOf(view) !== "GPUTextureView") refuse(`${name} must be a GPUTexture or a GPUTextureView`);
      return lend(runtime.native.WebGPU.mgrTextureView, view as GPUTextureView);
    },
    buffer(buffer, name) {
      if (tagOf(buffer) !== "GPUBuffer") refuse(`${name} must be a GPUBuffer`);
      if (!((buffer as GPUBuffer).usage & GPUBufferUsage.STORAGE)) refuse(`${name} needs GPUBufferUsage.STORAGE`);
      const loan = lend(runtime.native.WebGPU.mgrBuffer, buffer as GPUBuffer);
      return { ...loan, id: Number(runtime.native._sunfit_wgpu_buffer!(loan.id)) };
    },
  };
}

/** It needs no optional feature and no raised limit. */
export async function createWebGPUContext(
  device: GPUDevice,
  options: WebGPUContextOptions = {},
): Promise<WebGPUContext> {
  if (tagOf(device) !== "GPUDevice") refuse("device must be a GPUDevice");
  requireObject(options, "options");
  // A promise cannot be unsubscribed from, so it holds only this.
  const listener: { runtime?: Runtime } = {};
  const api = { clipDepth: "zero-to-one", flippedY: true, detach: () => delete listener.runtime } as const;
  const runtime = await Runtime.create(api, options);
  const handle = runtime.run((structs) => {
    const { mgrDevice, mgrQueue } = runtime.native.WebGPU;
    const desc = {
      device: mgrDevice.create(device, { queueId: mgrQueue.create(device.queue) }),
      software: options.software ?? device.adapterInfo?.isFallbackAdapter,
      onError: runtime.onError,
    };
    return runtime.ask<number>(
      "handle",
      "_sunfit_wgpu_context_create",
      structs.put("wgpu_context_desc", desc, "options"),
    );
  });
  runtime.onLost = options.onLost;
  listener.runtime = runtime;
  listenForLoss(device, listener);
  return new WebGPUContext(runtime, handle, lenderOf(runtime));
}

function listenForLoss(device: GPUDevice, listener: { runtime?: Runtime }): void {
  void device.lost.then(({ message }) => listener.runtime?.lose(`the WebGPU device was lost: ${message}`));
}
