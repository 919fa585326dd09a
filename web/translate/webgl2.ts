// node webgl2.ts SOURCE OUTPUT [-DMACRO | -IFOLDER]...
// Writes a shader as GLSL ES 3.00, in the initialiser of a gpu::webgl2::Source.
import { writeFileSync } from "node:fs";
import { extname } from "node:path";
import { hoistedTexels, moveBlocksToTextures } from "./webgl2/blocks.ts";
import { flattenBranches } from "./webgl2/branches.ts";
import { asFragmentShader, asVarying, kernelVertexShader } from "./webgl2/kernel.ts";
import { nameByBinding, nameVaryings } from "./webgl2/names.ts";
import { compile, preprocess } from "./webgl2/tools.ts";

const [source = "", output = "", ...options] = process.argv.slice(2);
const stage = extname(source).slice(1);

const preprocessed = preprocess(source, options, output);
const kernel = stage === "comp" ? asFragmentShader(preprocessed) : undefined;
const compiled = compile(kernel?.text ?? preprocessed, stage === "vert" ? "vert" : "frag", output, true);
const hoisted = kernel && hoistedTexels(asVarying);
const moved = moveBlocksToTextures(compiled, { nameOf: (binding) => `words${binding}`, prefix: "", hoisted });
const varyings = nameVaryings(nameByBinding(flattenBranches(moved.text), compiled, stage), stage, compiled);

let text = varyings.text;
if (stage === "vert") {
  text = `${text.replace("void main()", "void place()")}
void main() {
  place();
#ifndef ZERO_TO_ONE_DEPTH
  gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;
#endif
}`;
}

const literal = (glsl: string): string => `R"(${glsl.replace(/^ +/gm, "").replace(/\n+/g, "\n")})"`;
const bits = (bindings: number[]): number => bindings.reduce((all, binding) => all + 2 ** binding, 0);
const members = [`.text = ${literal(text)}`, `.varyings = ${bits(varyings.locations)}`];
if (kernel && hoisted) {
  members.push(
    `.kernelVertexText = ${literal(kernelVertexShader(hoisted))}`,
    `.groupSize = {${kernel.groupSize.join(", ")}}`,
    `.imagesWritten = ${bits(kernel.images)}`,
    `.buffersWritten = ${bits(moved.written)}`,
    `.allLayers = ${kernel.allLayers}`,
  );
}
writeFileSync(output, `${members.join(",\n")}\n`);
