// chunks.ts CHUNKS_FOLDER PACKAGE_FOLDER API...: ships the generated shader chunks as files, and as the strings of chunks.js.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [from, to, ...apis] = process.argv.slice(2) as [string, string, ...string[]];
const declared = readFileSync(join(import.meta.dirname, "src/chunks.d.ts"), "utf8");
const lines = [...declared.matchAll(/const (\w+)(Glsl|Wgsl):/g)].map(([, name, language]) => {
  if (!apis.includes(language === "Glsl" ? "webgl2" : "webgpu")) return "";
  const file = `${name}.${language!.toLowerCase()}`;
  cpSync(join(from, file), join(to, "chunks", file));
  return `export const ${name}${language} = ${JSON.stringify(readFileSync(join(from, file), "utf8"))};\n`;
});
writeFileSync(join(to, "chunks.js"), lines.join(""));
