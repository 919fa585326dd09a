// The WebAssembly module that apps/web/bindings.cpp makes.
export type Pair = [number, number];
export type Triple = [number, number, number];

/** Only the fields that the page touches; the others travel along. */
export interface View {
  name: string;
  towardSun?: Triple;
  seconds?: number;
}

/** A row of apps/settings_table.cpp. */
export interface Setting {
  group: string;
  option: string;
  help: string;
  kind: "choice" | "count" | "amount" | "flag";
  /** `refusal` is empty where the API can do it. */
  choices: { name: string; refusal: string }[];
  initial: string;
}

/** What the options ask for. */
export interface Plan {
  size: Pair;
  samples: number;
  viewsUrl: string;
  manyViews: boolean;
}

export interface Contents {
  views: [View, ...View[]];
  warnings: string[];
  animationSeconds: number;
}

export interface Stage {
  settings(): Setting[];
  configure(options: string[]): Plan;
  open(scene: string, viewsFile: string): Contents;
  close(): void;
  /** Returns the picture's texture. */
  draw(view: View, size: Pair, sample: number): number;
  encodePng(texels: Uint8Array): Uint8Array;
}

/** What Emscripten exports to every program that links sunfit_page_runtime. */
export interface Runtime {
  FS: {
    mkdirTree(path: string): void;
    chdir(path: string): void;
    writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
    unlink(path: string): void;
  };
  GL: {
    registerContext(gl: WebGL2RenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
    textures: WebGLTexture[];
  };
  WebGPU: { mgrTexture: { get(handle: number): GPUTexture } };
  preinitializedWebGPUDevice?: GPUDevice;
  stackSave(): number;
  stackRestore(top: number): void;
  getExceptionMessage(exception: unknown): [type: string, message?: string];
  decrementExceptionRefcount(exception: unknown): void;
}

export interface Module extends Runtime {
  createStage(api: string, zeroToOneDepth: boolean, software: boolean): Stage;
  builtinScenes(): string[];
  orbit(view: View, degrees: Pair): View;
  /** Right and up, by shares of the picture's height. */
  pan(view: View, shares: Pair): View;
  zoom(view: View, factor: number): View;
  /** Azimuth and elevation. */
  degreesOf(direction: Triple): Pair;
  directionOf(degrees: Pair): Triple;
}

export default function createModule(): Promise<Module>;
