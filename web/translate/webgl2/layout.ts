// The types of SPIRV-Cross' GLSL, and where their parts lie in a block. Offsets and sizes count 32-bit words.

export type Type =
  | { kind: "numbers"; name: string; scalar: string; size: number; alignment: number }
  | { kind: "array"; name: string; element: Type; count: number; stride: number; size: number; alignment: number }
  | { kind: "struct"; name: string; members: Member[]; size: number; alignment: number };

export interface Member {
  name: string;
  type: Type;
  offset: number;
}

const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

export function numbers(scalar: string, count: number): Type {
  const name = count === 1 ? scalar : `${scalar === "float" ? "" : scalar[0]}vec${count}`;
  return { kind: "numbers", name, scalar, size: count, alignment: count === 3 ? 4 : count };
}

/** Lays out types as std430 does, or with a `leastAlignment` of four as std140 does. */
export class Layout {
  private readonly structs: Map<string, string>;
  private readonly leastAlignment: number;

  constructor(text: string, leastAlignment: number) {
    this.structs = new Map([...text.matchAll(/^struct (\w+)\n\{([^}]*)\};/gm)].map(([, name, body]) => [name!, body!]));
    this.leastAlignment = leastAlignment;
  }

  /** `body` holds the declarations of its members. */
  struct(name: string, body: string): Type {
    const members: Member[] = [];
    let end = 0;
    let alignment = this.leastAlignment;
    for (const [, typeName, memberName, sizes] of body.matchAll(/(\w+) (\w+)((?:\[\d*\])*);/g)) {
      const type = [...sizes!.matchAll(/\[(\d*)\]/g)].reduceRight(
        (element, [, count]) => this.array(`${element.name}[]`, element, Number(count)),
        this.named(typeName!),
      );
      members.push({ name: memberName!, type, offset: roundUp(end, type.alignment) });
      end = roundUp(end, type.alignment) + type.size;
      alignment = Math.max(alignment, type.alignment);
    }
    return { kind: "struct", name, members, size: roundUp(end, alignment), alignment };
  }

  private array(name: string, element: Type, count: number): Type {
    const alignment = Math.max(element.alignment, this.leastAlignment);
    const stride = roundUp(element.size, alignment);
    return { kind: "array", name, element, count, stride, size: count * stride, alignment };
  }

  private named(name: string): Type {
    const body = this.structs.get(name);
    if (body !== undefined) return this.struct(name, body);
    const [, columns, rows] = /^mat(\d)x?(\d)?$/.exec(name) ?? [];
    if (columns) return this.array(name, numbers("float", Number(rows ?? columns)), Number(columns));
    const [, sign, count] = /^([iu]?)vec(\d)$/.exec(name) ?? [];
    return count ? numbers({ i: "int", u: "uint" }[sign!] ?? "float", Number(count)) : numbers(name, 1);
  }
}

/** The parts of an array or a struct, each with the text that selects it. */
export function partsOf(type: Type): Member[] {
  if (type.kind === "struct") return type.members.map((member) => ({ ...member, name: `.${member.name}` }));
  if (type.kind === "numbers") return [];
  return Array.from({ length: type.count }, (_, i) => ({
    name: `[${i}]`,
    type: type.element,
    offset: i * type.stride,
  }));
}
