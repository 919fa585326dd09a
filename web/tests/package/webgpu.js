// A small host on plain WebGPU.
import { createWebGPUContext } from "sunfit";
import { casterWgsl, cullWgsl, lightsWgsl, lookupWgsl } from "sunfit/chunks";
import { BaseHost, groundDepth, height, size } from "./host.js";

// Firefox compiles a shader in another way once it has an override.
const placed = (chunk, name) =>
  `${chunk} override hosts${name} = 1u; const sunfit${name}Group = 0; const sunfit${name}Binding = 0;`;

const uniform = { buffer: { type: "uniform" } };
const storage = { buffer: { type: "read-only-storage" } };
const map = { texture: { sampleType: "unfilterable-float", viewDimension: "2d-array" } };
const nearest = { sampler: { type: "non-filtering" } };

export class Host extends BaseHost {
  async createContext(options) {
    this.device ??= await (await navigator.gpu.requestAdapter()).requestDevice();
    return createWebGPUContext(this.device, options);
  }

  record(calls) {
    const encoder = this.device.createCommandEncoder();
    calls(encoder);
    this.device.queue.submit([encoder.finish()]);
  }

  createMask() {
    const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING;
    return this.device.createTexture({ size: [size, size], format: "rgba8unorm", usage }).createView();
  }

  createDepth(depthClearValue = groundDepth, sampleCount = 1) {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    const depth = this.device.createTexture({ size: [size, size], format: "depth24plus-stencil8", usage, sampleCount });
    const attachment = {
      view: depth.createView(),
      depthClearValue,
      depthLoadOp: "clear",
      depthStoreOp: "store",
      stencilReadOnly: true,
    };
    this.record((encoder) =>
      encoder.beginRenderPass({ colorAttachments: [], depthStencilAttachment: attachment }).end(),
    );
    return depth;
  }

  upload(array) {
    const buffer = this.device.createBuffer({
      size: array.byteLength,
      usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST,
    });
    this.device.queue.writeBuffer(buffer, 0, array);
    return buffer;
  }

  /** `bindings` is a list of [layout, resource]. */
  #bind(visibility, bindings) {
    const { device } = this;
    const layout = device.createBindGroupLayout({
      entries: bindings.map(([kind], binding) => ({ binding, visibility, ...kind })),
    });
    const group = device.createBindGroup({
      layout,
      entries: bindings.map(([, resource], binding) => ({ binding, resource })),
    });
    return { group, layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }) };
  }

  async #shade(declarations, value, bindings) {
    const { device } = this;
    const buffer = device.createBuffer({
      size: 4 * size * size,
      usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC,
    });
    const code = `${declarations}
      @group(0) @binding(${bindings.length}) var<storage, read_write> picture: array<f32>;
      @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) pixel: vec3u) {
        let ground = (vec2f(pixel.xy) + 0.5) * (20.0 / ${size}) - 10;
        let position = vec3f(ground.x, -10, ground.y);
        let normal = vec3f(0, 1, 0);
        picture[pixel.y * ${size} + pixel.x] = f32(${value});
      }`;
    const { group, layout } = this.#bind(GPUShaderStage.COMPUTE, [
      ...bindings,
      [{ buffer: { type: "storage" } }, { buffer }],
    ]);
    this.record((encoder) => {
      const pass = encoder.beginComputePass();
      pass.setPipeline(
        device.createComputePipeline({ layout, compute: { module: device.createShaderModule({ code }) } }),
      );
      pass.setBindGroup(0, group);
      pass.dispatchWorkgroups(size, size);
      pass.end();
    });
    return (await this.read({ buffer, offset: 0, size: buffer.size })).map((value) => Math.round(255 * value));
  }

  show(mask) {
    const image = "@group(0) @binding(0) var image: texture_2d<f32>;";
    return this.#shade(image, "textureLoad(image, pixel.xy, 0).x", [[{ texture: {} }, mask]]);
  }

  lookUp(call) {
    const { fit, depthMap, sampler, softMap } = this.view.resources();
    return this.#shade(placed(lookupWgsl, "Lookup"), call, [
      [uniform, fit],
      [map, depthMap],
      [nearest, sampler],
      [map, softMap],
    ]);
  }

  lookUpLight(lights, call) {
    const resources = lights.resources();
    const chunks = placed(lookupWgsl, "Lookup") + placed(lightsWgsl, "Lights");
    return this.#shade(chunks, call, [
      [storage, resources.lights],
      [map, resources.atlas],
      [nearest, resources.sampler],
    ]);
  }

  cull(call) {
    const { fit, tiles } = this.view.resources();
    return this.#shade(placed(cullWgsl, "Cull"), call, [
      [uniform, fit],
      [storage, tiles],
    ]);
  }

  /** X from -6 to -3, and Z from -8 to -2. */
  drawHostQuad = (pass, cascade) => {
    const { device } = this;
    const code = `${placed(casterWgsl, "Caster")}
      @vertex fn main(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
        return sunfitEmitCaster(${cascade}, vec3f(-6 + 3 * f32(corner & 1), ${height - 10}, -8 + 3 * f32(corner & 2)));
      }`;
    const { group, layout } = this.#bind(GPUShaderStage.VERTEX, [[uniform, this.view.resources().fit]]);
    pass.setPipeline(
      device.createRenderPipeline({
        layout,
        vertex: { module: device.createShaderModule({ code }) },
        primitive: { topology: "triangle-strip" },
        depthStencil: { format: "depth32float", depthCompare: "greater", depthWriteEnabled: true },
      }),
    );
    pass.setBindGroup(0, group);
    pass.draw(4);
  };

  async read({ buffer, offset, size }) {
    const copy = this.device.createBuffer({ size, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
    this.record((encoder) => encoder.copyBufferToBuffer(buffer, offset, copy, 0, size));
    await copy.mapAsync(GPUMapMode.READ);
    return [...new Float32Array(copy.getMappedRange())];
  }

  /** The entries of Emscripten's tables. */
  handles() {
    return Object.values(this.context.runtime.native.WebGPU).flatMap((table) => Object.keys(table.objects ?? {}))
      .length;
  }

  async lose() {
    this.device.destroy();
    await this.device.lost;
  }

  restore() {
    this.device = undefined;
  }
}
