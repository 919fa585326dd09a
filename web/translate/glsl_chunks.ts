// node glsl_chunks.ts NAME OUTPUT WORK [-IFOLDER]...
// Writes GLSL ES 3.00 for hosts to put before their own. The functions that are offered keep their names. All else gets
// a prefix of the chunk's, so that any chunks can share a shader. Files that start with WORK are overwritten.
import { writeFileSync } from "node:fs";
import { hoistedTexels, moveBlocksToTextures } from "./webgl2/blocks.ts";
import { namePairs, rename } from "./webgl2/names.ts";
import { compile, preprocess } from "./webgl2/tools.ts";

interface Chunk {
  include: string;
  calls: string[];
  /** The uniforms' names, by binding. */
  uniforms: Record<number, string>;
}

const surface = "vec3(0), vec3(0)";
const chunks: Record<string, Chunk> = {
  lookup: {
    include: "soft",
    calls: [
      `sunfitVisibility(${surface})`,
      `sunfitVisibilityWithin(${surface}, 0.0)`,
      `sunfitSoftVisibility(${surface})`,
      `sunfitSoftVisibilityWithin(${surface}, 0.0)`,
      "sunfitVisibilityInAir(vec3(0))",
      "sunfitCascadeAt(vec3(0))",
    ],
    uniforms: { 0: "sunfitFit", 1: "sunfitDepthMap", 5: "sunfitSoftMap" },
  },
  lights: {
    include: "lights",
    calls: [`sunfitLightVisibility(0u, ${surface})`, "sunfitLightVisibilityInAir(0u, vec3(0))"],
    uniforms: { 6: "sunfitLights", 7: "sunfitLightAtlas" },
  },
  caster: { include: "caster", calls: ["sunfitEmitCaster(0u, vec3(0))"], uniforms: { 0: "sunfitFit" } },
};

const [name = "", output = "", work = "", ...options] = process.argv.slice(2);
const chunk = chunks[name];
if (!chunk) throw new Error(`usage: glsl_chunks.ts ${Object.keys(chunks).join("|")} OUTPUT WORK [-IFOLDER]...`);
const offered = chunk.calls.map((call) => call.slice(0, call.indexOf("(")));
const prefix = `sunfit_${name}_`;

const source = `${work}.source.vert`;
writeFileSync(
  source,
  `#version 450
#extension GL_GOOGLE_include_directive : require
#include "sunfit/${chunk.include}.glsl"
void main() { ${chunk.calls.join("; ")}; }
`,
);
const compiled = compile(preprocess(source, options, work), "vert", work, false);
const nameOf = (binding: number): string => chunk.uniforms[binding] ?? "";
const hoisted = hoistedTexels(({ name }) => `uvec4 ${name};\n`, prefix);
const moved = moveBlocksToTextures(compiled, { nameOf, prefix, hoisted }).text;
const text = namePairs(moved, compiled, ({ texture, shadow }) => (shadow ? "sunfitShadowMap" : nameOf(texture)))
  .replace(/^void main\(\)[^]*/m, "")
  .replace(
    /^uniform .* (\w+);\n/gm,
    (line, uniform) => `#ifndef ${uniform}\n#define ${uniform} ${uniform}\n${line}#endif\n`,
  );

const own = [...text.matchAll(/^(?:struct (\w+)|const .*?(\w+)(?:\[\d+\])? =|\w[\w ]* (\w+)\(.*\)$)/gm)].map(
  ([, struct, constant, action]) => struct ?? constant ?? action ?? "",
);
const prefixed = (each: string): string => prefix + each.replace(/^(sunfit|_)/i, "");
const fetches = hoisted.inOrder().map(({ name, fetch }) => `    ${name} = ${fetch};\n`);

/** Not every compiler merges fetches of one texel, but all drop those that are not used. */
function entryPoint(action: string): string {
  const [head, result, parameters = ""] = new RegExp(`^(\\w+) ${action}\\((.*)\\)$`, "m").exec(text)!;
  const call = `${prefixed(action)}(${parameters.replace(/\w+ /g, "")})`;
  return `${head}\n{\n    ${prefix}readConstants();\n    ${result === "void" ? "" : "return "}${call};\n}\n`;
}

writeFileSync(
  output,
  `// Generated from sunfit's GLSL include, whose comments describe the functions:
${offered.map((each) => `//     ${each}\n`).join("")}precision highp float;
precision highp int;
${own.reduce((all, each) => rename(all, each, prefixed(each)), text)}void ${prefix}readConstants()
{
${fetches.join("")}}

${offered.map(entryPoint).join("\n")}`,
);
