// Times the shadows of web engines and of sunfit side by side in one Chromium. scripts/bench-web runs it.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { launch, type Browser } from "../browser.ts";
import type {} from "./page/main.ts";
import type { View } from "./page/world.ts";
import { describe, median, verdictOf, type Result } from "./report.ts";
import { height, hosts, labelOf, peers, sceneNames, width, withoutShadows, type Row } from "./rows.ts";
import { readTruth, wrongPixels, writeGrey } from "./score.ts";

const build = join(import.meta.dirname, "../../build");
const rowNames = [...peers, ...hosts].map((row) => row.name);
const defaults = { frames: "5", maps: "1x864,4x384", threeMaps: "1x1024", out: join(build, "web-bench") };

const usage = `scripts/bench-web --cpu   Times the CPU alone, with many instances
scripts/bench-web DATA_FOLDER [OPTIONS]
  --scenes A,B      Of ${sceneNames.join(", ")}
  --rows A,B        Of ${rowNames.join(", ")}
  --maps A,B        sunfit's cascades and their size in the deferred hosts; each gets a row. Default: ${defaults.maps}
  --three-maps A,B  The same in the three.js example, whose depth is coarser. Default: ${defaults.threeMaps}
  --depth-only      The deferred hosts give sunfit no triangle normals
  --frames N        Timed frames of each row and scene. Default: ${defaults.frames}
  --out FOLDER      Gets results.json and each row's picture. Default: build/web-bench`;

function refuse(cause: string): never {
  console.error(`${cause}\n${usage}`);
  process.exit(2);
}

function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      scenes: { type: "string", default: sceneNames.join() },
      rows: { type: "string", default: rowNames.join() },
      maps: { type: "string", default: defaults.maps },
      "three-maps": { type: "string", default: defaults.threeMaps },
      "depth-only": { type: "boolean", default: false },
      frames: { type: "string", default: defaults.frames },
      out: { type: "string", default: defaults.out },
    },
  });
  const list = (option: "scenes" | "rows" | "maps" | "three-maps", valid: (item: string) => boolean) =>
    [...new Set(values[option].split(","))].map((item) => (valid(item) ? item : refuse(`--${option} has no ${item}`)));
  if (positionals.length !== 1) refuse("One data folder is needed");
  if (!/^[1-9]\d*$/.test(values.frames)) refuse("--frames must be a count above zero");
  const chosen = list("rows", (item) => rowNames.includes(item));
  const mapsOf = (host: Row) => list(host.engine === "three" ? "three-maps" : "maps", (item) => /^\d+x\d+$/.test(item));
  const depthOnly = values["depth-only"];
  const rows = [...peers, ...hosts.flatMap((host) => mapsOf(host).map((maps) => ({ ...host, maps, depthOnly })))];
  return {
    data: positionals[0]!,
    scenes: list("scenes", (item) => sceneNames.includes(item)),
    rows: rows.filter((row) => chosen.includes(row.name)),
    frames: Number(values.frames),
    out: values.out,
  };
}

let options: ReturnType<typeof readOptions>;
try {
  options = readOptions();
} catch (error) {
  refuse((error as Error).message);
}

/** Adds the scene to each result, and returns the rasteriser's name. */
async function measure(browser: Browser, scene: string, results: Result[]): Promise<string> {
  const view = (JSON.parse(readFileSync(join(options.data, `views/${scene}.json`), "utf8")) as { views: [View] })
    .views[0];
  const truth = readTruth(join(options.data, `views/${scene}.${view.name}.png`));
  const { page, complaints } = await browser.open("/bench/page/index.html");
  await page.evaluate(([url, view]) => window.bench.load(url, view), [`/data/scenes/${scene}.glb`, view] as const);

  // Each engine's frame without shadows comes just before its frames with them.
  const engines = [...new Set(options.rows.map((row) => row.engine))];
  const rows = engines.flatMap((engine) => [
    withoutShadows(engine),
    ...options.rows.filter((r) => r.engine === engine),
  ]);
  const runs = new Map<string, { isMask: boolean; drawn: Uint8Array; times: number[] }>();
  for (const row of rows) {
    const { isMask, bytes } = await page.evaluate((row) => window.bench.open(row), row);
    const drawn = Buffer.from(bytes, "base64");
    runs.set(labelOf(row), { isMask, drawn, times: [] });
    writeGrey(join(options.out, `${scene}.${labelOf(row)}.png`), drawn);
  }
  for (let step = 1; step <= options.frames; ++step) {
    for (const [label, { times }] of runs) {
      times.push(await page.evaluate(([label, step]) => window.bench.time(label, step), [label, step] as const));
    }
  }

  for (const result of results) {
    const run = runs.get(labelOf(result))!;
    const unshadowed = runs.get(withoutShadows(result.engine).name)!;
    const wrong = wrongPixels(truth, run.drawn, run.isMask ? undefined : unshadowed.drawn);
    result.scenes.push({ scene, frameMs: median(run.times), unshadowedMs: median(unshadowed.times), wrong });
  }
  // The wait for each frame is such a stall.
  for (const complaint of new Set(complaints)) if (!complaint.includes("GPU stall")) console.error(complaint);
  const rasteriser = await page.evaluate(() => {
    const gl = new OffscreenCanvas(1, 1).getContext("webgl2")!;
    return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")!.UNMASKED_RENDERER_WEBGL) as string;
  });
  await page.close();
  return rasteriser;
}

mkdirSync(options.out, { recursive: true });
const browser = await launch({ "/": join(build, "web-hosts"), "/data/": options.data });
try {
  const results: Result[] = options.rows.map((row) => ({ ...row, scenes: [] }));
  let rasteriser = "";
  for (const scene of options.scenes) {
    rasteriser = await measure(browser, scene, results);
    console.error(`${scene} is done, after ${process.uptime().toFixed(0)} s`);
  }
  const method = { rasteriser, software: true, cores: availableParallelism(), width, height, frames: options.frames };
  const json = JSON.stringify({ ...method, rows: results, verdict: verdictOf(results) }, null, 2);
  writeFileSync(join(options.out, "results.json"), json + "\n");
  console.log(`The rasteriser is software, on ${method.cores} cores: ${rasteriser}`);
  console.log(`${width}x${height}; medians of ${options.frames} frames; means are geometric.\n`);
  process.stdout.write(describe(results));
} finally {
  await browser.close();
}
