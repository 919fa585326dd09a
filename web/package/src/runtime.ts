// One instance of the WebAssembly module. Each context has its own, so none shares memory or Emscripten's tables with
// another, and all that a destroyed or lost one held is garbage.
import { refuse, SunfitError, type Status } from "./error.ts";
import instantiate, { type Native } from "./native.js";
import { Structs } from "./structs.ts";
import type { ClipDepth, ContextOptions } from "./types.ts";

/** What differs between the graphics APIs, outside the recording calls. */
export interface Api {
  clipDepth: ClipDepth;
  flippedY: boolean;
  /** Where the API says so before it sends its event. */
  isLost?(): boolean;
  /** Undoes the listening for a loss. */
  detach(): void;
}

export class Runtime {
  readonly api: Api;
  readonly version: string;
  /** Function pointers. */
  readonly onError: number;
  onLost: ((reason: string) => void) | undefined;
  #native: Native | undefined;
  #structs: Structs | undefined;
  #message = "";
  #lostBecause: string | undefined;
  #inCallback = false;
  #thrown: { error: unknown } | undefined;

  static async create(api: Api, options: ContextOptions): Promise<Runtime> {
    const { wasmUrl } = options;
    return new Runtime(await instantiate(wasmUrl ? { locateFile: () => String(wasmUrl) } : {}), api);
  }

  private constructor(native: Native, api: Api) {
    this.api = api;
    this.#native = native;
    this.#structs = new Structs(native);
    this.version = native.UTF8ToString(native._sunfit_version!() as number);
    this.onError = native.addFunction((_user, _status, text) => {
      this.#message = this.native.UTF8ToString(text);
    }, "vpip");
  }

  get lost(): boolean {
    return this.#lostBecause !== undefined || (this.#native !== undefined && !!this.api.isLost?.());
  }

  get usable(): boolean {
    return this.#native !== undefined && !this.lost;
  }

  get native(): Native {
    return this.#native ?? refuse("the context has been destroyed");
  }

  get structs(): Structs {
    return this.#structs ?? refuse("the context has been destroyed");
  }

  lose(reason: string): void {
    if (this.#native === undefined || this.#lostBecause !== undefined) return;
    this.#lostBecause = reason;
    this.onLost?.(reason);
  }

  close(): void {
    this.api.detach();
    this.#native = this.#structs = this.onLost = undefined;
  }

  /** Runs calls that change nothing, and frees their arguments. */
  query<Result>(calls: (structs: Structs) => Result): Result {
    const structs = this.structs;
    if (this.lost) {
      const cause = this.#lostBecause ?? "the context is lost";
      throw new SunfitError("SUNFIT_DEVICE_LOST", `${cause}; destroy sunfit's context and create another`);
    }
    const mark = structs.mark();
    try {
      return calls(structs);
    } finally {
      structs.freeFrom(mark);
    }
  }

  /** The same for all other calls. */
  run<Result>(calls: (structs: Structs) => Result): Result {
    this.requireOutsideCallback();
    return this.query(calls);
  }

  requireOutsideCallback(): void {
    if (this.#inCallback) throw new SunfitError("SUNFIT_INVALID_ORDER", "a draw callback may only ask for resources");
  }

  /** Throws what a callback threw, or else what the status stands for. */
  call(name: `_sunfit_${string}`, ...parameters: (number | bigint)[]): void {
    const status = this.native[name]!(...parameters);
    if (this.#thrown && !this.#inCallback) {
      const { error } = this.#thrown;
      this.#thrown = undefined;
      throw error;
    }
    if (!status) return;
    throw new SunfitError(
      this.native.UTF8ToString(this.native._sunfit_status_name!(status) as number) as Status,
      this.#message,
    );
  }

  /** For a call whose last parameter receives a struct or a handle. */
  ask<Result>(type: string, name: `_sunfit_${string}`, ...parameters: (number | bigint)[]): Result {
    return this.query((structs) => {
      const result = structs.room(type);
      this.call(name, ...parameters, result);
      return structs.read<Result>(type, result);
    });
  }

  /** Runs the host's code from within a call. An exception waits, so that sunfit can end its pass. */
  callBack(callback: () => void): void {
    if (this.#thrown) return;
    this.#inCallback = true;
    try {
      callback();
    } catch (error) {
      this.#thrown = { error };
    } finally {
      this.#inCallback = false;
    }
  }
}
