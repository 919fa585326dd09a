// Takes out the branches that only choose between values. GPUs' compilers do so themselves, but SwiftShader's time to
// compile a loop doubles with each branch in it, and to it even `?:` is one.

const kMostLines = 24;
const kValue = /^(?:highp )?(?:bool|int|uint|float|[biu]?vec\d) (\w+)\b/;

interface Arm {
  /** Lines that change nothing outside the arm. */
  own: string[];
  assigned: [name: string, value: string][];
}

function armOf(body: string, values: Set<string>): Arm | undefined {
  const arm: Arm = { own: [], assigned: [] };
  const declared = new Set<string | undefined>();
  const lines = body.split("\n").filter((line) => line !== "");
  if (lines.length > kMostLines || /texel(Fetch|Of)|texture|load_/.test(body)) return undefined;
  for (const line of lines) {
    const [, name = "", part, value] = /^(\w+)(\.\w+)? = (.*);$/.exec(line) ?? [];
    if (arm.assigned.length === 0 && (kValue.test(line) || declared.has(name))) {
      declared.add(kValue.exec(line)?.[1]);
      arm.own.push(line);
    } else if (value !== undefined && !part && values.has(name)) {
      arm.assigned.push([name, value]);
    } else {
      return undefined;
    }
  }
  return arm;
}

function flattenIfs(text: string): string {
  const lines = text.replace(/^ +/gm, "");
  const values = new Set(lines.split("\n").map((line) => kValue.exec(line)?.[1] ?? ""));
  const flattened = lines.replace(
    /^if \((.*)\)\n\{\n([^{}]*)\}\nelse\n\{\n([^{}]*)\}\n/gm,
    (whole, condition: string, first: string, second: string) => {
      const [taken, other] = [armOf(first, values), armOf(second, values)];
      const names = (arm: Arm): string => arm.assigned.map(([name]) => name).join();
      // A branch on a specialisation constant costs nothing.
      if (!taken || !other || names(taken) !== names(other) || /\bk[A-Z]/.test(condition)) return whole;
      const choices = taken.assigned.map(
        ([name, value], i) => `${name} = (${condition}) ? (${value}) : (${other.assigned[i]?.[1]});`,
      );
      return [...taken.own, ...other.own, ...choices, ""].join("\n");
    },
  );
  return flattened === lines ? lines : flattenIfs(flattened);
}

/** From `start`, one way or the other, to just before the first of `stops` that is outside brackets. */
function endOfOperand(text: string, start: number, step: 1 | -1, stops: string): number {
  let depth = 0;
  for (let i = start; ; i += step) {
    const character = text[i] ?? "\n";
    if (depth === 0 && stops.includes(character) && !/[=!<>]=|==/.test(text.slice(i - 1, i + 2))) return i;
    depth += step * (Number("([".includes(character)) - Number(")]".includes(character)));
    if (depth < 0) return i;
  }
}

function withoutTernaries(line: string): string {
  const mark = line.indexOf(" ? ");
  if (mark < 0) return line;
  const start = endOfOperand(line, mark, -1, ",=;\n") + 1;
  const colon = endOfOperand(line, mark + 2, 1, ":");
  const end = endOfOperand(line, colon + 1, 1, ",;\n");
  const [, lead, condition] = /^(\s*(?:return )?)(.*)$/.exec(line.slice(start, mark)) ?? [];
  const call = `pick(${condition},${line.slice(mark + 2, colon - 1)},${line.slice(colon + 1, end)})`;
  return withoutTernaries(line.slice(0, start) + lead + call + line.slice(end));
}

/** SwiftShader runs a loop's body once more after its test has failed, unless the test comes last. */
function testLast(text: string): string {
  // Only innermost loops, whose bodies have no block left.
  return text.replace(
    /^for \((.*); (.+); (.+)\)\n\{\n([^{}]*)\}\n/gm,
    (whole, start: string, test: string, step: string, body: string) =>
      body.includes("continue") ? whole : `for (${start}; ${test};)\n{\n${body}${step};\nif (!(${test})) break;\n}\n`,
  );
}

// GLSL ES 3.00 mixes only floats by a condition.
const picks = ["", "2", "3", "4"]
  .flatMap((size) => {
    const [float, int, uint, bool] = size
      ? ["", "i", "u", "b"].map((sign) => `${sign}vec${size}`)
      : ["float", "int", "uint", "bool"];
    const byBits = (type?: string): string => `${type}(${uint}(b) ^ (${uint}(a) ^ ${uint}(b)) & (0u - uint(c)))`;
    return [float, int, uint, bool].map(
      (type) =>
        `${type} pick(bool c, ${type} a, ${type} b) { return ${type === float ? `mix(b, a, ${bool}(c))` : byBits(type)}; }\n`,
    );
  })
  .join("");

/** `text` is SPIRV-Cross' of an optimised shader, in which each name is declared once. */
export function flattenBranches(text: string): string {
  const flat = testLast(flattenIfs(text))
    .split("\n")
    .map((line) => (line.startsWith("const ") ? line : withoutTernaries(line)))
    .join("\n");
  return flat.includes("pick(") ? picks + flat : flat;
}
