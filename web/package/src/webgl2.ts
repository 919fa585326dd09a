// sunfit on the host's WebGL2RenderingContext.
import { Casters, Instance } from "./casters.ts";
import { Context } from "./context.ts";
import { refuse, requireObject, SunfitError } from "./error.ts";
import type { Lender, Loan } from "./loans.ts";
import { Runtime } from "./runtime.ts";
import { tagOf } from "./structs.ts";
import type {
  ClipDepth,
  ContextOptions,
  Frame,
  LightsFrame,
  LightsSettings,
  ResolveOptions,
  Settings,
  Surfaces,
} from "./types.ts";
import { Lights, View } from "./views.ts";

export interface WebGL2ContextOptions extends ContextOptions {
  /** "zero-to-one" if the host has set EXT_clip_control so, and keeps it so. */
  clipDepth?: ClipDepth;
}

/** For `gl.ARRAY_BUFFER`. */
export interface WebGL2Range {
  buffer: WebGLBuffer;
  offset: number;
  size: number;
}

/** The comments name the chunks' uniforms. */
export interface WebGL2Resources {
  /** `sunfitFit`, a TEXTURE_2D. */
  fit: WebGLTexture;
  /** `sunfitDepthMap` with `sampler`, and `sunfitShadowMap` with `shadowSampler`; a TEXTURE_2D_ARRAY. */
  depthMap: WebGLTexture;
  /** `sunfitSoftMap`, a TEXTURE_2D_ARRAY. */
  softMap: WebGLTexture | null;
  /** The view's own, a TEXTURE_2D, once a resolve has used it. */
  mask: WebGLTexture | null;
  sampler: WebGLSampler;
  shadowSampler: WebGLSampler;
}

export interface WebGL2LightsResources {
  /** `sunfitLights`, a TEXTURE_2D. */
  lights: WebGLTexture;
  /** `sunfitLightAtlas` with `sampler`, a TEXTURE_2D_ARRAY. */
  atlas: WebGLTexture;
  sampler: WebGLSampler;
}

type Names<Resources> = Record<keyof Resources, number>;

/** Every call, also one that destroys, may change GL state; the manual lists which. */
export class WebGL2Context extends Context {
  /** @internal */ drawCascade: ((cascade: number) => void) | undefined;
  /** @internal */ readonly drawCallback = this.runtime.native.addFunction(
    (_user, cascade) => this.runtime.callBack(() => this.drawCascade!(cascade)),
    "vpi",
  );

  createCasters(): WebGL2Casters {
    return new WebGL2Casters(this);
  }

  createView(settings: Settings = {}): WebGL2View {
    return new WebGL2View(this, settings);
  }

  createLights(settings: LightsSettings = {}): WebGL2Lights {
    return new WebGL2Lights(this, settings);
  }
}

export class WebGL2Casters extends Casters {
  /** Uploads and poses what has changed. Call it after the frame's edits, and before any fit. */
  update(): void {
    this.runtime.run(() => this.runtime.call("_sunfit_gl_casters_update", this.handle));
  }

  /** Three floats a vertex, before the instance's matrix, to draw the very surface that casts. Ask after each update. */
  posedVertices(instance: Instance): { positions: WebGL2Range; normals: WebGL2Range | null } {
    type Range = { buffer: number; offset: number; bytes: number };
    const name = this.nameOf(instance, Instance, "instance");
    const { positions, normals } = this.runtime.ask<Record<"positions" | "normals", Range>>(
      "gl_posed_vertices",
      "_sunfit_gl_instance_posed_vertices",
      this.handle,
      name,
    );
    const range = ({ buffer, offset, bytes }: Range) => ({
      buffer: this.runtime.native.GL.buffers[buffer]!,
      offset,
      size: bytes,
    });
    return { positions: range(positions), normals: normals.buffer ? range(normals) : null };
  }
}

export class WebGL2View extends View {
  /** Fits the cascades to the depth buffer, a TEXTURE_2D. With a `secondEye`, give surfaces for each. */
  fit(frame: Frame, surfaces: Surfaces<WebGLTexture> | readonly Surfaces<WebGLTexture>[]): void {
    this.recordFit("gl", [], frame, surfaces);
  }

  /**
   * Culls and draws the casters. If the frame has `hostCasters`, the callback draws those into each cascade, and leaves
   * framebuffer, viewport and depth test as it finds them.
   */
  draw(drawHostCasters?: (cascade: number) => void): void {
    const context = this.context as WebGL2Context;
    this.runtime.run(() => {
      context.drawCascade = drawHostCasters;
      this.runtime.call("_sunfit_gl_view_draw", this.handle, drawHostCasters ? context.drawCallback : 0, 0);
    });
  }

