// What Emscripten generates as native.js, as far as the module uses it.

/** One of Emscripten's tables of WebGPU objects. */
export interface Manager<Thing> {
  objects: Record<number, { refcount: number; object: Thing } | undefined>;
  create(object: Thing, wrapper?: object): number;
  get(id: number): Thing | undefined;
  release(id: number): void;
}

export interface Native {
  [call: `_sunfit_${string}`]: (...parameters: (number | bigint)[]) => number | bigint;
  _sunfitLayouts(): number;
  _calloc(count: number, bytes: number): number;
  _free(address: number): void;
  HEAPU8: Uint8Array;
  UTF8ToString(address: number): string;
  addFunction(callback: (...parameters: number[]) => void, signature: string): number;
  GL: {
    registerContext(gl: WebGL2RenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
    getNewId(table: unknown[]): number;
    buffers: (WebGLBuffer | null)[];
    samplers: (WebGLSampler | null)[];
    textures: (WebGLTexture | null)[];
  };
  WebGPU: {
    mgrBuffer: Manager<GPUBuffer>;
    mgrCommandEncoder: Manager<GPUCommandEncoder>;
    mgrDevice: Manager<GPUDevice>;
    mgrQueue: Manager<GPUQueue>;
    mgrRenderPassEncoder: Manager<GPURenderPassEncoder>;
    mgrSampler: Manager<GPUSampler>;
    mgrTextureView: Manager<GPUTextureView>;
  };
}

export default function instantiate(options: { locateFile?: () => string }): Promise<Native>;
