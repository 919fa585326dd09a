// What every engine is given, and what it gives back.
import type { Box3, PerspectiveCamera, Vector3 } from "three";
import type { Settings } from "sunfit";
import { height, width, type Row } from "../rows.ts";

/** Triangles that lie together, in world space. */
export interface Chunk {
  positions: Float32Array<ArrayBuffer>;
  normals: Float32Array<ArrayBuffer>;
  indices: Uint16Array<ArrayBuffer>;
  bounds: Box3;
}

export interface World {
  chunks: Chunk[];
  bounds: Box3;
  /** Moves between frames, and always looks at `target`. */
  camera: PerspectiveCamera;
  target: Vector3;
  towardSun: Vector3;
  /** Of the farthest visible surface: the shortest shadow distance that leaves none out. */
  shadowDistance: number;
}

/** Draws the world white, from both sides, lit by the sun alone, with no tone curve. */
export interface Stage {
  /** Ends when the GPU has finished. */
  frame(): void | Promise<void>;
  /** Draws a frame, and gives a byte for each pixel, top row first. */
  picture(): Uint8Array | Promise<Uint8Array>;
  /** The same for the sun's visibility, where the technique has a mask. */
  mask?(): Uint8Array | Promise<Uint8Array>;
}

export type CreateStage = (world: World, row: Row) => Stage | Promise<Stage>;

export const contextAttributes: WebGLContextAttributes = { antialias: false, alpha: false, stencil: false };

export const createCanvas = (): HTMLCanvasElement => Object.assign(document.createElement("canvas"), { width, height });

/** Of the framebuffer that is bound. */
export function readRed(gl: WebGL2RenderingContext): Uint8Array {
  const rgba = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
  return Uint8Array.from(
    { length: width * height },
    (_, pixel) => rgba[4 * ((height - 1 - Math.floor(pixel / width)) * width + (pixel % width))]!,
  );
}

/** Chromium's finish() does not wait. */
export function waitFor(gl: WebGL2RenderingContext): void {
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}

/** `draw` ends with the canvas' framebuffer bound. */
export function stageOn(gl: WebGL2RenderingContext, draw: () => void): Stage {
  return {
    frame() {
      draw();
      waitFor(gl);
    },
    picture() {
      draw();
      return readRed(gl);
    },
  };
}

export function settingsOf(row: Row): Settings {
  const [cascadeCount, resolution] = row.maps!.split("x").map(Number);
  return { cascadeCount, resolution, filter: "pcf1", disableCaching: true };
}
