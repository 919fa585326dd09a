// node wgsl_chunks.ts SOURCE OUTPUT [-IFOLDER]...
// Writes WGSL for hosts to put beside their own. The functions that SOURCE's main() calls keep their names. All else
// gets a prefix of this chunk's, so that any chunks can share a module.
import { readFileSync, writeFileSync } from "node:fs";
import { parse } from "node:path";
import { reachableFrom, replaceNames } from "./webgpu/declarations.ts";
import { translate } from "./webgpu/translate.ts";

const [source, output, ...options] = process.argv.slice(2);
if (!source || !output) throw new Error("usage: wgsl_chunks.ts SOURCE OUTPUT [-IFOLDER]...");
const glsl = readFileSync(source, "utf8");
const prefix = `sunfit${parse(source).name.replace(/^./, (initial) => initial.toUpperCase())}`;
const offered = [...(glsl.slice(glsl.indexOf("void main")).match(/sunfit\w+/g) ?? [])];

const whole = await translate(source, options);
// glslang appends the parameters' types to a function's name.
const stemOf = (name: string) => name.replace(/_.*/, "");
const roots = whole.map(({ name }) => name).filter((name) => offered.includes(stemOf(name)));
if (roots.length !== offered.length) throw new Error(`of ${offered.join(", ")}, some were optimised away`);
const declarations = reachableFrom(roots, whole);

const names = new Map<string, string>();
for (const { name } of declarations) {
  let renamed = roots.includes(name) ? stemOf(name) : `${prefix}_${stemOf(name).replace(/^sunfit/i, "")}`;
  if ([...names.values()].includes(renamed)) renamed += names.size;
  names.set(name, renamed);
}
const texts = declarations.map(({ name, text }) => {
  if (roots.includes(name) && /^fn .*ptr</.test(text)) throw new Error(`${stemOf(name)} must not change a parameter`);
  // A struct's members keep their names.
  return text
    .split(text.startsWith("struct") ? /(\w+ :)/ : /(?!)/)
    .map((part, i) => (i % 2 === 0 ? replaceNames(part, (used) => names.get(used)) : part))
    .join("")
    .replace(/@group\(0\) @binding\((\d+)\)/, `@group(${prefix}Group) @binding(${prefix}Binding + $1)`);
});

writeFileSync(
  output,
  `${/^(\/\/.*\n)+/m.exec(glsl)?.[0]}//
// Declare where, and those resources follow one another from there:
//     const ${prefix}Group = 1;
//     const ${prefix}Binding = 0;
// Generated from sunfit's GLSL include, whose comments describe the functions:
${offered.map((name) => `//     ${name}\n`).join("")}
${texts.join("\n\n")}
`,
);
