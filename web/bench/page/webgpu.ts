// sunfit in a deferred renderer on plain WebGPU.
import { createWebGPUContext } from "sunfit";
import { height, width } from "../rows.ts";
import { addCasters, constantsOf, frameOf, visible } from "./deferred.ts";
import { settingsOf, type CreateStage, type World } from "./stage.ts";

const code = `
struct Constants { clipFromWorld: mat4x4f, eye: vec3f, towardSun: vec3f }
@group(0) @binding(0) var<uniform> constants: Constants;
@group(0) @binding(1) var normals: texture_2d<f32>;
@group(0) @binding(2) var mask: texture_2d<f32>;

struct Vertex { @builtin(position) clip: vec4f, @location(0) fromEye: vec3f, @location(1) shading: vec3f }
@vertex fn place(@location(0) position: vec3f, @location(1) normal: vec3f) -> Vertex {
  return Vertex(constants.clipFromWorld * vec4f(position, 1), position - constants.eye, normal);
}
fn encode(normal: vec3f) -> vec4f { return vec4f(normalize(normal) * 0.5 + 0.5, 1); }
@fragment fn surface(vertex: Vertex, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  return encode(select(-vertex.shading, vertex.shading, front));
}
struct Normals { @location(0) shading: vec4f, @location(1) triangle: vec4f }
@fragment fn surfaceAndTriangle(vertex: Vertex, @builtin(front_facing) front: bool) -> Normals {
  let triangle = cross(dpdy(vertex.fromEye), dpdx(vertex.fromEye));
  return Normals(encode(select(-vertex.shading, vertex.shading, front)), encode(triangle));
}

@vertex fn screen(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
  return vec4f(select(vec2f(-1), vec2f(3), vec2u(corner) == vec2u(1, 2)), 0, 1);
}
fn sunAt(pixel: vec2u) -> f32 {
  let normal = textureLoad(normals, pixel, 0);
  return normal.w * dot(normal.xyz * 2 - 1, constants.towardSun);
}
@fragment fn light(@builtin(position) pixel: vec4f) -> @location(0) vec4f { return vec4f(sunAt(vec2u(pixel.xy))); }
@fragment fn lightAndShade(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  return vec4f(sunAt(vec2u(pixel.xy)) * textureLoad(mask, vec2u(pixel.xy), 0).x);
}`;

async function createHost(world: World) {
  const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
  function upload(array: Float32Array | Uint16Array, usage: number): GPUBuffer {
    const buffer = device.createBuffer({ size: 4 * Math.ceil(array.byteLength / 4), usage, mappedAtCreation: true });
    new Uint8Array(buffer.getMappedRange()).set(new Uint8Array(array.buffer));
    buffer.unmap();
    return buffer;
  }
  const meshes = world.chunks.map(({ positions, normals, indices, bounds }) => ({
    vertices: [positions, normals].map((array) => upload(array, GPUBufferUsage.VERTEX)),
    indices: upload(indices, GPUBufferUsage.INDEX),
    corners: indices.length,
    bounds,
  }));
  const context = await createWebGPUContext(device);
  const casters = context.createCasters();
  addCasters(world, casters);
  return { device, meshes, context, casters };
}

function createPipelines(device: GPUDevice, targets: GPUTexture[], shadows: boolean) {
  const module = device.createShaderModule({ code });
  const buffers = [0, 1].map((shaderLocation): GPUVertexBufferLayout => ({
    arrayStride: 12,
    attributes: [{ shaderLocation, offset: 0, format: "float32x3" }],
  }));
  return {
    surfaces: device.createRenderPipeline({
      layout: "auto",
      vertex: { module, entryPoint: "place", buffers },
      fragment: {
        module,
        entryPoint: targets.length > 1 ? "surfaceAndTriangle" : "surface",
        targets: targets.map(({ format }) => ({ format })),
      },
      depthStencil: { format: "depth32float", depthCompare: "greater", depthWriteEnabled: true },
    }),
    light: device.createRenderPipeline({
      layout: "auto",
      vertex: { module, entryPoint: "screen" },
      fragment: { module, entryPoint: shadows ? "lightAndShade" : "light", targets: [{ format: "rgba8unorm" }] },
    }),
  };
}

async function readRed(device: GPUDevice, texture: GPUTexture): Promise<Uint8Array> {
  const buffer = device.createBuffer({
    size: 4 * width * height,
    usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
  });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 4 * width }, [width, height]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  return new Uint8Array(buffer.getMappedRange()).filter((_, index) => index % 4 === 0);
}

const cleared = (texture: GPUTexture) => ({ view: texture.createView(), loadOp: "clear", storeOp: "store" }) as const;

let host: ReturnType<typeof createHost> | undefined;

export const createStage: CreateStage = async (world, row) => {
  const { device, meshes, context, casters } = await (host ??= createHost(world));
  const view = row.technique ? context.createView(settingsOf(row)) : undefined;
  const { RENDER_ATTACHMENT, STORAGE_BINDING, TEXTURE_BINDING, COPY_SRC } = GPUTextureUsage;
  const createImage = (format: GPUTextureFormat, usage = RENDER_ATTACHMENT) =>
    device.createTexture({ size: [width, height], format, usage: usage | TEXTURE_BINDING | COPY_SRC });
  const [depth, shading, color] = [createImage("depth32float"), createImage("rgb10a2unorm"), createImage("rgba8unorm")];
  const normals = view && !row.depthOnly ? createImage("rgb10a2unorm") : undefined;
  const mask = view && createImage("rgba8unorm", STORAGE_BINDING);
  const targets = normals ? [shading, normals] : [shading];
  const pipelines = createPipelines(device, targets, !!view);
  const constants = device.createBuffer({ size: 96, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });

  function passOf(pipeline: GPURenderPipeline, textures: GPUTexture[], descriptor: GPURenderPassDescriptor) {
    const resources = [{ buffer: constants }, ...textures.map((texture) => texture.createView())];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
    return (encoder: GPUCommandEncoder) => {
      const pass = encoder.beginRenderPass(descriptor);
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, group);
      return pass;
    };
  }
  const beginSurfaces = passOf(pipelines.surfaces, [], {
    colorAttachments: targets.map(cleared),
    depthStencilAttachment: {
      view: depth.createView(),
      depthClearValue: 0,
      depthLoadOp: "clear",
      depthStoreOp: "store",
    },
  });
  const beginLight = passOf(pipelines.light, mask ? [shading, mask] : [shading], {
    colorAttachments: [cleared(color)],
  });

  function frame(): Promise<void> {
    device.queue.writeBuffer(constants, 0, constantsOf(world));
    const encoder = device.createCommandEncoder();
    const surfaces = beginSurfaces(encoder);
    for (const { vertices, indices, corners } of visible(world, meshes)) {
      vertices.forEach((buffer, slot) => surfaces.setVertexBuffer(slot, buffer));
      surfaces.setIndexBuffer(indices, "uint16");
      surfaces.drawIndexed(corners);
    }
    surfaces.end();
    if (view) {
      context.beginFrame();
      casters.update(encoder);
      view.fit(encoder, frameOf(world, casters), { depth, normals });
      view.draw(encoder);
      view.resolve(encoder, { mask });
    }
    const light = beginLight(encoder);
    light.draw(3);
    light.end();
    device.queue.submit([encoder.finish()]);
    return device.queue.onSubmittedWorkDone();
  }

  const read = (texture: GPUTexture) => () => frame().then(() => readRed(device, texture));
  return { frame, picture: read(color), mask: mask && read(mask) };
};
