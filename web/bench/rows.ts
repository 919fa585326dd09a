// What the benchmark compares.

export const sceneNames = ["bistro", "issum", "ship", "terrain", "tokyo"];
export const width = 1280;
export const height = 720;

export type Engine = "playcanvas" | "babylon" | "three" | "webgl2" | "webgpu";

export interface Row {
  name: string;
  engine: Engine;
  /** As the engine's module in page/ names it. None: the engine without shadows. */
  technique?: string;
  /** sunfit's cascades and their size, as "2x768". */
  maps?: string;
  /** The deferred hosts give sunfit no normals. */
  depthOnly?: boolean;
  /** A peer's wrong pixels in percent, for each scene at its best of up to 56 settings. They come with the data. */
  tunedWrong?: number[];
}

export const peers: Row[] = [
  { name: "playcanvas", engine: "playcanvas", technique: "cascades", tunedWrong: [2.6, 1.47, 0.84, 0.68, 2.17] },
  {
    name: "playcanvas-one-map",
    engine: "playcanvas",
    technique: "one-map",
    tunedWrong: [3.31, 1.16, 0.58, 1.22, 0.64],
  },
  { name: "babylon", engine: "babylon", technique: "cascades", tunedWrong: [2.01, 1.09, 0.65, 0.4, 1.52] },
  { name: "babylon-depth-fit", engine: "babylon", technique: "depth-fit", tunedWrong: [1.96, 0.97, 0.56, 0.39, 1.37] },
  { name: "three-csm", engine: "three", technique: "csm", tunedWrong: [2.47, 1.3, 0.79, 0.8, 1.92] },
  { name: "three-sunlight", engine: "three", technique: "sunlight", tunedWrong: [2.6, 1.69, 0.7, 0.92, 1.88] },
];

export const hosts: Row[] = [
  { name: "sunfit-webgl2", engine: "webgl2", technique: "sunfit" },
  { name: "sunfit-webgpu", engine: "webgpu", technique: "sunfit" },
  { name: "sunfit-three", engine: "three", technique: "sunfit" },
];

export const withoutShadows = (engine: Engine): Row => ({ name: `${engine}-unshadowed`, engine });

export const labelOf = (row: Row): string => (row.maps ? `${row.name}-${row.maps}` : row.name);
