// node check_wgsl.ts [--print] SHADER[=MACRO]...
// Translates shaders, and has Chromium compile them at WebGPU's default limits. --print shows the readable WGSL.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { launch } from "./browser.ts";
import { codeOf } from "./translate/webgpu/source.ts";
import { translate } from "./translate/webgpu/translate.ts";

async function compile(code: string): Promise<string[]> {
  const device = await (await navigator.gpu.requestAdapter())?.requestDevice();
  if (!device) return ["no WebGPU"];
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code });
  const { messages } = await module.getCompilationInfo();
  if (code.includes("@compute")) device.createComputePipeline({ layout: "auto", compute: { module } });
  const error = await device.popErrorScope();
  device.destroy();
  const lines = code.split("\n");
  if (!messages.some(({ type }) => type === "error")) return error ? [error.message] : [];
  return messages.map(({ message, lineNum, linePos }) => {
    return `${message}\n    ${lines[lineNum - 1]?.slice(Math.max(linePos - 60, 0), linePos + 100).trim()}`;
  });
}

const { values, positionals } = parseArgs({ options: { print: { type: "boolean" } }, allowPositionals: true });
const includes = ["../shaders", "../shaders/include"].map((folder) => `-I${join(import.meta.dirname, folder)}`);
const browser = await launch({ "/": import.meta.dirname });
try {
  const { page } = await browser.open("/package.json");
  for (const entry of positionals) {
    const [source = "", ...macros] = entry.split("=");
    let errors;
    try {
      const declarations = await translate(source, [...includes, ...macros.map((macro) => `-D${macro}`)]);
      const readable = declarations.map(({ text }) => text).join("\n");
      if (values.print) console.log(readable);
      errors = await page.evaluate(compile, codeOf(declarations));
      // The same errors, with names in them.
      const named = errors.length > 0 ? await page.evaluate(compile, readable) : [];
      if (named.length > 0) errors = named;
    } catch (error) {
      errors = [String(error)];
    }
    console.log(`${entry}: ${errors.join("\n  ") || "accepted"}`);
    if (errors.length > 0) process.exitCode = 1;
  }
} finally {
  await browser.close();
}
