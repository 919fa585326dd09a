// An instance of the WebAssembly module on a surface of its own. One that is lost or has crashed is replaced whole.
import { messageOf, withFiles, type Source } from "./files.ts";
import createModule, { type Module, type Stage } from "./stage.js";
import { sleep, type Api, type Surface } from "./surface.ts";
import { webgl2Surface } from "./webgl2.ts";
import { webgpuSurface } from "./webgpu.ts";

export class Engine {
  readonly api: Api;
  readonly module: Module;
  readonly surface: Surface;
  readonly #stage: Stage;
  #crashed = false;

  constructor(api: Api, module: Module, surface: Surface) {
    this.api = api;
    this.module = module;
    this.surface = surface;
    this.#stage = this.#guard(() => module.createStage(api, surface.zeroToOneDepth, surface.software));
  }

  get broken() {
    return this.#crashed || this.surface.isLost();
  }

  /** After a failure: whether a loss caused it. The browser may tell of one only after calls have begun to fail. */
  async wasLost() {
    await Promise.race([this.surface.lost, sleep(100)]);
    return this.surface.isLost();
  }

  /** What C++ throws comes out as an Error with its message. */
  call<Result>(action: (stage: Stage) => Result): Result {
    return this.#guard(() => action(this.#stage));
  }

  open({ name, files }: Source, viewsFile = "") {
    return withFiles(this.module, files, () => this.call((stage) => stage.open(name, viewsFile)));
  }

  /** After the API has reported an error, nothing that was made on it can be trusted. */
  async wait<Result>(work: Promise<Result>) {
    try {
      return await work;
    } catch (error) {
      this.#crashed = true;
      throw error;
    }
  }

  #guard<Result>(action: () => Result): Result {
    const { module } = this;
    const top = module.stackSave();
    try {
      return action();
    } catch (cause) {
      if (!(cause instanceof WebAssembly.Exception)) {
        this.#crashed = true;
        throw new Error(`the renderer stopped: ${messageOf(cause)}`, { cause });
      }
      module.stackRestore(top);
      const [type, message = type] = module.getExceptionMessage(cause);
      module.decrementExceptionRefcount(cause);
      throw new Error(type === "std::bad_alloc" ? "out of memory" : message, { cause });
    }
  }
}

/** Keeps an engine for each API, since making its pipelines takes long. Calls to `get` must not overlap. */
export class Engines {
  readonly #engines = new Map<Api, Engine>();
  readonly #onLoss: (message: string) => void;

  constructor(onLoss: (message: string) => void) {
    this.#onLoss = onLoss;
  }

  has(api: Api) {
    return this.#engines.has(api);
  }

  async get(api: Api): Promise<Engine> {
    const kept = this.#engines.get(api);
    if (kept && !kept.broken) return kept;
    this.#engines.delete(api);
    const module = await createModule();
    const surface = api === "webgpu" ? await webgpuSurface(module) : webgl2Surface(module);
    void surface.lost.then(this.#onLoss);
    const engine = new Engine(api, module, surface);
    this.#engines.set(api, engine);
    return engine;
  }
}
