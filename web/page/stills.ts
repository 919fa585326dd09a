// sunfitRender: one picture, as `sunfit render` would write it.
import { Engines, type Engine } from "./engine.ts";
import { builtinSource, download, nameAt, sourceAt } from "./files.ts";
import { apiTitles, sleep, type Api } from "./surface.ts";

const quietMilliseconds = 1500;

async function renderOn(engine: Engine, scene: string, options: string[]) {
  const { size, samples, viewsUrl, manyViews } = engine.call((stage) => stage.configure(options));
  if (manyViews) throw new Error("a page returns one picture, so --views needs --view NAME, and --view cannot be all");
  const source = engine.module.builtinScenes().includes(scene) ? builtinSource(scene) : await sourceAt(scene);
  const viewsFile = viewsUrl && `views/${nameAt(viewsUrl, "views.json")}`;
  if (viewsUrl) source.files.set(viewsFile, await download(viewsUrl));

  const [view] = engine.open(source, viewsFile).views;
  try {
    let texture = 0;
    for (let sample = 0; sample < samples; ++sample) {
      texture = engine.call((stage) => stage.draw(view, size, sample));
      await engine.wait(engine.surface.finish());
    }
    const texels = await engine.wait(engine.surface.read(texture, size));
    return engine.call((stage) => stage.encodePng(texels));
  } finally {
    if (!engine.broken) engine.call((stage) => stage.close());
  }
}

/** Pictures are made one after another, on engines apart from the interactive view's. */
export class Stills {
  readonly #engines: Engines;
  #last: Promise<unknown> = Promise.resolve();
  #quiet = this.#last;

  constructor(onLoss: (message: string) => void) {
    this.#engines = new Engines(onLoss);
  }

  async render(api: Api, scene: string | URL, options: unknown[] = []): Promise<Uint8Array> {
    if (!Object.hasOwn(apiTitles, api)) throw new Error(`api is "${api}", but must be webgl2|webgpu`);
    if (!Array.isArray(options)) throw new Error("options must be an array, as in ['--size', '640x360']");
    const texts = options.map(String);
    const picture = this.#last.then(() => this.#renderDespiteLoss(api, String(scene), texts));
    this.#last = picture.catch(() => {});
    this.#quiet = this.#last.then(() => sleep(quietMilliseconds));
    return picture;
  }

  /** Resolves once no picture has been asked for in a while, since a script that wants one usually wants more. */
  async idle() {
    for (let seen; seen !== this.#quiet;) await (seen = this.#quiet);
  }

  async #renderDespiteLoss(api: Api, scene: string, options: string[]) {
    for (let triesLeft = 1; ; --triesLeft) {
      const engine = await this.#engines.get(api);
      try {
        return await renderOn(engine, scene, options);
      } catch (cause) {
        if (!(await engine.wasLost())) throw cause;
        if (triesLeft === 0) throw new Error(`${await engine.surface.lost} twice`, { cause });
      }
    }
  }
}
