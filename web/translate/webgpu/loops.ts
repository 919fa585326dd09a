// WGSL cannot ask for a loop to be unrolled, so short ones are unrolled here. The others get their test at the end:
// SwiftShader never skips code, so with a test at the start it runs the body once more than it needs to.
import { type Declaration, namesIn } from "./declarations.ts";
import { print, rewriteFunction, type Statement } from "./statements.ts";

const mostTurns = 16;
const mostUnrolledLines = 640;

interface Loop {
  /** Works out the condition. */
  header: Statement[];
  condition: string;
  body: Statement[];
  step: Statement[];
}

/** Those that belong to no inner loop. */
function ownStatements(statements: Statement[]): Statement[] {
  return statements.flatMap((it) => (it.line === "loop" ? [] : [it, ...ownStatements(it.block ?? [])]));
}

const has = (statements: Statement[], pattern: RegExp) => ownStatements(statements).some((it) => pattern.test(it.line));

/** As Tint writes `for` and `while`. */
function loopOf(statements: Statement[]): Loop | undefined {
  const test = statements.findIndex(
    ({ block }, i) => block?.length === 0 && statements[i + 1]?.block?.[0]?.line === "break;",
  );
  const condition = /^if (\(.*\))$/.exec(statements[test]?.line ?? "")?.[1];
  if (!condition) return undefined;
  const body = statements.slice(test + 2);
  const step = (body.at(-1)?.line === "continuing" ? body.pop()?.block : undefined) ?? [];
  const header = statements.slice(0, test);
  return has([...header, ...step], /^(break|continue)\b/) ? undefined : { header, condition, body, step };
}

function unrolled({ header, condition, body, step }: Loop, before: Statement | undefined): Statement[] | undefined {
  const [, counter, end, suffix] = /^\(\((\w+) < (\d+)([iu])\)\)$/.exec(condition) ?? [];
  const start = new RegExp(String.raw`^${counter} = (\d+)[iu];$`).exec(before?.line ?? "")?.[1];
  const counts = new RegExp(String.raw`^${counter} = \(${counter} \+ (1[iu]|bitcast<u32>\(1i\))\);$`);
  if (!start || !counts.test(print(step).join()) || header.some(({ line }) => !line.startsWith("var "))) return;
  const turns = Number(end) - Number(start);
  const lines = print(body);
  const changesCounter = new RegExp(String.raw`\b${counter} = |&\(${counter}\)|Barrier\(`);
  if (turns > mostTurns || turns * lines.length > mostUnrolledLines) return;
  if (has(body, /^(break|switch)\b/) || lines.some((line) => changesCounter.test(line))) return;

  const skips = ownStatements(body).filter(({ line }) => line === "continue;");
  for (const skip of skips) skip.line = "break;";
  const turn = skips.length > 0 ? [{ line: "switch 0", block: [{ line: "default:", block: body }] }] : body;
  const turnAt = (i: number) => ({
    line: "",
    block: [{ line: `let ${counter} = ${Number(start) + i}${suffix};` }, ...turn],
  });
  return [...header, ...Array.from({ length: turns }, (_, i) => turnAt(i)), { line: `${counter} = ${end}${suffix};` }];
}

function rotated({ header, condition, body, step }: Loop): Statement[] | undefined {
  const named = header.flatMap(({ line }) => /^let (\w+)/.exec(line)?.[1] ?? []);
  if (namesIn(print([...body, ...step]).join(" ")).some((name) => named.includes(name))) return;
  const again = header.filter(({ line }) => !line.startsWith("var "));
  const end = { line: "continuing", block: [...step, ...again, { line: `break if !${condition};` }] };
  return [...header, { line: `if ${condition}`, block: [{ line: "loop", block: [...body, end] }] }];
}

function reshape(statements: Statement[]): Statement[] {
  return statements.flatMap(({ line, block }, index) => {
    const inner = block && reshape(block);
    const loop = inner && line === "loop" ? loopOf(inner) : undefined;
    const before = statements.slice(0, index).findLast((it) => !it.line.startsWith("var "));
    return (loop && (unrolled(loop, before) ?? rotated(loop))) ?? [{ line, block: inner }];
  });
}

export function reshapeLoops(declarations: Declaration[]): Declaration[] {
  return declarations.map(({ name, text }) => ({ name, text: rewriteFunction(text, reshape) }));
}
