// A chain of members and indices into a block, such as `_7.grids[i].pivot`, as the place that it names.
import { numbers, type Type } from "./layout.ts";

export interface Access {
  type: Type;
  /** In words, without the terms. */
  offset: number;
  /** Indices that are known only when the shader runs, each with its stride. */
  terms: { index: string; stride: number }[];
  /** How seldom it is wanted: zero, but for what belongs to one cascade. Their rows come first, the earlier the sooner. */
  rank: number;
  /** Where the chain ends in the text. */
  end: number;
}

const kMaxCascades = 8;

function closingBracket(text: string, opening: number): number {
  let depth = 0;
  for (let i = opening; ; ++i) {
    depth += Number(text[i] === "[") - Number(text[i] === "]");
    if (depth === 0) return i;
  }
}

/** Follows the chain that starts at `start`, just after the name of a block of this type. */
export function follow(text: string, start: number, block: Type, rewrite: (index: string) => string): Access {
  const access: Access = { type: block, offset: 0, terms: [], rank: 0, end: start };
  for (;;) {
    const { type, end } = access;
    const name = /^\.(\w+)/.exec(text.slice(end, end + 80))?.[1];
    const member = type.kind === "struct" ? type.members.find((each) => each.name === name) : undefined;
    if (member) {
      Object.assign(access, { type: member.type, offset: access.offset + member.offset });
      access.end += 1 + member.name.length;
    } else if (type.kind === "numbers" && name?.length === 1) {
      Object.assign(access, { type: numbers(type.scalar, 1), offset: access.offset + "xyzw".indexOf(name) });
      access.end += 2;
    } else if (type.kind !== "struct" && text[end] === "[") {
      access.end = closingBracket(text, end) + 1;
      const index = text.slice(end + 1, access.end - 1);
      const stride = type.kind === "array" ? type.stride : 1;
      access.type = type.kind === "array" ? type.element : numbers(type.scalar, 1);
      if (/^\d+u?$/.test(index)) {
        access.offset += parseInt(index) * stride;
        if (type.kind === "array" && type.count === kMaxCascades)
          access.rank ||= 1 + parseInt(index) + (stride > 4 ? 0 : kMaxCascades);
      } else {
        access.terms.push({ index: rewrite(index), stride });
      }
    } else {
      if (name === "length") throw new Error("a buffer has no length() on WebGL2");
      return access;
    }
  }
}

/** Whether the place within its texel is known before the shader runs. */
export const isAligned = (access: Access): boolean => access.terms.every(({ stride }) => stride % 4 === 0);

/** The number of the word, or with a `unit` of four of the texel, that lies `offset` words into the place. */
export function numberOf(access: Access, offset: number, unit: 1 | 4): string {
  const terms = access.terms.map(({ index, stride }) => `int(${index})${stride === unit ? "" : ` * ${stride / unit}`}`);
  return [...terms, Math.floor((access.offset + offset) / unit)].join(" + ");
}
