// GLSL to WGSL, through SPIR-V.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Declaration, declarationsOf, reachableFrom } from "./declarations.ts";
import { reshapeLoops } from "./loops.ts";
import { barriers, lower } from "./lower.ts";
import { selectInsteadOfBranching } from "./selects.ts";
import { Module } from "./spirv.ts";
import { tidy } from "./tidy.ts";
import { runTint } from "./tint.ts";

export const macros = ["-DSUNFIT_WEB", "-DSUNFIT_WEBGPU"];

// Nothing is inlined, which would make the text several times as long.
const optimisations = [
  "--eliminate-dead-branches",
  "--eliminate-dead-functions",
  "--eliminate-dead-variables",
  "--eliminate-dead-const",
  // Tint confuses structs that differ only in name.
  "--remove-duplicates",
];

function compile(source: string, options: string[]): { spirv: Uint8Array; groupSize: string[] } {
  const folder = mkdtempSync(join(tmpdir(), "sunfit-"));
  const file = join(folder, "shader.spv");
  const run = (program: string, words: string[], input?: string) =>
    execFileSync(program, words, { input, encoding: "utf8", maxBuffer: Infinity });
  try {
    const glslang = ["--quiet", "--target-env", "vulkan1.1", ...macros, ...options, "-o", file, source];
    execFileSync("glslangValidator", glslang, { stdio: "inherit" });
    run("spirv-opt", [...optimisations, file, "-o", file]);
    const module = new Module(run("spirv-dis", ["--raw-id", "--no-header", file]));
    const groupSize = lower(module);
    run("spirv-as", ["--target-env", "vulkan1.1", "-o", file, "-"], module.toString());
    return { spirv: readFileSync(file), groupSize };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** `options` are glslang's. The entry point is `main`. */
export async function translate(source: string, options: string[]): Promise<Declaration[]> {
  const { spirv, groupSize } = compile(source, options);
  const wgsl = (await runTint(spirv))
    .replace(/^ *\/\*.*\*\/\n/gm, "")
    .replace(new RegExp(`(${Object.values(barriers).join("|")})Marker = 0u;`, "g"), "$1();")
    // Reserved since this Tint was made.
    .replace(/\bfrom\b/g, "from_")
    // See shaders/common/uniformly.glsl.
    .replace(/= uniformCondition;/g, "= workgroupUniformLoad(&uniformCondition);")
    .replace(/@workgroup_size\(.*\)/, `@workgroup_size(${groupSize.join(", ")})`)
    // WebGPU's first row is at clip Y = +1.
    .replace(/^ {2}return main_out\(.*\bgl_Position\b/m, "  gl_Position.y = -(gl_Position.y);\n$&");
  return reshapeLoops(tidy(selectInsteadOfBranching(tidy(reachableFrom(["main"], declarationsOf(wgsl))))));
}
