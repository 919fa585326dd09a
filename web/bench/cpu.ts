// Times the CPU's share of a frame as the instances grow in number. `scripts/bench-web --cpu` runs it.
import { join } from "node:path";
import { launch } from "../browser.ts";
import type {} from "./page/main.ts";
import { median } from "./report.ts";

const browser = await launch({ "/": join(import.meta.dirname, "../../build/web-hosts") });
try {
  const { page } = await browser.open("/bench/page/index.html");
  const rows = [];
  for (const instances of [100, 10_000, 100_000]) {
    for (const moving of [0, 100]) {
      const time = async (api: "webgl2" | "webgpu") => {
        const given = [api, instances, moving] as const;
        return Number(median(await page.evaluate((given) => window.bench.timeInstances(...given), given)).toFixed(1));
      };
      rows.push({ instances, moving, "WebGL2 ms": await time("webgl2"), "WebGPU ms": await time("webgpu") });
    }
  }
  console.table(rows);
} finally {
  await browser.close();
}
