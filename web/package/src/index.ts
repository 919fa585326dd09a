// sunfit: sun shadows fitted, on the GPU, to what the camera sees.
export type { AlphaImage, Casters, Instance, Mesh } from "./casters.ts";
export type { Context } from "./context.ts";
export { SunfitError, type Status } from "./error.ts";
export type * from "./types.ts";
export type { Lights, View } from "./views.ts";
export { createWebGL2Context } from "./webgl2.ts";
export type * from "./webgl2.ts";
export { createWebGPUContext } from "./webgpu.ts";
export type * from "./webgpu.ts";
