// Turns branches that only work out a little into select(). glslang makes one of nearly every `?:`, `&&` and `||`, and
// SwiftShader's time and memory to compile a loop can double with each branch in it.
import { type Declaration, namesIn } from "./declarations.ts";
import { print, rewriteFunction, type Statement } from "./statements.ts";
import { targetOf } from "./tidy.ts";

/** How much a branch may hold, in operators and calls, with those of the functions that it calls. */
const mostOperations = 40;

type Cost = (text: string) => number;

const assignmentOf = ({ line }: Statement) => /^(\w+(?:\.[xyzw])?) = (.*);$/.exec(line)?.slice(1) ?? [];

function flattener(text: string, costOf: Cost): (statements: Statement[]) => Statement[] {
  const selectable = [...text.matchAll(/var (\w+) : (?:bool|[fiu]32|vec\d<\w+>);/g)].map((match) => match[1]);
  const canPredicate = (it: Statement) =>
    /^(let|var) /.test(it.line) || selectable.includes(assignmentOf(it)[0]?.split(".")[0]);
  let made = 0;

  function predicated(condition: string, taken: Statement[], otherwise: Statement[]): Statement[] {
    const name = `condition${made++}`;
    const start = { line: `let ${name} = ${condition};` };
    const sets = (arm: Statement[]) => arm.map(assignmentOf).filter((assignment) => assignment.length > 0);
    const [target, ifTrue] = assignmentOf(taken.at(-1) ?? start);
    const [other, ifFalse] = assignmentOf(otherwise.at(-1) ?? start);
    if (target && target === other && sets([...taken, ...otherwise]).length === 2) {
      const choice = { line: `${target} = select(${ifFalse}, ${ifTrue}, ${name});` };
      return [start, ...taken.slice(0, -1), ...otherwise.slice(0, -1), choice];
    }
    const guarded = (guard: string) => (it: Statement) => {
      const [variable, value] = assignmentOf(it);
      return variable ? { line: `${variable} = select(${variable}, ${value}, ${guard});` } : it;
    };
    return [start, ...taken.map(guarded(name)), ...otherwise.map(guarded(`!(${name})`))];
  }

  return function flatten(given: Statement[]): Statement[] {
    const statements = given.map(({ line, block }) => ({ line, block: block && flatten(block) }));
    const result: Statement[] = [];
    for (let next; (next = statements.shift());) {
      const condition = /^if \((.*)\)$/.exec(next.line)?.[1];
      const otherwise = statements[0]?.line === "else" ? statements[0].block : undefined;
      const arms = [...(next.block ?? []), ...(otherwise ?? [])];
      if (condition && arms.every(canPredicate) && costOf(print(arms).join(" ")) <= mostOperations) {
        result.push(...predicated(condition, next.block ?? [], otherwise ?? []));
        if (otherwise) statements.shift();
      } else {
        result.push(next);
      }
    }
    return result;
  };
}

export function selectInsteadOfBranching(declarations: Declaration[]): Declaration[] {
  const costs = new Map<string, number>();
  const isSlow = (name: string) =>
    /^(loop|discard|texture|atomic|dpd|fwidth|workgroup[BU]|storageBarrier|ptr$)/.test(name);
  const costOf: Cost = (text) =>
    namesIn(text).reduce(
      (sum, name) => sum + (costs.get(name) ?? (isSlow(name) ? Infinity : 0)),
      text.match(/ [-+*/%&|^<>]+=? |\w\(/g)?.length ?? 0,
    );
  const privates = declarations.filter(({ text }) => text.startsWith("var<private>")).map(({ name }) => name);
  return declarations.map(({ name, text }) => {
    const flat = rewriteFunction(text, flattener(text, costOf));
    const setsGlobal = flat.split("\n").some((line) => privates.includes(targetOf(line) ?? ""));
    if (text.startsWith("fn ")) costs.set(name, setsGlobal ? Infinity : costOf(flat));
    if (/var<(storage|workgroup)/.test(text)) costs.set(name, Infinity);
    return { name, text: flat };
  });
}
