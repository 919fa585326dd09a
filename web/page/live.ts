// The interactive view. All that the user has chosen is held here, so any engine can take the picture up.
import { Engines, type Engine } from "./engine.ts";
import { builtinSource, messageOf, type Source } from "./files.ts";
import type { Contents, Module, Pair, View } from "./stage.js";
import { apiTitles, sleep, type Api } from "./surface.ts";

export type Phase = "loading" | "drawing" | "still" | "stopped";

export interface Listener {
  /** The engine, the scene or the settings have changed. */
  onRebuilt(): void;
  onPhase(phase: Phase): void;
  onFrame(): void;
  onProblem(message: string): void;
  /** Resolves when the GPU is not needed for something more urgent. */
  giveWay(): Promise<void>;
}

/** What an engine shows. */
interface Choices {
  api: Api;
  source: Source;
  /** Each setting's arguments, by option. */
  settings: ReadonlyMap<string, string[]>;
}

const atFirst = { source: builtinSource("demo"), settings: new Map() };
const mostPixels = { software: 960 * 540, hardware: 2560 * 1440 };
const mostFailuresInARow = 4;
const longestStepSeconds = 0.25;

export class LiveView {
  /** Undefined until the first scene is open. */
  shown?: Choices & { engine: Engine; contents: Contents; samples: number; view: View };
  playing = false;
  frameMilliseconds = 0;
  size: Pair = [1, 1];

  readonly #host: HTMLElement;
  readonly #listener: Listener;
  readonly #engines: Engines;
  #wanted: Choices;
  /** The last choices that gave a picture, to go back to. */
  #proven?: Choices & { view: View };
  #samplesDone = 0;
  #wake = () => {};

  constructor(host: HTMLElement, api: Api, listener: Listener) {
    this.#host = host;
    this.#listener = listener;
    this.#wanted = { api, ...atFirst };
    this.#engines = new Engines((message) => {
      listener.onProblem(`${message}; starting again on a new one`);
      this.redraw();
    });
    new ResizeObserver(() => this.redraw()).observe(host);
    void this.#run();
  }

  choose(change: Partial<Choices>) {
    this.#wanted = { ...this.#wanted, ...change };
    this.redraw();
  }

  setOption(option: string, given: string[]) {
    this.choose({ settings: new Map(this.#wanted.settings).set(option, given) });
  }

  move(change: (view: View, module: Module) => View) {
    if (!this.shown) return;
    this.shown.view = change(this.shown.view, this.shown.engine.module);
    this.redraw();
  }

  redraw() {
    this.#samplesDone = 0;
    this.#wake();
  }

  async #run() {
    for (let failures = 0; ;) {
      try {
        await this.#catchUp();
        await this.#drawFrame();
        failures = 0;
      } catch (error) {
        // A first loss only needs another try.
        if (failures > 0 || !(await this.shown?.engine.wasLost())) this.#recoverFrom(error);
        await sleep(100 * ++failures);
      }
      const stopped = failures >= mostFailuresInARow;
      if (stopped || (this.#samplesDone === this.shown?.samples && !this.playing)) {
        this.#listener.onPhase(stopped ? "stopped" : "still");
        await new Promise<void>((resolve) => (this.#wake = resolve));
      }
    }
  }

  #recoverFrom(error: unknown) {
    this.#samplesDone = 0;
    const wanted = this.#wanted;
    const { api, source, settings } = this.#proven ?? { api: wanted.api, ...atFirst };
    const apiIsAtFault = !this.#engines.has(wanted.api) || (source === wanted.source && settings === wanted.settings);
    if (!this.#proven && api === "webgpu" && apiIsAtFault) {
      this.#wanted = { ...wanted, api: "webgl2" };
      this.#listener.onProblem(`${messageOf(error)}; using ${apiTitles.webgl2}`);
      return;
    }
    this.#wanted = { api, source, settings };
    this.#listener.onProblem(messageOf(error));
    this.#listener.onRebuilt();
  }

  /** Makes what is shown what is wanted. */
  async #catchUp() {
    const { shown } = this;
    const wanted = this.#wanted;
    const reopens = !shown || shown.engine.broken || shown.api !== wanted.api || shown.source !== wanted.source;
    if (!reopens && shown.settings === wanted.settings) return;
    if (reopens) {
      this.#listener.onPhase("loading");
      // Loading blocks the page, which should first say so.
      await sleep(50);
    }
    await this.#listener.giveWay();
    const engine = await this.#engines.get(wanted.api);
    await this.#listener.giveWay();
    // A file without a camera is framed for this size.
    const options = [...wanted.settings.values(), "--view=all", `--size=${this.#sizeFor(engine).join("x")}`].flat();
    const { samples } = engine.call((stage) => stage.configure(options));
    const contents = reopens || engine !== shown.engine ? engine.open(wanted.source) : shown.contents;
    if (shown && shown.engine !== engine && !shown.engine.broken) shown.engine.call((stage) => stage.close());
    if (contents !== shown?.contents && contents.warnings.length > 0)
      this.#listener.onProblem(contents.warnings.join("; "));

    const view = [shown, this.#proven].find((earlier) => earlier?.source === wanted.source)?.view ?? contents.views[0];
    this.playing &&= contents.animationSeconds > 0;
    this.shown = { ...wanted, engine, contents, samples, view };
    this.#samplesDone = 0;
    this.#listener.onRebuilt();
  }

  async #drawFrame() {
    const shown = this.shown!;
    const { engine, contents } = shown;
    // A scene's first frame also makes its pipelines.
    const isFirst = !engine.surface.canvas.isConnected || this.#proven?.source !== shown.source;
    this.#listener.onPhase(isFirst ? "loading" : "drawing");
    const waitingSince = performance.now();
    await this.#listener.giveWay();
    await new Promise(requestAnimationFrame);
    const wanted = this.#wanted;
    if (wanted.api !== shown.api || wanted.source !== shown.source || wanted.settings !== shown.settings) return;
    const start = performance.now();
    if (this.playing) {
      const step = Math.min((start - waitingSince + this.frameMilliseconds) / 1000, longestStepSeconds);
      this.move((view) => ({ ...view, seconds: ((view.seconds ?? 0) + step) % contents.animationSeconds }));
    }
    if (this.#samplesDone === 0) this.size = this.#sizeFor(engine);

    const { view } = shown;
    const sample = this.#samplesDone++;
    const texture = engine.call((stage) => stage.draw(view, this.size, sample));
    await engine.wait(engine.surface.present(texture, this.size));
    if (!engine.surface.canvas.isConnected) this.#host.replaceChildren(engine.surface.canvas);
    this.frameMilliseconds = performance.now() - start;
    this.#proven = { api: shown.api, source: shown.source, settings: shown.settings, view };
    this.#listener.onFrame();
  }

  #sizeFor({ surface }: Engine): Pair {
    const [width, height] = [Math.max(this.#host.clientWidth, 1), Math.max(this.#host.clientHeight, 1)];
    const most = surface.software ? mostPixels.software : mostPixels.hardware;
    const scale = Math.min(devicePixelRatio, Math.sqrt(most / (width * height)));
    return [Math.ceil(width * scale), Math.ceil(height * scale)];
  }
}
