// Rewrites what a shader does with its buffers. Each is a texture of words, four a texel: loads become fetches, and
// stores are kept only by the fragment that draws their texel.
import { type Access, follow, isAligned, numberOf } from "./access.ts";
import { Layout, partsOf, type Type } from "./layout.ts";
import type { Compiled } from "./tools.ts";

/** As in src/gpu/webgl2/resources.h. */
export const kWordsAcross = 2048;
/** Uniform blocks that the GPU writes, and the one that SwiftShader is far quicker to read from varyings. */
const kUniformsInTextures = ["FrameBlock", "SunfitFitBlock", "GridsBlock", "PlanBlock"];

interface Block {
  type: Type;
  binding: number;
  words: string;
  uniform: boolean;
}

export interface Texel {
  name: string;
  words: string;
  fetch: string;
}

/** Texels that are the same for every pixel, and so are read from a name that is set once. */
export interface Hoisted {
  add(words: string, texel: number, rank: number): string;
  /** Those that are used least come last. */
  inOrder(): Texel[];
  declarations(): string[];
}

export function hoistedTexels(declare: (texel: Texel, place: number) => string, prefix = ""): Hoisted {
  const texels = new Map<string, Texel & { rank: number }>();
  const inOrder = () => [...texels.values()].sort((a, b) => a.rank - b.rank);
  return {
    add(words, texel, rank) {
      const name = `${prefix}texel${texel}_${words}`;
      texels.set(name, { name, words, fetch: `texelFetch(${words}, ivec2(${texel}, 0), 0)`, rank });
      return name;
    },
    inOrder,
    declarations: () => inOrder().map(declare),
  };
}

export interface Options {
  nameOf(binding: number): string;
  /** Of the functions that are added. */
  prefix: string;
  hoisted?: Hoisted;
}

const swizzle = (offset: number, count: number): string => "xyzw".slice(offset % 4, (offset % 4) + count);

/** Builds a value from `wordsAt(offset, count)`. */
function valueOf(type: Type, offset: number, wordsAt: (offset: number, count: number) => string): string {
  if (type.kind !== "numbers") {
    return `${type.name}(${partsOf(type)
      .map((part) => valueOf(part.type, offset + part.offset, wordsAt))
      .join(", ")})`;
  }
  return `${{ float: "uintBitsToFloat", int: type.name }[type.scalar] ?? ""}(${wordsAt(offset, type.size)})`;
}

class Rewriter {
  readonly written = new Set<number>();
  readonly loaders = new Map<string, string>();
  private readonly blocks: Map<string, Block>;
  private readonly options: Options;
  private readonly instance: RegExp;

  constructor(blocks: Map<string, Block>, options: Options) {
    this.blocks = blocks;
    this.options = options;
    this.instance = new RegExp(`(?<![\\w.])(${[...blocks.keys()].join("|")})(?=\\.)`);
  }