  /** Writes each pixel's visibility, at its place in the depth buffer, to the red of a TEXTURE_2D. */
  resolve(options: ResolveOptions<WebGLTexture> = {}): void {
    this.recordResolve("gl", [], options);
  }

  /** Ask in each frame, after the fit and after a resolve: they move. */
  resources(): WebGL2Resources {
    const names = this.runtime.ask<Names<WebGL2Resources>>("gl_resources", "_sunfit_gl_view_resources", this.handle);
    const { textures, samplers } = this.runtime.native.GL;
    return {
      fit: textures[names.fit]!,
      depthMap: textures[names.depthMap]!,
      softMap: textures[names.softMap] ?? null,
      mask: textures[names.mask] ?? null,
      sampler: samplers[names.sampler]!,
      shadowSampler: samplers[names.shadowSampler]!,
    };
  }
}

export class WebGL2Lights extends Lights {
  /** Sizes the lights' tiles, and draws the casters into them, after their update. It needs no depth buffer. */
  draw(frame: LightsFrame): void {
    this.recordDraw("gl", [], frame);
  }

  /** Ask after each draw. */
  resources(): WebGL2LightsResources {
    const names = this.runtime.ask<Names<WebGL2LightsResources>>(
      "gl_lights_resources",
      "_sunfit_gl_lights_get_resources",
      this.handle,
    );
    const { textures, samplers } = this.runtime.native.GL;
    return { lights: textures[names.lights]!, atlas: textures[names.atlas]!, sampler: samplers[names.sampler]! };
  }
}

function lenderOf(runtime: Runtime): Lender {
  const loans = new WeakMap<WebGLTexture, Loan & { count: number }>();
  return {
    texture(texture, name) {
      if (tagOf(texture) !== "WebGLTexture") refuse(`${name} must be a WebGLTexture`);
      const { GL } = runtime.native;
      let loan = loans.get(texture!);
      if (!loan) {
        const end = () => {
          if (--made.count === 0 && runtime.usable) runtime.native.GL.textures[made.id] = null;
        };
        const made = { id: GL.getNewId(GL.textures), count: 0, end };
        loans.set(texture!, (loan = made));
      }
      ++loan.count;
      GL.textures[loan.id] = texture!;
      return loan;
    },
    buffer(_buffer, name) {
      throw new SunfitError("SUNFIT_UNSUPPORTED", `${name} is not available on WebGL2; give an array`);
    },
  };
}

/** It enables the extensions that sunfit uses, of which EXT_color_buffer_float is needed. */
export async function createWebGL2Context(
  gl: WebGL2RenderingContext,
  options: WebGL2ContextOptions = {},
): Promise<WebGL2Context> {
  if (tagOf(gl) !== "WebGL2RenderingContext") refuse("gl must be a WebGL2RenderingContext");
  requireObject(options, "options");
  const { clipDepth = "negative-one-to-one" } = options;
  if (clipDepth !== "negative-one-to-one" && clipDepth !== "zero-to-one") {
    refuse(`clipDepth is ${clipDepth}; it must be negative-one-to-one or zero-to-one`);
  }
  const listening = new AbortController();
  const api = { clipDepth, flippedY: false, isLost: () => gl.isContextLost(), detach: () => listening.abort() };
  const runtime = await Runtime.create(api, options);
  const handle = runtime.run((structs) => {
    const { GL } = runtime.native;
    // Emscripten notes its context on the canvas, where the host's own Emscripten may have one.
    const canvas = gl.canvas as { GLctxObject?: unknown };
    const note = canvas.GLctxObject;
    GL.makeContextCurrent(GL.registerContext(gl, { majorVersion: 2, enableExtensionsByDefault: false }));
    canvas.GLctxObject = note;
    const desc = { zeroToOneDepth: clipDepth === "zero-to-one", onError: runtime.onError };
    return runtime.ask<number>("handle", "_sunfit_gl_context_create", structs.put("gl_context_desc", desc, "options"));
  });
  runtime.onLost = options.onLost;
  gl.canvas.addEventListener("webglcontextlost", () => runtime.lose("the WebGL context was lost"), {
    signal: listening.signal,
  });
  return new WebGL2Context(runtime, handle, lenderOf(runtime));
}
