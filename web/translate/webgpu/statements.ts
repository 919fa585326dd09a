// A function, as Tint prints it, as a tree.

/** A line and, if it opens a block, what is in that. */
export interface Statement {
  line: string;
  block?: Statement[];
}

function parse(lines: string[]): Statement[] {
  const statements: Statement[] = [];
  while (lines.length > 0) {
    const line = lines.shift() ?? "";
    if (line === "}") break;
    if (line.startsWith("} ")) {
      lines.unshift(line.slice(2));
      break;
    }
    statements.push(line.endsWith("{") ? { line: line.slice(0, -1).trim(), block: parse(lines) } : { line });
  }
  return statements;
}

export function print(statements: Statement[], indent = ""): string[] {
  return statements.flatMap(({ line, block }) =>
    block ? [`${indent}${`${line} {`.trim()}`, ...print(block, `${indent}  `), `${indent}}`] : [indent + line],
  );
}

/** Declarations other than functions stay as they are. */
export function rewriteFunction(text: string, rewrite: (statements: Statement[]) => Statement[]): string {
  return text.startsWith("fn ") ? print(rewrite(parse(text.split("\n").map((line) => line.trim())))).join("\n") : text;
}
