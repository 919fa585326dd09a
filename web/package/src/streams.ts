// Checks that arrays and buffers hold all that sunfit will read of them, which C cannot do.
import { refuse, requireLength, requireObject } from "./error.ts";
import type { Loans } from "./loans.ts";
import { count, List, tagOf } from "./structs.ts";
import type { ArrayStream, BufferStream, FloatStream, IndexStream, Rig } from "./types.ts";

const formatOfArray: Record<string, string | undefined> = {
  Float32Array: "float32",
  Uint32Array: "uint32",
  Uint16Array: "uint16",
};

export class Stream {
  /** A sunfit_stream. */
  readonly struct: object;
  /** The whole elements that it holds. */
  readonly length: number;
  readonly #name: string;

  constructor(given: FloatStream | IndexStream, components: number, name: string, loans: Loans) {
    requireObject(given, name);
    const stream: ArrayStream<ArrayBufferView> | BufferStream = ArrayBuffer.isView(given) ? { data: given } : given;
    let bytes: number, format: string | undefined;
    if ("buffer" in stream) {
      const id = loans.add("buffer", stream.buffer, `${name}.buffer`) || refuse(`${name}.buffer is missing`);
      this.struct = { ...stream, buffer: id };
      [bytes, format] = [stream.buffer.size, stream.format];
    } else {
      format =
        formatOfArray[tagOf(stream.data) ?? ""] ??
        refuse(`${name} must be a Float32Array, or for indices a Uint16Array or Uint32Array`);
      this.struct = { ...stream, format };
      bytes = stream.data.byteLength;
    }
    const elementBytes = components * (format?.endsWith?.("16") ? 2 : 4);
    const room = bytes - count(stream.offset ?? 0, `${name}.offset`) - elementBytes;
    this.length = room < 0 ? 0 : 1 + Math.floor(room / (count(stream.stride ?? 0, `${name}.stride`) || elementBytes));
    this.#name = name;
    if (ArrayBuffer.isView(given) && given.length % components !== 0) {
      refuse(`${name} has ${given.length} numbers, which is no multiple of ${components}`);
    }
  }

  holding(length: number): object {
    if (this.length < length) refuse(`${this.#name} holds ${this.length} elements; it needs ${length}`);
    return this.struct;
  }
}

/** A sunfit_rig. */
export function rigStruct(rig: Rig, vertexCount: number) {
  requireObject(rig, "rig");
  const jointCount = count(rig.jointCount ?? 0, "rig.jointCount");
  const jointsPerVertex = count(rig.jointsPerVertex ?? 4, "rig.jointsPerVertex");
  if (jointCount > 0) {
    requireLength(rig.joints, jointsPerVertex * vertexCount, "rig.joints");
    requireLength(rig.weights, jointsPerVertex * vertexCount, "rig.weights");
  } else if (rig.joints || rig.weights) {
    refuse("a rig with joints needs a jointCount");
  }
  if (rig.normals) requireLength(rig.normals, 3 * vertexCount, "rig.normals");

  const morphTargetCount = rig.morphPositionOffsets?.length ?? 0;
  const targets = (key: "morphPositionOffsets" | "morphNormalOffsets") => {
    const arrays = rig[key];
    if (!arrays) return undefined;
    const list = new List(arrays, `rig.${key}`);
    requireLength(arrays, morphTargetCount, `rig.${key}`);
    arrays.forEach((array, target) => array && requireLength(array, 3 * vertexCount, `rig.${key}[${target}]`));
    return list;
  };
  return {
    ...rig,
    jointCount,
    jointsPerVertex,
    morphTargetCount,
    morphPositionOffsets: targets("morphPositionOffsets"),
    morphNormalOffsets: targets("morphNormalOffsets"),
  };
}
