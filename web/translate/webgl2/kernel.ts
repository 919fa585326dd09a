// A compute shader as a fragment shader; shaders/gather/README.md has the rules.
import { type Hoisted, kWordsAcross, type Texel } from "./blocks.ts";

export interface Kernel {
  text: string;
  groupSize: number[];
  /** The bindings of the images that it writes, in the order of its outputs. */
  images: number[];
  allLayers: boolean;
}

const kLayersAtOnce = 4;

function groupSizeOf(layout: string): string[] {
  return ["x", "y", "z"].map((axis) => new RegExp(`local_size_${axis}\\s*=\\s*(\\w+)`).exec(layout)?.[1] ?? "1");
}

function mainForImages(allLayers: boolean): string {
  return `void main() {
  threadNumber = uvec3(ivec3(gl_FragCoord.xy, ${allLayers ? "0" : "dispatch.layer"}) - dispatch.origin);
  kernel();
  if (!anyStored) discard;
}`;
}

// Stores become assignments to `storedWords` in blocks.ts.
function mainForBuffers(threadBytes: number): string {
  const threads = `uint texel = uint(gl_FragCoord.y) * ${kWordsAcross}u + uint(gl_FragCoord.x);
  uint end = min((16u * texel + 15u) / ${threadBytes}u + 1u, gl_NumWorkGroups.x * gl_WorkGroupSize.x);
  for (threadNumber.x = 16u * texel / ${threadBytes}u; threadNumber.x < end; ++threadNumber.x)`;
  return `layout(binding = 0) uniform highp usampler2D oldWords;
layout(location = 0) out uvec4 storedWords;
void main() {
  storedWords = texelFetch(oldWords, ivec2(gl_FragCoord.xy), 0);
  threadNumber = uvec3(0u);
  if (dispatch.target < 0) return;
  ${threadBytes > 0 ? threads : ""} kernel();
}`;
}

/** `source` is preprocessed. */
export function asFragmentShader(source: string): Kernel {
  if (/\b(shared|barrier)\b/.test(source)) throw new Error("a kernel for WebGL2 has no shared memory and no barrier");
  const sizeLayout = /layout\s*\(([^()]*local_size[^()]*)\)\s*in\s*;/;
  const groupSize = groupSizeOf(sizeLayout.exec(source)?.[1] ?? "").map((size) =>
    parseInt(new RegExp(`const uint ${size}\\s*=\\s*(\\d+)`).exec(source)?.[1] ?? size),
  );
  const allLayers = /#pragma sunfit\s*all_layers/.test(source);
  const threadBytes = Number(/#pragma sunfit\s*thread_bytes\s*(\d+)/.exec(source)?.[1] ?? 0);

  const declaration = /layout\s*\(\s*binding\s*=\s*(\d+)[^()]*\)[\w\s]*\b(u?)image2D(Array)?\s+(\w+)\s*;/g;
  const images = [...source.matchAll(declaration)].map((match) => Number(match[1])).sort((a, b) => a - b);
  const body = source
    .replace(sizeLayout, "")
    .replace(/#pragma sunfit.*/g, "")
    .replace(/\bvoid\s+main\s*\(/, "void kernel(")
    .replace(/\bimageStore\s*\(\s*(\w+)\s*,/g, "storeTo_$1(")
    .replace(/\bimageSize\s*\(\s*(\w+)\s*\)/g, "sizeOf_$1()")
    .replace(declaration, (_, binding: string, sign: string, array: string | undefined, name: string) => {
      const place = array ? "ivec3" : "ivec2";
      const stores = allLayers
        ? Array.from(
            { length: kLayersAtOnce },
            (_, i) => `if (place.z == dispatch.layer + ${i}) ${name}[${i}] = value;`,
          )
        : [`${name} = value;`];
      return `layout(location = ${images.indexOf(Number(binding))}) out ${sign}vec4 ${name}${allLayers ? `[${kLayersAtOnce}]` : ""};
${place} sizeOf_${name}() { return ${place}(dispatch.size); }
void storeTo_${name}(${place} place, ${sign}vec4 value) { anyStored = true; ${stores.join(" ")} }`;
    });

  const prelude = `
layout(push_constant) uniform DispatchBlock { ivec3 origin; int layer; ivec3 groups; int target; ivec3 size; } dispatch;
uvec3 threadNumber;
bool anyStored = false;
#define gl_WorkGroupSize uvec3(${groupSize.join()})
#define gl_NumWorkGroups uvec3(dispatch.groups)
#define gl_GlobalInvocationID threadNumber
#define gl_WorkGroupID (threadNumber / gl_WorkGroupSize)
#define gl_LocalInvocationID (threadNumber % gl_WorkGroupSize)
#define gl_LocalInvocationIndex (gl_LocalInvocationID.y * gl_WorkGroupSize.x + gl_LocalInvocationID.x)
`;
  const main = images.length > 0 ? mainForImages(allLayers) : mainForBuffers(threadBytes);
  const text = `${body.replace(/^(#(version|extension).*\n)+/, (directives) => directives + prelude)}\n${main}\n`;
  return { text, groupSize, images, allLayers };
}

/** As many as fit come from the kernel's vertex shader. */
export const asVarying = ({ name, fetch }: Texel, place: number): string =>
  `#if ${place} < VARYINGS\nflat in uvec4 ${name};\n#else\n#define ${name} ${fetch}\n#endif\n`;

/** One triangle over the viewport, which fetches the hoisted texels once for all of its pixels. */
export function kernelVertexShader(hoisted: Hoisted): string {
  const texels = hoisted.inOrder();
  const forEach = (line: (name: string, fetch: string) => string): string =>
    texels.map(({ name, fetch }, i) => `#if ${i} < VARYINGS\n${line(name, fetch)}\n#endif\n`).join("");
  return `${[...new Set(texels.map(({ words }) => `uniform highp usampler2D ${words};\n`))].join("")}
${forEach((name) => `flat out uvec4 ${name};`)}
void main() {
${forEach((name, fetch) => `${name} = ${fetch};`)}
gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
}`;
}
