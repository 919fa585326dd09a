// Turns the measurements into means, a verdict and tables.
import { hosts, labelOf, sceneNames, type Row } from "./rows.ts";

export interface Measurement {
  scene: string;
  /** Medians, in milliseconds. */
  frameMs: number;
  unshadowedMs: number;
  /** In percent, of what was drawn in this run. */
  wrong: number;
}

export interface Result extends Row {
  scenes: Measurement[];
}

const target = 2;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[sorted.length >> 1]! + sorted[(sorted.length - 1) >> 1]!) / 2;
}

/** Not a number if noise has made a cost negative. */
const geometricMean = (values: number[]) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

const costs = (result: Result) => result.scenes.map((scene) => scene.frameMs - scene.unshadowedMs);
const wrongHere = (result: Result) => result.scenes.map((scene) => scene.wrong);
const wrongTuned = (result: Result) => result.scenes.map(({ scene }) => result.tunedWrong![sceneNames.indexOf(scene)]!);
const meanCost = (result: Result) => geometricMean(costs(result));

const fastest = (results: Result[]) =>
  results.filter((result) => meanCost(result) > 0).sort((a, b) => meanCost(a) - meanCost(b))[0];

/** For each host of sunfit's, its fastest maps with no more wrong pixels than the fastest peer has when tuned. */
export function verdictOf(results: Result[]) {
  const peer = fastest(results.filter((result) => result.tunedWrong));
  if (!peer) return undefined;
  const allowedWrong = geometricMean(wrongTuned(peer));
  const rows = hosts
    .filter(({ name }) => results.some((result) => result.name === name))
    .map(({ name }) => {
      const best = fastest(results.filter((row) => row.name === name && geometricMean(wrongHere(row)) <= allowedWrong));
      return { name, maps: best?.maps, lead: best && meanCost(peer) / meanCost(best) };
    });
  return { fastestPeer: peer.name, allowedWrong, target, rows };
}

function table(title: string, results: Result[], valuesOf: (result: Result) => number[], digits: number): string {
  if (results.length === 0) return "";
  const line = (label: string, cells: string[]) => label.padEnd(36) + cells.map((cell) => cell.padStart(9)).join("");
  const lines = results.map((result) => {
    const values = valuesOf(result);
    const cells = [...values, geometricMean(values)].map((value) => value.toFixed(digits));
    return line(labelOf(result), cells);
  });
  return [line(title, [...results[0]!.scenes.map(({ scene }) => scene), "mean"]), ...lines, "", ""].join("\n");
}

export function describe(results: Result[]): string {
  const verdict = verdictOf(results);
  const engines = [...new Map(results.map((result) => [result.engine, { ...result, name: result.engine }])).values()];
  const unshadowed = engines.map((result) => ({ ...result, maps: undefined }));
  const tuned = results.filter((result) => result.tunedWrong);
  const tables = [
    table("Frame without shadows, ms", unshadowed, (result) => result.scenes.map((scene) => scene.unshadowedMs), 0),
    table("Shadow cost, ms", results, costs, 0),
    table("Wrong pixels in this run, %", results, wrongHere, 2),
    table("Wrong pixels of tuned peers, %", tuned, wrongTuned, 2),
  ].join("");
  if (!verdict) return tables;
  const lines = verdict.rows.map(({ name, maps, lead }) =>
    lead
      ? `${name} at ${maps}: ${lead.toFixed(2)} times as fast; the target of ${target} is ${lead >= target ? "met" : "missed"}.`
      : `${name}: none of these maps has so few wrong pixels.`,
  );
  const peer = `The fastest peer is ${verdict.fastestPeer}, with ${verdict.allowedWrong.toFixed(2)}% wrong pixels.`;
  return tables + [peer, ...lines, ""].join("\n");
}
