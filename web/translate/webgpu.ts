// node webgpu.ts SOURCE OUTPUT [-DMACRO | -IFOLDER]...
// Writes a GLSL shader as the initialiser of a gpu::webgpu::Source, and the files that it reads into OUTPUT.d.
import { readFileSync, writeFileSync } from "node:fs";
import { initialiserOf } from "./webgpu/source.ts";
import { translate } from "./webgpu/translate.ts";

const [source, output, ...options] = process.argv.slice(2);
if (!source || !output) throw new Error("usage: webgpu.ts SOURCE OUTPUT [-DMACRO | -IFOLDER]...");
const depfile = `${output}.d`;
writeFileSync(output, initialiserOf(await translate(source, [...options, "--depfile", depfile])));
writeFileSync(depfile, readFileSync(depfile, "utf8").replace(/^.*?:/, `${output}:`));
