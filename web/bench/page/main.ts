// The page's side of the benchmark: holds one scene in every engine, and draws frames when asked.
import { labelOf, type Row } from "../rows.ts";
import { timeInstances } from "./instances.ts";
import type { CreateStage, Stage, World } from "./stage.ts";
import { loadWorld, moveCamera, type View } from "./world.ts";

const stages = new Map<string, Stage>();
let world: World;
let view: View;

function base64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

const bench = {
  timeInstances,

  async load(sceneUrl: string, given: View) {
    view = given;
    world = await loadWorld(sceneUrl, view);
    return { chunks: world.chunks.length, shadowDistance: world.shadowDistance };
  },

  /** Sets the row up, and draws the view. Gives its mask if it has one, and otherwise its picture. */
  async open(row: Row) {
    moveCamera(world, view, 0);
    const { createStage } = (await import(`./${row.engine}.js`)) as { createStage: CreateStage };
    const stage = await createStage(world, row);
    stages.set(labelOf(row), stage);
    return { isMask: !!stage.mask, bytes: base64(await (stage.mask?.() ?? stage.picture())) };
  },

  /** In milliseconds. */
  async time(label: string, step: number) {
    moveCamera(world, view, step);
    const start = performance.now();
    await stages.get(label)!.frame();
    return performance.now() - start;
  },
};

declare global {
  interface Window {
    bench: typeof bench;
  }
}
window.bench = bench;
