// Tint's SPIR-V reader, as Babylon.js ships it.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { compileFunction } from "node:vm";

interface Tint {
  HEAPU8: Uint8Array;
  _malloc(bytes: number): number;
  _spirv_to_wgsl(address: number, bytes: number): void;
  _return_string_callback(address: number, bytes: number): void;
}

const errors: string[] = [];
let loading: Promise<Tint> | undefined;

function loadTint(): Promise<Tint> {
  const require = createRequire(import.meta.url);
  const script = require.resolve("@babylonjs/core/assets/twgsl/twgsl.js");
  // What the script exports can only fetch its WebAssembly, and drops the errors.
  const load = compileFunction(`${readFileSync(script, "utf8")}; return Module;`, ["require", "__dirname", "exports"]);
  return new Promise<Tint>((resolve) =>
    load(
      require,
      dirname(script),
      {},
    )({
      wasmBinary: readFileSync(script.replace(/js$/, "wasm")),
      print: (line: string) => errors.push(line),
      printErr: (line: string) => errors.push(line),
      onRuntimeInitialized(this: Tint) {
        resolve(this);
      },
    }),
  );
}

export async function runTint(spirv: Uint8Array): Promise<string> {
  const tint = await (loading ??= loadTint());
  let wgsl = "";
  tint._return_string_callback = (address, bytes) => {
    wgsl = new TextDecoder().decode(tint.HEAPU8.subarray(address, address + bytes));
  };
  const address = tint._malloc(spirv.length);
  tint.HEAPU8.set(spirv, address);
  tint._spirv_to_wgsl(address, spirv.length);
  if (errors.length > 0 || !wgsl) throw new Error(`Tint: ${errors.splice(0).join("\n")}`);
  return wgsl;
}
