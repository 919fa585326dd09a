// A SPIR-V module as a list of instructions, read from and written to spirv-dis's text.

export interface Instruction {
  op: string;
  result?: string;
  /** With a result that has a type, the type comes first. */
  operands: string[];
}

export class Module {
  instructions: Instruction[];
  #definitions = new Map<string, Instruction>();
  #idsMade = 0;

  constructor(assembly: string) {
    this.instructions = assembly.split("\n").flatMap((line) => {
      const words = [...(line.match(/"[^"]*"|\S+/g) ?? [])];
      const result = words[1] === "=" ? words.splice(0, 2)[0] : undefined;
      const [op, ...operands] = words;
      if (!op) return [];
      const instruction = { op, result, operands };
      if (result) this.#definitions.set(result, instruction);
      return [instruction];
    });
  }

  toString(): string {
    return this.instructions
      .map(({ op, result, operands }) => [...(result ? [result, "="] : []), op, ...operands].join(" "))
      .join("\n");
  }

  definition(id: string | undefined): Instruction {
    const found = this.#definitions.get(id ?? "");
    if (!found) throw new Error(`SPIR-V has no ${id}`);
    return found;
  }

  operand(id: string | undefined, index: number): string {
    return this.definition(id).operands[index] ?? "";
  }

  /** The value of a decoration; `target` is an id, and for a member its index too. */
  decoration(target: string[], name: string): string | undefined {
    const wanted = [...target, name];
    const found = this.instructions.find(
      ({ op, operands }) => op.endsWith("Decorate") && wanted.every((word, i) => operands[i] === word),
    );
    return found && (found.operands[wanted.length] ?? "");
  }

  /** An instruction with a new result, which is not yet in the list. */
  make(op: string, ...operands: string[]): Instruction & { result: string } {
    const instruction = { op, result: `%made${this.#idsMade++}`, operands };
    this.#definitions.set(instruction.result, instruction);
    return instruction;
  }

  /** Appends a type, constant or variable. */
  addGlobal(instruction: Instruction & { result: string }): string {
    this.instructions.splice(this.#indexOf(/^OpFunction$/), 0, instruction);
    return instruction.result;
  }

  /** A type or constant, which is added if the module lacks it. */
  global(op: string, ...operands: string[]): string {
    const key = operands.join();
    const found = this.instructions.find((other) => other.op === op && other.operands.join() === key);
    return found?.result ?? this.addGlobal(this.make(op, ...operands));
  }

  get uint(): string {
    return this.global("OpTypeInt", "32", "0");
  }

  constant(value: number): string {
    return this.global("OpConstant", this.uint, String(value));
  }

  decorate(op: string, ...operands: string[]): void {
    this.instructions.splice(this.#indexOf(/^OpType/), 0, { op, operands });
  }

  name(id: string, name: string): void {
    this.remove(({ op, operands }) => op === "OpName" && operands[0] === id);
    this.instructions.splice(this.#indexOf(/^OpName$/), 0, { op: "OpName", operands: [id, `"${name}"`] });
  }

  remove(unwanted: (instruction: Instruction) => boolean): void {
    this.instructions = this.instructions.filter((instruction) => !unwanted(instruction));
  }

  /** Replaces each instruction of the functions by what `change` returns. It may add globals. */
  rewriteCode(change: (instruction: Instruction) => Instruction[]): void {
    const code = this.instructions.slice(this.#indexOf(/^OpFunction$/)).flatMap(change);
    this.instructions = [...this.instructions.slice(0, this.#indexOf(/^OpFunction$/)), ...code];
  }

  #indexOf(op: RegExp): number {
    return this.instructions.findIndex((instruction) => op.test(instruction.op));
  }
}
