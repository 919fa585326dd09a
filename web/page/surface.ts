// A canvas with a context or device, on which a WebAssembly module draws.
import type { Pair } from "./stage.js";

export const apiTitles = { webgpu: "WebGPU", webgl2: "WebGL2" };
export type Api = keyof typeof apiTitles;

/** Textures are RGBA bytes, with the first row on top. */
export interface Surface {
  readonly canvas: HTMLCanvasElement;
  readonly software: boolean;
  readonly zeroToOneDepth: boolean;
  /** Resolves, with a line for the user, if the context or device is ever lost. */
  readonly lost: Promise<string>;
  isLost(): boolean;
  /** This and the next two wait for all work so far, and throw if any of it failed. */
  finish(): Promise<void>;
  present(texture: number, size: Pair): Promise<void>;
  read(texture: number, size: Pair): Promise<Uint8Array>;
}

export const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Assigning even the same size would clear the canvas. */
export function resize(canvas: HTMLCanvasElement, [width, height]: Pair) {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}
