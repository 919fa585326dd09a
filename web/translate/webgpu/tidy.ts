// Tint gives each load a name and passes every argument by pointer, one statement to a line. This undoes both.
import { type Declaration, namesIn, replaceNames } from "./declarations.ts";

interface Signature {
  /** For each parameter, whether it was a pointer that is only read. */
  byValue: boolean[];
  pure: boolean;
}

const effects = /^(atomic|textureStore|textureSample|dpd|fwidth|workgroup[BU]|storageBarrier|discard)/;

/** The variable or pointer that a line assigns to, or to a part of. */
export const targetOf = (line: string) => /^\s*(?!let |var )[(*]*(\w+)[^=]* = /.exec(line)?.[1];
const depthOf = (line: string) => line.search(/\S/);

/** Splits at the commas that no bracket encloses. Comparisons are always in brackets of their own. */
function splitList(list: string): string[] {
  const items = [""];
  let depth = 0;
  for (const character of list.replace(/ [<>]{1,2}=? /g, (operator) =>
    operator.replace(/</g, "{").replace(/>/g, "}"),
  )) {
    depth += Number("([<".includes(character)) - Number(")]>".includes(character));
    if (character === "," && depth === 0) items.push("");
    else items[items.length - 1] += character.replace("{", "<").replace("}", ">");
  }
  return items.map((item) => item.trim()).filter(Boolean);
}

function takeByValue(lines: string[]): boolean[] {
  const [, start, list = "", end] = /^(fn \w+\()(.*)(\)(?: -> .*)? \{)$/.exec(lines[0] ?? "") ?? [];
  if (!start) return [];
  const byValue: boolean[] = [];
  const parameters = splitList(list).map((parameter, index) => {
    const [, name, type] = /^(\w+) : ptr<function, (.*)>$/.exec(parameter) ?? [];
    const read = new RegExp(String.raw`(?<!\w)\(\*\(${name}\)\)|\*\(${name}\)`, "g");
    const onlyRead = (line: string) =>
      targetOf(line) !== name &&
      !line.includes(`&((*(${name})`) &&
      !namesIn(line.replace(read, "")).includes(name ?? "");
    byValue[index] = name !== undefined && lines.slice(1).every(onlyRead);
    if (!name || !byValue[index]) return parameter;
    lines.forEach((line, i) => (lines[i] = line.replace(read, name)));
    return `${name} : ${type}`;
  });
  lines[0] = start + parameters.join(", ") + end;
  return byValue;
}

function passByValue(line: string, signatures: Map<string, Signature>): string {
  const [, start, name = "", list = ""] = /^(.* )(\w+)\((.*)\);$/.exec(line.replace(/(?<=\(.*) /g, "\t")) ?? [];
  const signature = signatures.get(name);
  if (!signature) return line;
  const values = splitList(list.replaceAll("\t", " ")).map((argument, i) =>
    signature.byValue[i] ? argument.replace(/^&\((.*)\)$/, "$1") : argument,
  );
  return `${start}${name}(${values.join(", ")});`;
}

/** A variable that is set once, before all its uses and in a block that holds them, becomes a `let`. */
function freezeVariables(lines: string[]): void {
  lines.forEach((declaration, declared) => {
    const name = /^\s*var (\w+) : [^=]*;$/.exec(declaration)?.[1];
    if (!name) return;
    const [first, ...uses] = lines.flatMap((line, i) => (i > declared && namesIn(line).includes(name) ? [i] : []));
    if (first === undefined) return void (lines[declared] = "");
    const setting = lines[first] ?? "";
    if (!setting.trimStart().startsWith(`${name} = `) || namesIn(setting).lastIndexOf(name) > 0) return;
    const depth = depthOf(setting);
    const leaves = (line: string) =>
      line !== "" && (depthOf(line) < depth || (depthOf(line) === depth && line.endsWith("continuing {")));
    const changes = (line = "") => targetOf(line) === name || new RegExp(String.raw`&\(${name}\b`).test(line);
    if (lines.slice(first, (uses.at(-1) ?? first) + 1).some(leaves) || uses.some((i) => changes(lines[i]))) return;
    lines[declared] = "";
    lines[first] = setting.replace(name, `let ${name}`);
  });
}

/** Drops each `let` that only renames another, or that is read once with no effect between. */
function foldLets(lines: string[], isPure: (text: string) => boolean): void {
  const letOf = (line: string) => /^\s*let (\w+) = (.*);$/.exec(line)?.slice(1) ?? [];
  const constants = new Set([...(lines[0] ?? "").matchAll(/(\w+) : (?!ptr)/g)].map((match) => match[1]));
  lines.forEach((_, index) => {
    const [name, value] = letOf(lines[index] ?? "");
    if (!name || !value) return;
    constants.add(name);
    const uses = lines.flatMap((line, i) =>
      i > index && line.includes(name) ? namesIn(line).flatMap((used) => (used === name ? [i] : [])) : [],
    );
    const harmless = (line: string) => line === "" || (letOf(line).length > 0 && isPure(line));
    const movable = uses.length < 2 && isPure(value) && lines.slice(index + 1, uses[0] ?? 0).every(harmless);
    if (!movable && !constants.has(value)) return;
    const operand = /^[\w(]/.test(value) ? value : `(${value})`;
    for (const i of uses) lines[i] = replaceNames(lines[i] ?? "", (used) => (used === name ? operand : undefined));
    lines[index] = "";
  });
}

export function tidy(declarations: Declaration[]): Declaration[] {
  const signatures = new Map<string, Signature>();
  const isPure = (text: string) => namesIn(text).every((name) => signatures.get(name)?.pure ?? !effects.test(name));
  return declarations.map(({ name, text }) => {
    if (!/^fn /m.test(text)) return { name, text };
    const lines = text.split("\n").map((line) => line.replace(/^(\s*let \w+) : [^=]* = /, "$1 = "));
    const byValue = takeByValue(lines);
    lines.forEach((line, i) => (lines[i] = passByValue(line, signatures)));
    freezeVariables(lines);
    foldLets(lines, isPure);
    const tidied = lines
      .filter(Boolean)
      .join("\n")
      .replace(/\n {2}return;\n\}$/, "\n}");
    const isLocal = (target?: string) => !target || tidied.includes(`var ${target} `);
    signatures.set(name, { byValue, pure: isPure(tidied) && lines.map(targetOf).every(isLocal) });
    return { name, text: tidied };
  });
}
