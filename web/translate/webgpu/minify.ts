// Short names and no spaces. A name comes out the same in every shader, so that they compress well together.
import { createHash } from "node:crypto";
import { type Declaration, replaceNames } from "./declarations.ts";

const lower = "abcdefghijklmnopqrstuvwxyz";
const upper = lower.toUpperCase();
const either = `${lower}${upper}0123456789`;

function hashedNames(names: string[]): Map<string, string> {
  const short = new Map<string, string>();
  for (const name of new Set(names)) {
    // Tint numbers names that it has met before.
    const stem = name.replace(/_\d+$/, "");
    const taken = new Set(short.values());
    const nameFor = (n: number) => upper.charAt(n % 26) + either.charAt(Math.floor(n / 26) % 62);
    let hash = createHash("sha1").update(stem).digest().readUInt32LE();
    while (taken.has(nameFor(hash))) ++hash;
    short.set(name, nameFor(hash));
  }
  return short;
}

const matches = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1] ?? "");

export function minify(declarations: Declaration[]): string {
  const structs = declarations.filter(({ text }) => text.startsWith("struct"));
  const memberNames = structs.flatMap(({ text }) => matches(text, /(\w+) :/g));
  const members = hashedNames(memberNames.filter((name) => !/^([xyzw]+|[rgba]+)$/.test(name)));
  const globals = hashedNames(declarations.map(({ name }) => name).filter((name) => name !== "main"));

  const renamed = declarations.map((declaration) => {
    const isStruct = structs.includes(declaration);
    const localNames = /^fn /m.test(declaration.text) ? matches(declaration.text, /(\w+(?= :)|(?<=let )\w+)/g) : [];
    const nameFor = (i: number) => lower.charAt(i % 26) + (i < 26 ? "" : upper.charAt(i / 26 - 1));
    const locals = new Map([...new Set(localNames)].map((name, i) => [name, nameFor(i)]));
    return declaration.text
      .split(isStruct ? /(@(?:builtin|interpolate)\(.*?\)|\w+ :)/ : /(@(?:builtin|interpolate)\(.*?\)|var<.*?>)/)
      .map((part, i) =>
        i % 2 === 0
          ? replaceNames(part, (name) => locals.get(name) ?? globals.get(name))
          : part.replace(/^\w+(?= :)/, (name) => members.get(name) ?? name),
      )
      .join("")
      .replace(/\.([A-Za-z_]\w*)/g, (access, name) => (members.has(name) ? `.${members.get(name)}` : access));
  });
  return renamed
    .join("")
    .replace(/\b(vec\d|mat\dx\d)<([fiu])32>/g, "$1$2")
    .replace(/bitcast<u32>\((\d+)i\)/g, "$1u")
    .replace(/\b(\d+)\.0f\b/g, "$1f")
    .replace(/\s+/g, " ")
    .replace(/(?<=\W) (?![-&*=/])|(?<=\w) (?=\W)|(?<=[;,{}()\]:]) /g, "");
}
