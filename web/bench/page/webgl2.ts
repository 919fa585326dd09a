// sunfit in a deferred renderer on plain WebGL2.
import { createWebGL2Context, type WebGL2View } from "sunfit";
import { height, width } from "../rows.ts";
import { addCasters, constantsOf, frameOf, visible } from "./deferred.ts";
import { createCanvas, readRed, settingsOf, stageOn, type CreateStage, type World } from "./stage.ts";

const shaders = {
  surfaces: [
    `layout(location = 0) in vec3 position;
    layout(location = 1) in vec3 normal;
    out vec3 fromEye, shading;
    void main() { gl_Position = clipFromWorld * vec4(position, 1.0); fromEye = position - eye; shading = normal; }`,
    `in vec3 fromEye, shading;
    layout(location = 0) out vec4 shadingNormal;
    layout(location = 1) out vec4 triangleNormal;
    void main() {
      shadingNormal = vec4(normalize(gl_FrontFacing ? shading : -shading) * 0.5 + 0.5, 1.0);
      if (shadows) triangleNormal = vec4(normalize(cross(dFdx(fromEye), dFdy(fromEye))) * 0.5 + 0.5, 1.0);
    }`,
  ],
  light: [
    `void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`,
    `uniform sampler2D normals, mask;
    out vec4 color;
    void main() {
      vec4 normal = texelFetch(normals, ivec2(gl_FragCoord.xy), 0);
      float light = normal.w * dot(normal.xyz * 2.0 - 1.0, towardSun);
      if (shadows) light *= texelFetch(mask, ivec2(gl_FragCoord.xy), 0).x;
      color = vec4(vec3(light), 1.0);
    }`,
  ],
};

function link(gl: WebGL2RenderingContext, sources: string[], shadows: boolean): WebGLProgram {
  const program = gl.createProgram();
  sources.forEach((source, stage) => {
    const shader = gl.createShader(stage === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)!;
    const constants = "layout(std140) uniform Constants { mat4 clipFromWorld; vec3 eye; vec3 towardSun; };";
    gl.shaderSource(
      shader,
      `#version 300 es\nprecision highp float; const bool shadows = ${shadows}; ${constants}${source}`,
    );
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program)!);
  gl.useProgram(program);
  gl.uniform1i(gl.getUniformLocation(program, "mask"), 1);
  return program;
}

function createImage(gl: WebGL2RenderingContext, format: GLenum): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  return texture;
}

function createFramebuffer(gl: WebGL2RenderingContext, colors: WebGLTexture[], depth: WebGLTexture | null) {
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depth, 0);
  colors.forEach((color, at) =>
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + at, gl.TEXTURE_2D, color, 0),
  );
  gl.drawBuffers(colors.map((_, at) => gl.COLOR_ATTACHMENT0 + at));
  return framebuffer;
}

async function createHost(world: World) {
  const gl = createCanvas().getContext("webgl2", { antialias: false, alpha: false, depth: false })!;
  const clipControl = gl.getExtension("EXT_clip_control");
  clipControl.clipControlEXT(clipControl.LOWER_LEFT_EXT, clipControl.ZERO_TO_ONE_EXT);
  const meshes = world.chunks.map(({ positions, normals, indices, bounds }) => {
    const vertexArray = gl.createVertexArray();
    gl.bindVertexArray(vertexArray);
    [positions, normals].forEach((array, location) => {
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ARRAY_BUFFER, array, gl.STATIC_DRAW);
      gl.vertexAttribPointer(location, 3, gl.FLOAT, false, 0, 0);
      gl.enableVertexAttribArray(location);
    });
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    return { vertexArray, corners: indices.length, bounds };
  });
  gl.bindVertexArray(null);
  const context = await createWebGL2Context(gl, { clipDepth: "zero-to-one" });
  const casters = context.createCasters();
  addCasters(world, casters);
  return { gl, meshes, context, casters };
}

let host: ReturnType<typeof createHost> | undefined;

export const createStage: CreateStage = async (world, row) => {
  const { gl, meshes, context, casters } = await (host ??= createHost(world));
  const view = row.technique ? context.createView(settingsOf(row)) : undefined;
  const depth = createImage(gl, gl.DEPTH_COMPONENT32F);
  const shading = createImage(gl, gl.RGB10_A2);
  const normals = view && !row.depthOnly ? createImage(gl, gl.RGB10_A2) : undefined;
  const surfaces = createFramebuffer(gl, normals ? [shading, normals] : [shading], depth);
  const programs = { surfaces: link(gl, shaders.surfaces, !!normals), light: link(gl, shaders.light, !!view) };
  const constants = gl.createBuffer();

  function begin(framebuffer: WebGLFramebuffer | null, program: WebGLProgram): void {
    for (const state of [gl.BLEND, gl.CULL_FACE, gl.SCISSOR_TEST, gl.DEPTH_TEST]) gl.disable(state);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(0, 0, width, height);
    gl.colorMask(true, true, true, true);
    gl.useProgram(program);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, constants);
  }

  function drawSurfaces(): void {
    begin(surfaces, programs.surfaces);
    gl.bufferData(gl.UNIFORM_BUFFER, constantsOf(world), gl.STREAM_DRAW);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.GREATER);
    gl.depthMask(true);
    gl.clearBufferfv(gl.DEPTH, 0, [0]);
    gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
    for (const { vertexArray, corners } of visible(world, meshes)) {
      gl.bindVertexArray(vertexArray);
      gl.drawElements(gl.TRIANGLES, corners, gl.UNSIGNED_SHORT, 0);
    }
    gl.bindVertexArray(null);
  }

  function drawMask(view: WebGL2View): WebGLTexture {
    context.beginFrame();
    casters.update();
    view.fit(frameOf(world, casters), { depth, normals });
    view.draw();
    view.resolve();
    return view.resources().mask!;
  }

  const stage = stageOn(gl, () => {
    drawSurfaces();
    const textures = view ? [shading, drawMask(view)] : [shading];
    begin(null, programs.light);
    textures.forEach((texture, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
    });
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  });
  if (!view) return stage;
  return {
    ...stage,
    mask() {
      stage.frame();
      createFramebuffer(gl, [view.resources().mask!], null);
      return readRed(gl);
    },
  };
};