  /** SPIRV-Cross writes one statement a line. */
  line(text: string): string {
    const [, lead = "", name = ""] = /^(\s*(?:uint \w+ = atomicMax\()?)(\w+)\./.exec(text) ?? [];
    const block = this.blocks.get(name);
    if (!block) return this.loads(text);
    const access = this.follow(text, lead.length + name.length, block);
    const rest = text.slice(access.end).replace(/^\+\+;/, ` += ${access.type.name}(1);`);
    if (lead.includes("atomicMax")) return this.store(block, access, this.loads(rest.slice(2, -2)), true);
    const [, operator, value] = /^ (\S*)= (.*);$/.exec(rest) ?? [];
    if (value === undefined) throw new Error(`cannot translate: ${text}`);
    return this.store(block, access, `${operator ? this.load(block, access) + operator : ""}(${this.loads(value)})`);
  }

  private follow(text: string, start: number, block: Block): Access {
    return follow(text, start, block.type, (index) => this.loads(index));
  }

  private loads(text: string): string {
    const match = this.instance.exec(text);
    const block = this.blocks.get(match?.[0] ?? "");
    if (!match || !block) return text;
    const access = this.follow(text, match.index + match[0].length, block);
    return text.slice(0, match.index) + this.load(block, access) + this.loads(text.slice(access.end));
  }

  private load(block: Block, access: Access): string {
    const { prefix, hoisted } = this.options;
    const { type } = access;
    const aligned = isAligned(access);
    if (hoisted && block.uniform && access.terms.length === 0) {
      return valueOf(type, access.offset, (offset, count) => {
        return `${hoisted.add(block.words, offset >> 2, access.rank)}.${swizzle(offset, count)}`;
      });
    }
    // A function, so that each texel is fetched once.
    const start = aligned ? access.offset % 4 : 0;
    const name = `${prefix}load_${type.name.replaceAll("[]", `${type.size}`)}_${aligned ? start : "any"}`;
    const texels = new Set<number>();
    const value = valueOf(type, start, (offset, count) => {
      if (aligned) {
        texels.add(offset >> 2);
        return `t${offset >> 2}.${swizzle(offset, count)}`;
      }
      const words = Array.from({ length: count }, (_, i) => `at + ${offset + i}`);
      const fetches = words.map((word) => `${prefix}texelOf(words, (${word}) >> 2)[(${word}) & 3]`);
      return count === 1 ? fetches.join() : `uvec${count}(${fetches.join(", ")})`;
    });
    const fetches = [...texels].map((texel) => `uvec4 t${texel} = ${prefix}texelOf(words, at + ${texel});\n`).join("");
    const result = type.kind === "array" ? type.name.replace("[]", `[${type.count}]`) : type.name;
    this.loaders.set(name, `${result} ${name}(highp usampler2D words, int at) {\n${fetches}return ${value};\n}\n`);
    return `${name}(${block.words}, ${numberOf(access, 0, aligned ? 4 : 1)})`;
  }

  private store(block: Block, access: Access, value: string, greatest = false): string {
    this.written.add(block.binding);
    const assign = (texel: string, place: string, words: string): string =>
      `if (${texel} == ownTexel()) storedWords${place} = ${greatest ? `max(storedWords${place}, ${words})` : words};\n`;
    const parts = (type: Type, offset: number, path: string): string => {
      if (type.kind !== "numbers")
        return partsOf(type)
          .map((part) => parts(part.type, offset + part.offset, path + part.name))
          .join("");
      const words =
        type.scalar === "float"
          ? `floatBitsToUint(${path})`
          : `${type.size > 1 ? `uvec${type.size}` : "uint"}(${path})`;
      if (isAligned(access))
        return assign(numberOf(access, offset, 4), `.${swizzle(access.offset + offset, type.size)}`, words);
      return Array.from({ length: type.size }, (_, i) => {
        const word = `(${numberOf(access, offset + i, 1)})`;
        // An output takes no index that varies.
        const into = (place: string, index: number): string =>
          `if ((${word} & 3) == ${index}) ${assign(`${word} >> 2`, `.${place}`, type.size > 1 ? `${words}[${i}]` : words)}`;
        return [..."xyzw"].map(into).join("");
      }).join("");
    };
    const { type } = access;
    const declared = type.kind === "array" ? type.name.replace("[]", `[${type.count}]`) : type.name;
    return `if (dispatch.target == ${block.binding}) {\n${declared} storedValue = ${value};\n${parts(type, 0, "storedValue")}}`;
  }
}

/** Structs that only blocks used may hold arrays of arrays, which GLSL ES 3.00 refuses. */
function withoutUnusedStructs(text: string): string {
  const pruned = text.replace(/^struct (\w+)\n\{[^}]*\};\n/gm, (whole, name: string) =>
    text.match(new RegExp(`\\b${name}\\b`, "g"))?.length === 1 ? "" : whole,
  );
  return pruned === text ? text : withoutUnusedStructs(pruned);
}

/** Also gives the bindings of the buffers that the shader writes. */
export function moveBlocksToTextures(
  { text, bindings }: Compiled,
  options: Options,
): { text: string; written: number[] } {
  const blocks = new Map<string, Block>();
  const declaration = /^layout\(.*(std140|std430).*\)[ \w]* (buffer|uniform) (\w+)\n\{([^}]*)\} (\w+);\n/gm;
  const body = text.replace(
    declaration,
    (whole, packing: string, kind: string, name: string, members: string, instance: string) => {
      const binding = bindings.get(name);
      if (binding === undefined || (kind === "uniform" && !kUniformsInTextures.includes(name))) return whole;
      const type = new Layout(text, packing === "std140" ? 4 : 1).struct(name, members);
      blocks.set(instance, { type, binding, words: options.nameOf(binding), uniform: kind === "uniform" });
      return `uniform highp usampler2D ${options.nameOf(binding)};\n`;
    },
  );
  if (blocks.size === 0) return { text, written: [] };

  const rewriter = new Rewriter(blocks, options);
  const rewritten = body
    .split("\n")
    .map((line) => rewriter.line(line))
    .join("\n");
  const added = [
    `uvec4 ${options.prefix}texelOf(highp usampler2D words, int at) {
return texelFetch(words, ivec2(at & ${kWordsAcross - 1}, at >> ${Math.log2(kWordsAcross)}), 0);\n}\n`,
    rewriter.written.size > 0
      ? `int ownTexel() { return int(gl_FragCoord.y) * ${kWordsAcross} + int(gl_FragCoord.x); }\n`
      : "",
    ...rewriter.loaders.values(),
    ...(options.hoisted?.declarations() ?? []),
  ];
  const firstFunction = /^\w[^\n;#]*\)\n\{/m;
  return {
    text: withoutUnusedStructs(rewritten.replace(firstFunction, (start) => added.join("") + start)),
    written: [...rewriter.written],
  };
}
