// What the calls take: the structs of <sunfit/sunfit.h> and <sunfit/lights.h>, in camel case. A member that is left out
// takes its default. Arrays are copied during the call.
import type { AlphaImage, Casters, Mesh } from "./casters.ts";

/** Sixteen numbers, column-major. */
export type Matrix = ArrayLike<number>;
/** Three numbers. */
export type Vector = ArrayLike<number>;

/** The range of clip-space depth: OpenGL's, or that of WebGPU and of EXT_clip_control's ZERO_TO_ONE_EXT. */
export type ClipDepth = "negative-one-to-one" | "zero-to-one";

export interface ContextOptions {
  /** Called once, when the WebGL context or the device is lost. Calls then fail with `SUNFIT_DEVICE_LOST`. */
  onLost?: (reason: string) => void;
  /** Only for a `sunfit/native.wasm` that is not beside the module. */
  wasmUrl?: string | URL;
}

/** Offsets and strides are in bytes; no stride means packed. */
export interface ArrayStream<Elements> {
  data: Elements;
  offset?: number;
  stride?: number;
}

/** WebGPU only. The buffer needs `GPUBufferUsage.STORAGE`, and is read by the next update. */
export interface BufferStream {
  buffer: GPUBuffer;
  offset?: number;
  stride?: number;
  /** "float32", or "uint32" for indices, unless set. */
  format?: "float32" | "uint32" | "uint16" | "float16" | "snorm16" | "unorm16";
}

export type FloatStream = Float32Array | ArrayStream<Float32Array> | BufferStream;
export type IndexStream = Uint16Array | Uint32Array | ArrayStream<Uint16Array | Uint32Array> | BufferStream;

export interface AlphaImageDesc {
  /** From the first texel's alpha on; rows follow each other without padding. */
  alpha: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
  /** Bytes between texels: 4 for RGBA. */
  texelStride?: number;
}

export type Wrap = "repeat" | "clamp" | "mirror";

/** The mesh casts where the vertex alpha, times one bilinear sample of the image, is at least `cutoff`. */
export interface AlphaTest {
  cutoff: number;
  image?: AlphaImage;
  /** Two components; needed with an image. */
  uvs?: FloatStream;
  /** One component. */
  alphas?: FloatStream;
  /** Three columns of two: U axis, V axis, offset. */
  uvTransform?: ArrayLike<number>;
  wrapU?: Wrap;
  wrapV?: Wrap;
}

/** For sunfit's own morphing and skinning. All arrays are packed. */
export interface Rig {
  /** Three a vertex: posed with the positions, for the host to draw with. */
  normals?: Float32Array;
  /** None: no skin. */
  jointCount?: number;
  /** Of `joints` and `weights`; 4 unless set. */
  jointsPerVertex?: number;
  joints?: Uint16Array;
  weights?: Float32Array;
  /** For each morph target, three a vertex. */
  morphPositionOffsets?: readonly Float32Array[];
  morphNormalOffsets?: readonly (Float32Array | undefined)[];
}

/** A triangle list; both sides cast. */
export interface MeshDesc {
  /** Three components. */
  positions: FloatStream;
  /** None: 0, 1, 2 and so on. */
  indices?: IndexStream;
  /** All that `positions` holds, unless set. */
  vertexCount?: number;
  /** All that `indices`, or else `positions`, holds, unless set. */
  triangleCount?: number;
  alpha?: AlphaTest;
  rig?: Rig;
  /** Instances will get positions from `setPositions`. */
  hostDeforms?: boolean;
}

export interface InstanceDesc {
  mesh: Mesh;
  /** Affine; the identity unless set. May mirror, shear or flatten. */
  worldFromMesh?: Matrix;
  /** Bit N set: casts nothing in views whose `viewBit` is N. */
  hiddenViews?: number;
}

/** Morphing comes first, then skinning, then the instance's own matrix. */
export interface Pose {
  /** Sixteen for each of the rig's joints. */
  jointMatrices?: Float32Array;
  /** One for each of its targets. */
  morphWeights?: Float32Array;
}

export type PcfFilter = "pcf1" | "pcf3" | "pcf5";

