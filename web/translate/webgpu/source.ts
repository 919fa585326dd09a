// A shader as the back end takes it.
import type { Declaration } from "./declarations.ts";
import { minify } from "./minify.ts";

const formats: Record<string, string> = {
  rgba8unorm: "Rgba8Unorm",
  rgba16float: "Rgba16Float",
  r32uint: "R32Uint",
  r32float: "R32Float",
  rg32float: "Rg32Float",
  rgba32float: "Rgba32Float",
};

const kinds: [RegExp, string][] = [
  [/var<uniform>/, "Uniform"],
  [/var<storage, read>/, "ReadStorage"],
  [/var<storage, read_write>/, "Storage"],
  [/: sampler;/, "Sampler"],
  [/: texture_2d(_array)?<f32>/, "Texture"],
  [/: texture_2d(_array)?<u32>/, "UintTexture"],
  [/: texture_multisampled_2d<f32>/, "MultisampledTexture"],
  [/: texture_storage_2d(_array)?<\w+, write>/, "StorageImage"],
];

function slotOf(declaration: string): string {
  const kind = kinds.find(([pattern]) => pattern.test(declaration))?.[1];
  const format = kind === "StorageImage" ? formats[/<(\w+)/.exec(declaration)?.[1] ?? ""] : "None";
  if (!kind || !format || !declaration.startsWith("@group(0)")) throw new Error(`cannot bind ${declaration}`);
  return `{gpu::webgpu::Slot::${kind}, ${declaration.includes("_array<")}, gpu::Format::${format}}`;
}

export function codeOf(declarations: Declaration[]): string {
  // As in GLSL, it is for the shader to take derivatives where they are defined.
  const isFragment = declarations.some(({ text }) => text.startsWith("@fragment"));
  return (isFragment ? "diagnostic(off,derivative_uniformity);" : "") + minify(declarations);
}

/** The initialiser of a gpu::webgpu::Source. */
export function initialiserOf(declarations: Declaration[]): string {
  const slots: string[] = [];
  for (const { text } of declarations) {
    const binding = /@binding\((\d+)\)/.exec(text)?.[1];
    if (binding) slots[Number(binding)] = slotOf(text);
  }
  const list = Array.from(slots, (slot) => slot ?? "{}").join(",\n");
  // Firefox fails to apply overrides to some valid shaders, so the back end adds the values to the text.
  const code = codeOf(declarations).replace(/@id\((\d+)\)override (\w+):(\w+)=\w+;/g, "const $2=$3(constant$1);");
  return `R"wgsl(${code})wgsl",\n{{${list}}}\n`;
}
