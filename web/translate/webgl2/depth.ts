// The shaders' clip depth runs from 0 to 1, and WebGL's from -1 to 1 unless EXT_clip_control says otherwise.

const withoutClipControl = (lines: string): string => `#ifndef ZERO_TO_ONE_DEPTH\n${lines}\n#endif\n`;

const wrapped = (text: string, before: string, after: string): string =>
  `${text.replace("void main()", "void ownMain()")}\nvoid main() {\n${before}ownMain();\n${after}}`;

/**
 * The round trip leaves 24 bits. With `floatDepth`, which both stages of a program ask for by `#pragma sunfit
 * float_depth`, the fragment shader writes the whole depth itself, at the cost of the early depth test.
 */
export function withClipDepth(text: string, stage: string, floatDepth: boolean): string {
  if (stage === "vert") {
    const keep = floatDepth ? "clipDepth = gl_Position.z;\n" : "";
    const remapped = wrapped(
      text,
      "",
      withoutClipControl(`${keep}gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;`),
    );
    return (floatDepth ? withoutClipControl("out float clipDepth;") : "") + remapped;
  }
  if (!floatDepth) return text;
  const declarations = withoutClipControl(`in float clipDepth;
#define OWN_DEPTH (clipDepth * gl_FragCoord.w)
#else
#define OWN_DEPTH gl_FragCoord.z`);
  const body = text.replaceAll("gl_FragCoord.z", "OWN_DEPTH");
  return declarations + wrapped(body, withoutClipControl("gl_FragDepth = OWN_DEPTH;"), "");
}
