// From Vulkan's GLSL to GLSL ES 3.00 that still has buffer blocks, by glslang, spirv-opt and SPIRV-Cross.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

interface Resource {
  name: string;
  binding: number;
  location: number;
}

export interface Compiled {
  text: string;
  /** By the name of a block, texture or sampler. */
  bindings: Map<string, number>;
  inputs: Resource[];
  outputs: Resource[];
}

function run(program: string, ...options: string[]): string {
  try {
    return execFileSync(program, options, {
      encoding: "utf8",
      maxBuffer: 1 << 28,
      stdio: ["ignore", "pipe", "inherit"],
    });
  } catch (error) {
    console.error((error as { stdout?: string }).stdout || String(error));
    process.exit(1);
  }
}

// What GLSL ES 3.00 lacks, as far as the shaders use it.
const missing = `
const ivec2 kSunfitQuad[4] = ivec2[](ivec2(0, 1), ivec2(1, 1), ivec2(1, 0), ivec2(0, 0));
vec4 sunfitGathered(texture2D image, sampler state, vec2 place, int channel) {
  vec2 size = vec2(textureSize(sampler2D(image, state), 0));
  vec2 first = floor(place * size - 0.5) + 0.5;
  return vec4(${[0, 1, 2, 3].map((i) => `textureLod(sampler2D(image, state), (first + vec2(kSunfitQuad[${i}])) / size, 0.0)[channel]`).join()});
}
int sunfitLowestBit(uint bits) { return int(floatBitsToUint(float(bits & -bits)) >> 23) - 127; }
`;

/** Also writes `output`.d, which lists the files that were read. */
export function preprocess(source: string, options: string[], output: string): string {
  const text = run("glslangValidator", "-E", "-DSUNFIT_WEB", "-DSUNFIT_WEBGL2", ...options, source);
  const files = new Set([source, ...[...text.matchAll(/^#line \d+ "(.*)"/gm)].map((match) => match[1])]);
  writeFileSync(`${output}.d`, `${output}: ${[...files].map((file) => file?.replaceAll(" ", "\\ ")).join(" ")}\n`);
  const directives = /^ *#(version|extension).*/gm;
  const body = text
    .replace(/^ *#line.*/gm, "")
    .replace(directives, "")
    .replace(/\btextureGather\s*\(\s*sampler2D\s*\(([^()]*)\)/g, "sunfitGathered($1")
    .replace(/\bfindLSB\b/g, "sunfitLowestBit");
  return `${text.match(directives)?.join("\n")}\n${missing}${body}`;
}

/** Files that start with `work` are overwritten. Optimising unrolls loops, which no browser does, and inlines. */
export function compile(text: string, stage: "vert" | "frag", work: string, optimize: boolean): Compiled {
  const binary = `${work}.spv`;
  writeFileSync(`${work}.${stage}`, text);
  run("glslangValidator", "--quiet", "--target-env", "vulkan1.1", "-Od", "-o", binary, `${work}.${stage}`);
  if (optimize) run("spirv-opt", "-O", "--loop-unroll", "-O", "--preserve-spec-constants", "-o", binary, binary);

  const reflected = JSON.parse(run("spirv-cross", binary, "--reflect")) as Record<string, Resource[] | undefined>;
  const resources = ["ubos", "ssbos", "separate_images", "separate_samplers"].flatMap((kind) => reflected[kind] ?? []);
  const options = ["--es", "--version", "300", "--no-support-nonzero-baseinstance", "--remove-unused-variables"];
  return {
    text: run("spirv-cross", binary, ...options)
      .replace(/^(#version|#extension|precision) .*\n/gm, "")
      .replace(/^#ifndef SPIRV_CROSS_CONSTANT_ID.*\n.*\n#endif\n/gm, "")
      .replace(/^(const (\w+) \w+ = )SPIRV_CROSS_CONSTANT_ID_(\d+)/gm, "$1$2(CONSTANT$3)"),
    bindings: new Map(resources.map(({ name, binding }) => [name, binding])),
    inputs: reflected.inputs ?? [],
    outputs: reflected.outputs ?? [],
  };
}
