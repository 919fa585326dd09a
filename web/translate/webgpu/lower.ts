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

function partsOf(module: Module, type: string): string[] {
  const { op, operands } = module.definition(type);
  if (op === "OpTypeArray") return Array(Number(module.operand(operands[1], 1))).fill(operands[0]);
  return op === "OpTypeStruct" ? operands : [];
}

function holdsArray(module: Module, type: string): boolean {
  return module.definition(type).op === "OpTypeArray" || partsOf(module, type).some((it) => holdsArray(module, it));
}

/** Chromium copies an array out of a buffer in a loop, from which no compiler drops the elements that are not used. */
function loadArraysByElement(module: Module): void {
  const split = (load: Instruction): Instruction[] => {
    const [type = "", pointer = ""] = load.operands;
    if (load.op !== "OpLoad" || !holdsArray(module, type)) return [load];
    const storage = module.operand(module.operand(pointer, 0), 0);
    if (storage !== "Uniform" && storage !== "StorageBuffer") return [load];
    const parts = partsOf(module, type).map((part, index) => {
      const pointerType = module.global("OpTypePointer", storage, part);
      const chain = module.make("OpAccessChain", pointerType, pointer, module.constant(index));
      return { chain, value: module.make("OpLoad", part, chain.result) };
    });
    return [
      ...parts.flatMap(({ chain, value }) => [chain, ...split(value)]),
      { op: "OpCompositeConstruct", result: load.result, operands: [type, ...parts.map(({ value }) => value.result)] },
    ];
  };
  module.rewriteCode(split);
}

/** SwiftShader divides lane by lane, whatever the divisor. */
function shiftInsteadOfDividing(module: Module): void {
  module.rewriteCode((instruction) => {
    const { op, result, operands } = instruction;
    const [type = "", dividend = "", divisor] = operands;
    if ((op !== "OpUDiv" && op !== "OpUMod") || module.definition(divisor).op !== "OpConstant") return [instruction];
    const bits = Math.log2(Number(module.operand(divisor, 1)));
    if (!Number.isInteger(bits)) return [instruction];
    return op === "OpUDiv"
      ? [{ op: "OpShiftRightLogical", result, operands: [type, dividend, module.constant(bits)] }]
      : [{ op: "OpBitwiseAnd", result, operands: [type, dividend, module.constant(2 ** bits - 1)] }];
  });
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
  shiftInsteadOfDividing(module);
  loadArraysByElement(module);
  return groupSize;
}
