// A small host on plain WebGL2.
import { createWebGL2Context } from "sunfit";
import { casterGlsl, lightsGlsl, lookupGlsl } from "sunfit/chunks";
import { BaseHost, groundDepth, height, size } from "./host.js";

const screen = "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }";

export class Host extends BaseHost {
  gl = new OffscreenCanvas(size, size).getContext("webgl2", { antialias: false });

  createContext(options) {
    return createWebGL2Context(this.gl, options);
  }

  record(calls) {
    calls();
  }

  #createTexture(format) {
    const { gl } = this;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, size, size);
    return texture;
  }

  createMask() {
    return this.#createTexture(this.gl.R8);
  }

  createDepth(value = groundDepth) {
    const { gl } = this;
    const depth = this.#createTexture(gl.DEPTH_COMPONENT24);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depth, 0);
    gl.clearBufferfv(gl.DEPTH, 0, [value]);
    return depth;
  }

  /** `textures` has a uniform's [target, texture, sampler] by its name. */
  #use(vertex, fragment, textures) {
    const { gl } = this;
    const program = gl.createProgram();
    for (const [stage, text] of [
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ]) {
      const shader = gl.createShader(stage);
      gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${text}`);
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    Object.entries(textures).forEach(([name, [target, texture, sampler = null]], unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(target, texture);
      gl.bindSampler(unit, sampler);
      gl.uniform1i(gl.getUniformLocation(program, name), unit);
    });
  }

  #shade(declarations, value, textures) {
    const { gl } = this;
    const main = `out vec4 color; void main() {
      vec2 ground = gl_FragCoord.xy * (20.0 / ${size}.0) - 10.0;
      vec3 position = vec3(ground.x, -10, -ground.y), normal = vec3(0, 1, 0);
      color = vec4(${value}); }`;
    this.#use(screen, declarations + main, textures);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, size, size);
    gl.disable(gl.DEPTH_TEST);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const rgba = new Uint8Array(4 * size * size);
    gl.readPixels(0, 0, size, size, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
    return Array.from(
      { length: size * size },
      (_, i) => rgba[4 * ((size - 1 - Math.floor(i / size)) * size + (i % size))],
    );
  }

  show(mask) {
    const image = [this.gl.TEXTURE_2D, mask, this.view.resources().sampler];
    return this.#shade("uniform sampler2D image;", "texelFetch(image, ivec2(gl_FragCoord.xy), 0).x", { image });
  }

  lookUp(call) {
    const { TEXTURE_2D, TEXTURE_2D_ARRAY } = this.gl;
    const { fit, depthMap, softMap, sampler, shadowSampler } = this.view.resources();
    return this.#shade(lookupGlsl, call, {
      sunfitFit: [TEXTURE_2D, fit],
      sunfitDepthMap: [TEXTURE_2D_ARRAY, depthMap, sampler],
      sunfitSoftMap: [TEXTURE_2D_ARRAY, softMap],
      sunfitShadowMap: [TEXTURE_2D_ARRAY, depthMap, shadowSampler],
    });
  }

  lookUpLight(lights, call) {
    const resources = lights.resources();
    // Both chunks, since they must be able to share a shader.
    return this.#shade(lookupGlsl + lightsGlsl, call, {
      sunfitLights: [this.gl.TEXTURE_2D, resources.lights],
      sunfitLightAtlas: [this.gl.TEXTURE_2D_ARRAY, resources.atlas, resources.sampler],
    });
  }

  /** X from -6 to -3, and Z from -8 to -2. */
  drawHostQuad = (cascade) => {
    const { gl } = this;
    const corner = `vec3(-6 + 3 * (gl_VertexID & 1), ${height - 10}, -8 + 3 * (gl_VertexID & 2))`;
    const vertex = `${casterGlsl} void main() { sunfitEmitCaster(${cascade}u, ${corner}); }`;
    this.#use(vertex, "void main() {}", { sunfitFit: [gl.TEXTURE_2D, this.view.resources().fit] });
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  };

  read({ buffer, offset, size }) {
    const floats = new Float32Array(size / 4);
    this.gl.bindBuffer(this.gl.ARRAY_BUFFER, buffer);
    this.gl.getBufferSubData(this.gl.ARRAY_BUFFER, offset, floats);
    return [...floats];
  }

  /** The entries of Emscripten's tables. */
  handles() {
    return Object.values(this.context.runtime.native.GL).filter(Array.isArray).flat().filter(Boolean).length;
  }

  #event(name, cause) {
    return new Promise((resolve) => {
      // The browser restores a context only after the event of its loss has been handled.
      const handle = (event) => (event.preventDefault(), setTimeout(resolve));
      this.gl.canvas.addEventListener(name, handle, { once: true });
      cause();
    });
  }

  lose() {
    this.loser = this.gl.getExtension("WEBGL_lose_context");
    return this.#event("webglcontextlost", () => this.loser.loseContext());
  }

  restore() {
    return this.#event("webglcontextrestored", () => this.loser.restoreContext());
  }
}
