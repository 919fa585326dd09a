// Compares what a row drew with the ray-traced truth.
import { readFileSync, writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import { height, width } from "./rows.ts";

const notScored = 128;
/** A picture darker than this without shadows cannot show them. */
const darkest = 8;

export function readTruth(path: string): Uint8Array {
  const { data } = PNG.sync.read(readFileSync(path));
  if (data.length !== 4 * width * height) throw new Error(`${path} is not ${width}x${height}`);
  return data.filter((_, index) => index % 4 === 0);
}

export function writeGrey(path: string, bytes: Uint8Array): void {
  const png = Object.assign(new PNG(), { width, height, data: Buffer.from(bytes) });
  writeFileSync(path, PNG.sync.write(png, { colorType: 0, inputColorType: 0, inputHasAlpha: false }));
}

/** In percent. `drawn` is a mask or, with the same engine's `unshadowed` picture, a picture. */
export function wrongPixels(truth: Uint8Array, drawn: Uint8Array, unshadowed?: Uint8Array): number {
  let [scored, wrong] = [0, 0];
  truth.forEach((answer, pixel) => {
    const full = unshadowed?.[pixel] ?? 255;
    if (answer === notScored || full < darkest) return;
    ++scored;
    if (2 * drawn[pixel]! >= full !== answer > notScored) ++wrong;
  });
  return (100 * wrong) / scored;
}
