import { refuse } from "./error.ts";
import type { Runtime } from "./runtime.ts";
import { Loans, type Lender } from "./loans.ts";

/** One a WebGL context or device. */
export abstract class Context {
  /** @internal */ readonly runtime: Runtime;
  /** @internal */ readonly handle: number;
  /** @internal */ readonly parts = new Set<Part>();
  /** @internal */ readonly lender: Lender;
  #frame = 0;

  /** @internal */
  constructor(runtime: Runtime, handle: number, lender: Lender) {
    this.runtime = runtime;
    this.handle = handle;
    this.lender = lender;
  }

  /** sunfit's, as "MAJOR.MINOR.PATCH". */
  get version(): string {
    return this.runtime.version;
  }

  /** It stays so, even after a WebGL context is restored. */
  get lost(): boolean {
    return this.runtime.lost;
  }

  /** Call before each frame's first update, fit or draw. On WebGPU, submit the last frame's commands first. */
  beginFrame(): void {
    // Browsers keep what submitted commands use, so the last frame counts as complete.
    const frame = BigInt(this.#frame);
    this.runtime.run(() => this.runtime.call("_sunfit_context_begin_frame", this.handle, frame + 1n, frame));
    ++this.#frame;
    for (const part of this.parts) part.endFrame?.(true);
  }

  /** Also destroys its casters, views and lights. It is allowed after a loss, and twice. */
  destroy(): void {
    this.runtime.requireOutsideCallback();
    for (const part of this.parts) part.destroy();
    if (this.runtime.usable) this.runtime.call("_sunfit_context_destroy", this.handle);
    this.runtime.close();
  }
}

/** What a context makes. */
export abstract class Part {
  /** @internal */ readonly context: Context;
  /** @internal */ readonly runtime: Runtime;
  /** @internal The host's objects that sunfit still names. */ loans: Loans;
  readonly #kind: string;
  #handle: number;

  /** @internal */
  constructor(context: Context, kind: "casters" | "view" | "lights", settings?: object) {
    const { runtime } = context;
    this.context = context;
    this.runtime = runtime;
    this.loans = new Loans(context.lender);
    this.#kind = kind;
    this.#handle = runtime.run((structs) => {
      const given = settings
        ? [structs.put(kind === "view" ? "settings" : "lights_settings", settings, "settings")]
        : [];
      return runtime.ask<number>("handle", `_sunfit_${kind}_create`, context.handle, ...given);
    });
    context.parts.add(this);
  }

  /** @internal */
  get handle(): number {
    return this.#handle || refuse(`the ${this.#kind} ${this.#kind === "view" ? "has" : "have"} been destroyed`);
  }

  /** @internal */
  endFrame?(submitted: boolean): void;

  /** Frames that are recorded may still use it. It is allowed after a loss, and twice. */
  destroy(): void {
    if (!this.#handle) return;
    this.runtime.requireOutsideCallback();
    if (this.runtime.usable) this.runtime.call(`_sunfit_${this.#kind}_destroy`, this.#handle);
    this.#handle = 0;
    this.loans.end();
    this.context.parts.delete(this);
  }
}
