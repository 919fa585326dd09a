// Takes out of a SPIR-V module what Tint cannot read.
import { flattenAtomics } from "./atomics.ts";
import type { Instruction, Module } from "./spirv.ts";

/** Stores to variables of these names stand for barriers, so that the browser alone judges their uniformity. */
export const barriers = { OpControlBarrier: "workgroupBarrier", OpMemoryBarrier: "storageBarrier" };

function hideBarriers(module: Module): void {
  for (const [barrier, name] of Object.entries(barriers)) {
    if (!module.instructions.some(({ op }) => op === barrier)) continue;
    const type = module.global("OpTypePointer", "Private", module.uint);
    const marker = module.addGlobal(module.make("OpVariable", type, "Private"));
    module.name(marker, `${name}Marker`);
    const store = { op: "OpStore", operands: [marker, module.constant(0)] };
    module.rewriteCode((instruction) => [instruction.op === barrier ? store : instruction]);
  }
}

/** The three sizes of a compute shader's group, as WGSL. */
function takeGroupSize(module: Module): string[] {
  const isSize = ({ op, operands }: Instruction) => op === "OpDecorate" && operands[2] === "WorkgroupSize";
  const size = module.instructions.find(isSize)?.operands[0];
  module.remove(isSize);
  if (!size) return module.instructions.find(({ operands }) => operands[1] === "LocalSize")?.operands.slice(2) ?? [];
  return module
    .definition(size)
    .operands.slice(1)
    .map((part, axis) => {
      if (module.definition(part).op === "OpConstant") return module.operand(part, 1);
      module.name(part, `groupSize${axis}`);
      return `groupSize${axis}`;
    });
}

/** Specialisation constants become overrides. Whatever is derived from them is computed as each function starts. */
function computeDerivedConstants(module: Module): void {
  const isDerived = ({ op }: Instruction) => op === "OpSpecConstantOp" || op === "OpSpecConstantComposite";
  const derived = new Set(module.instructions.filter(isDerived).map(({ result }) => result));
  module.remove((it) => isDerived(it) || (/^Op(Name|Decorate)$/.test(it.op) && derived.has(it.operands[0])));
  if (module.instructions.some(({ op, operands }) => op === "OpTypeArray" && isSpecial(module, operands[1]))) {
    throw new Error("an array's length cannot depend on a specialisation constant");
  }

  const copies = new Map<string, string>();
  let preamble: Instruction[] = [];
  const copyOf = (id: string): string => {
    if (!derived.has(id)) return id;
    const known = copies.get(id);
    if (known) return known;
    const { op, operands } = module.definition(id);
    const [type = "", ...rest] = operands.map(copyOf);
    const copy = module.make(op === "OpSpecConstantOp" ? `Op${rest.shift()}` : "OpCompositeConstruct", type, ...rest);
    preamble.push(copy);
    copies.set(id, copy.result);
    return copy.result;
  };
  let body: Instruction[] = [];
  module.rewriteCode((instruction) => {
    body.push({ ...instruction, operands: instruction.operands.map(copyOf) });
    if (instruction.op !== "OpFunctionEnd") return [];
    const start = body.findIndex(({ op }) => !/^Op(Function|FunctionParameter|Label|Variable)$/.test(op));
    const whole = body.toSpliced(start, 0, ...preamble);
    [body, preamble] = [[], []];
    copies.clear();
    return whole;
  });
}

function isSpecial(module: Module, id: string | undefined): boolean {
  return module.definition(id).op.startsWith("OpSpecConstant");
}

/** Returns the group's size; empty for the other stages. */
export function lower(module: Module): string[] {
  module.remove(({ op, operands }) => op.endsWith("Decorate") && operands.includes("Coherent"));
  for (const { op, operands } of module.instructions) {
    // WebGPU stores to nothing narrower.
    if (op === "OpTypeImage" && operands[6] === "R8") operands[6] = "Rgba8";
  }
  const groupSize = takeGroupSize(module);
  hideBarriers(module);
  flattenAtomics(module);
  computeDerivedConstants(module);
  return groupSize;
}