/** What an API cannot do is refused with `SUNFIT_UNSUPPORTED`. */
export interface Settings {
  /** 1 to 8; 4 unless set. */
  cascadeCount?: number;
  /** Texels along one side of each cascade; 2048 unless set. */
  resolution?: number;
  /** Boxes around the visible samples, unless set to a sphere around each slice of the visible depth range. */
  fit?: "tight" | "sphere";
  /** "pcf3" unless set. Shaders look the variance maps and "pcss" up with `sunfitSoftVisibility`. */
  filter?: PcfFilter | "vsm16" | "vsm32" | "pcss" | "exact";
  /** Shadows fade out over the last tenth of this view distance. */
  maxDistance?: number;
  /** What is nearer, such as a weapon, still receives shadows, but draws no cascade to itself. */
  nearDistance?: number;
  /** 0 to 31; see `hiddenViews`. */
  viewBit?: number;
  /** Also cover surfaces that face away from the sun, for translucent leaves or cloth. */
  coverBackFaces?: boolean;
  /** Redraw everything in every frame. */
  disableCaching?: boolean;
  /** The result is the same; for diagnosis. */
  disableCulling?: boolean;
  /** A layer for each cascade, unless set to one layer for all. */
  layout?: "array" | "atlas";
  /** Half the memory, and more bias. */
  sixteenBitMaps?: boolean;
  /** The sun's angular diameter, for the soft filters; 0.53 unless set. */
  sunDegrees?: number;
  /** Variance maps are as soft as the shadow of a caster this far away; 4 unless set. */
  blurDistance?: number;
  /** This and the rest are for the compute rasteriser and the "exact" filter. */
  raster?: "auto" | "hardware" | "compute";
  computeMaxTexels?: number;
  edgeSamples?: number;
  maskOnly?: boolean;
}

export interface Rect {
  x?: number;
  y?: number;
  width: number;
  height: number;
}

export interface Camera {
  worldFromView: Matrix;
  /** The projection that drew the depth buffer, jitter included. */
  clipFromView: Matrix;
  /** What `clipFromView` gives; the context's unless set. */
  clipDepth?: ClipDepth;
  /** In the depth buffer, 1 is near and the background is 0. */
  reversedDepth?: boolean;
  /** Clip Y = +1 is the first row; unless set, true on WebGPU and false on WebGL2. */
  flippedY?: boolean;
  /** The depth buffer's format, from which the bias follows. */
  depthPrecision: "float32" | "unorm24" | "unorm16";
  /** The part of the depth buffer that the projection covers. */
  viewport: Rect;
}

/** In world space. */
export interface Box {
  min: Vector;
  max: Vector;
}

export interface Frame {
  camera: Camera;
  /** Any length. Zeros: no sun, and everything is lit. */
  towardSun: Vector;
  casters?: Casters;
  /** Set, the host draws casters of its own in this frame, and this box holds them. */
  hostCasters?: Box;
  /** They are as in the last frame, so cached parts of the maps stay valid. The host still draws them. */
  hostCastersUnchanged?: boolean;
  /** Fit afresh. Cuts are found without it. */
  forgetHistory?: boolean;
  /** How far visible surfaces may lie from their casters: this many world units plus this many pixels' widths. */
  surfaceError?: number;
  surfaceErrorPixels?: number;
  /** Receivers that the depth buffer does not hold, such as glass and particles. */
  coverBoxes?: readonly Box[];
  /** The same for all that the camera sees between two view distances, as for fog. */
  coverDistances?: ArrayLike<number>;
  /** Bit N: cascade N keeps its grid and its contents. */
  frozenCascades?: number;
  /** For stereo: the fit covers this camera's depth too. Positions in shaders still count from `camera`. */
  secondEye?: Camera;
}

/** As 0.5 * n + 0.5 in ten bits or more, the same in eight, or as they are in half floats or better. */
export type NormalEncoding = "unorm10" | "unorm8" | "signed";

export interface Surfaces<Texture> {
  /** None: the fit is to the frame's `coverBoxes` alone, and there is no mask. */
  depth?: Texture;
  /** The triangles' own, in world space, toward the camera. Without them, planes are rebuilt from depth. */
  normals?: Texture;
  /** "unorm10" unless set. */
  normalEncoding?: NormalEncoding;
}

export interface ResolveOptions<Texture> {
  /** The view's own unless set. */
  mask?: Texture;
  /** 1 for the frame's `secondEye`, which needs a mask of the host's. */
  eye?: 0 | 1;
}

/** What the last frame asked of the GPU. */
export interface ViewInfo {
  mapBytes: number;
  workingBytes: number;
  renderPasses: number;
}

export interface LightsSettings {
  /** A power of two; 4096 unless set. */
  atlasResolution?: number;
  /** A power of two; a quarter of the atlas' side unless set. */
  maxTileResolution?: number;
  filter?: PcfFilter;
  viewBit?: number;
}

export interface Light {
  position: Vector;
  /** It lights nothing farther away. */
  range: number;
  /** Casters within a cube of this half-width around the light, such as its bulb, cast nothing. */
  clearance?: number;
  /** Of a spot's axis. */
  direction?: Vector;
  /** From a spot's axis to its edge. None: a point light. */
  coneRadians?: number;
}

export interface LightsFrame {
  camera: Camera;
  /** At most 1024. Shaders name a light by its place here. */
  lights: readonly Light[];
  casters?: Casters;
  surfaceError?: number;
  /** Says how exact the normals are that lookups will be given. */
  normalEncoding?: NormalEncoding;
  forgetHistory?: boolean;
}

/** Of the last draw. */
export interface LightsInfo {
  atlasBytes: number;
  workingBytes: number;
  renderPasses: number;
  lightsDrawn: number;
  tiles: number;
  smallestTile: number;
  largestTile: number;
}
