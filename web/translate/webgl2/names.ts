// GLSL ES 3.00 has no bindings, and matches stages by name, so the names say what src/gpu/webgl2/programs.cpp needs.
import type { Compiled } from "./tools.ts";

export const rename = (text: string, from: string, to: string): string =>
  text.replace(new RegExp(`(?<![\\w.])${from}\\b`, "g"), to);

export interface Pair {
  texture: number;
  /** Undefined for a texture that is only fetched from. */
  sampler: number | undefined;
  shadow: boolean;
}

/** Renames SPIRV-Cross' pairs of texture and sampler; those that get one name are declared once. */
export function namePairs(text: string, { bindings }: Compiled, nameOf: (pair: Pair) => string): string {
  const samplers = new Map<string, number | undefined>([...bindings, ["SPIRV_Cross_DummySampler", undefined]]);
  const pairs = [...text.matchAll(/^uniform \w+ (\w+) (SPIRV_Cross_Combined(\w+));\n/gm)].map(
    ([, type, name, both]) => {
      const texture = [...bindings.keys()].find(
        (each) => both!.startsWith(each) && samplers.has(both!.slice(each.length)),
      )!;
      const sampler = samplers.get(both!.slice(texture.length));
      return { name: name!, texture: bindings.get(texture)!, sampler, shadow: type!.endsWith("Shadow") };
    },
  );
  // Fetches ignore the sampler, so they need no texture unit of their own.
  const sampled = (pair: Pair): Pair =>
    pairs.find((each) => each.texture === pair.texture && each.sampler !== undefined && !each.shadow) ?? pair;
  const declared = new Set<string>();
  return pairs
    .reduce((all, pair) => rename(all, pair.name, nameOf(pair.sampler === undefined ? sampled(pair) : pair)), text)
    .replace(/^uniform .*;\n/gm, (line) => (declared.has(line) ? "" : (declared.add(line), line)));
}

/** Textures become imageT or imageT_S, for their binding and their sampler's, and uniform blocks BlockB_STAGE. */
export function nameByBinding(text: string, compiled: Compiled, stage: string): string {
  return namePairs(
    text,
    compiled,
    ({ texture, sampler }) => `image${texture}${sampler === undefined ? "" : `_${sampler}`}`,
  ).replace(/^(layout\(.*std140.*\) uniform) (\w+)$/gm, (_, start: string, name: string) => {
    return `${start} Block${compiled.bindings.get(name)}_${stage}`;
  });
}

/** Values between the stages become varyingL, for their location. */
export function nameVaryings(text: string, stage: string, compiled: Compiled): { text: string; locations: number[] } {
  const varyings = stage === "vert" ? compiled.outputs : compiled.inputs;
  return {
    text: varyings.reduce((all, { name, location }) => rename(all, name, `varying${location}`), text),
    locations: varyings.map(({ location }) => location),
  };
}
