// In WGSL being atomic belongs to a type, and no vector has such components, nor can a struct with one be copied. So a
// variable that any atomic touches becomes an array of words, which are loaded and stored one by one.
import type { Instruction, Module } from "./spirv.ts";

interface Place {
  variable: string;
  type: string;
  /** Counted in words: a constant, and the id of what is added to it. */
  offset: number;
  varying?: string;
}

/** Buffers have the layout that they are decorated with; shared variables are packed. */
class Layout {
  #module: Module;

  constructor(module: Module) {
    this.#module = module;
  }

  /** Zero for a scalar. */
  partCount(type: string): number {
    const { op, operands } = this.#module.definition(type);
    if (op === "OpTypeStruct") return operands.length;
    if (op === "OpTypeVector") return Number(operands[1]);
    if (op === "OpTypeInt" || op === "OpTypeFloat") return 0;
    if (op === "OpTypeArray") return Number(this.#module.operand(operands[1], 1));
    throw new Error(`a variable with atomics cannot hold or copy an ${op}`);
  }

  words(type: string): number {
    const count = this.partCount(type);
    if (count === 0) return 1;
    const last = this.part(type, count - 1);
    return last.offset + this.words(last.type);
  }

  part(type: string, index: number): { type: string; offset: number } {
    const { op, operands } = this.#module.definition(type);
    if (op !== "OpTypeStruct") {
      const element = this.#module.operand(type, 0);
      const strideBytes = this.#module.decoration([type], "ArrayStride");
      return { type: element, offset: index * (strideBytes ? Number(strideBytes) / 4 : this.words(element)) };
    }
    const bytes = this.#module.decoration([type, String(index)], "Offset");
    const packed = () => operands.slice(0, index).reduce((sum, member) => sum + this.words(member), 0);
    return { type: this.#module.operand(type, index), offset: bytes ? Number(bytes) / 4 : packed() };
  }
}

/** Writes what stands in for one instruction. */
class Accesses {
  code: Instruction[] = [];
  #module: Module;
  #layout: Layout;

  constructor(module: Module) {
    this.#module = module;
    this.#layout = new Layout(module);
  }

  descend(place: Place, index: string): Place {
    const { op, operands } = this.#module.definition(index);
    if (op === "OpConstant") return this.#partOf(place, Number(operands[1]));
    const { type, offset: stride } = this.#layout.part(place.type, 1);
    const { uint } = this.#module;
    let step = this.#cast(index, operands[0], uint);
    if (stride !== 1) step = this.#emit("OpIMul", uint, step, this.#module.constant(stride));
    return { ...place, type, varying: place.varying ? this.#emit("OpIAdd", uint, place.varying, step) : step };
  }

  pointer({ variable, offset, varying }: Place): string {
    const { uint } = this.#module;
    let word = this.#module.constant(offset);
    if (varying) word = offset === 0 ? varying : this.#emit("OpIAdd", uint, varying, word);
    const storage = this.#module.operand(variable, 1);
    const member = storage === "Workgroup" ? [] : [this.#module.constant(0)];
    return this.#emit("OpAccessChain", this.#module.global("OpTypePointer", storage, uint), variable, ...member, word);
  }

  load(place: Place): string {
    const parts = this.#partsOf(place).map((part) => this.load(part));
    if (parts.length > 0) return this.#emit("OpCompositeConstruct", place.type, ...parts);
    const { uint } = this.#module;
    return this.#cast(this.#emit("OpLoad", uint, this.pointer(place)), uint, place.type);
  }

  store(place: Place, value: string): void {
    const parts = this.#partsOf(place);
    parts.forEach((part, i) => this.store(part, this.#emit("OpCompositeExtract", part.type, value, String(i))));
    if (parts.length > 0) return;
    const word = this.#cast(value, place.type, this.#module.uint);
    this.code.push({ op: "OpStore", operands: [this.pointer(place), word] });
  }

  #partOf(place: Place, index: number): Place {
    const { type, offset } = this.#layout.part(place.type, index);
    return { ...place, type, offset: place.offset + offset };
  }

  #partsOf(place: Place): Place[] {
    return Array.from({ length: this.#layout.partCount(place.type) }, (_, i) => this.#partOf(place, i));
  }

  #cast(value: string, from: string | undefined, to: string): string {
    return from === to ? value : this.#emit("OpBitcast", to, value);
  }

  #emit(op: string, ...operands: string[]): string {
    const instruction = this.#module.make(op, ...operands);
    this.code.push(instruction);
    return instruction.result;
  }
}

function variableOf(module: Module, pointer: string): string {
  return module.definition(pointer).op === "OpVariable" ? pointer : variableOf(module, module.operand(pointer, 1));
}

/** Declares the words that stand in for a variable, and returns their start. */
function declareWords(module: Module, original: string): Place {
  const storage = module.operand(original, 1);
  const type = module.operand(module.operand(original, 0), 1);
  let words;
  if (storage === "Workgroup") {
    words = module.addGlobal(module.make("OpTypeArray", module.uint, module.constant(new Layout(module).words(type))));
  } else {
    const array = module.addGlobal(module.make("OpTypeRuntimeArray", module.uint));
    words = module.addGlobal(module.make("OpTypeStruct", array));
    module.decorate("OpDecorate", array, "ArrayStride", "4");
    module.decorate("OpDecorate", words, "Block");
    module.decorate("OpMemberDecorate", words, "0", "Offset", "0");
  }
  const variable = module.addGlobal(module.make("OpVariable", module.global("OpTypePointer", storage, words), storage));
  for (const { op, operands } of module.instructions) {
    if ((op === "OpDecorate" || op === "OpName") && operands[0] === original) operands[0] = variable;
  }
  module.remove(({ result }) => result === original);
  return { variable, type, offset: 0 };
}

export function flattenAtomics(module: Module): void {
  const atomics = module.instructions.filter(({ op }) => op.startsWith("OpAtomic"));
  const variables = new Set(atomics.map(({ operands }) => variableOf(module, operands[1] ?? "")));
  const places = new Map([...variables].map((variable) => [variable, declareWords(module, variable)]));

  module.rewriteCode((instruction) => {
    const { op, result = "", operands } = instruction;
    const place = places.get(operands[op === "OpStore" ? 0 : 1] ?? "");
    if (!place) return [instruction];
    const [type = "", second = "", ...rest] = operands;
    const accesses = new Accesses(module);
    if (op === "OpAccessChain") {
      places.set(result, rest.reduce(accesses.descend.bind(accesses), place));
    } else if (op === "OpStore") {
      accesses.store(place, second);
    } else if (op === "OpLoad") {
      accesses.code.push({ op: "OpCopyObject", result, operands: [type, accesses.load(place)] });
    } else if (op.startsWith("OpAtomic") && type === module.uint) {
      accesses.code.push({ op, result, operands: [type, accesses.pointer(place), ...rest] });
    } else {
      throw new Error(`a variable with atomics takes only loads, stores and unsigned atomics, not this ${op}`);
    }
    return accesses.code;
  });
}
