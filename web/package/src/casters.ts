// Geometry that sunfit culls and draws.
import { Part, type Context } from "./context.ts";
import { refuse, requireLength, requireObject } from "./error.ts";
import { Loans } from "./loans.ts";
import { rigStruct, Stream } from "./streams.ts";
import { count } from "./structs.ts";
import type { AlphaImageDesc, AlphaTest, FloatStream, InstanceDesc, Matrix, MeshDesc, Pose } from "./types.ts";

const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** Something within one caster set. */
export abstract class Member {
  /** @internal */ readonly casters: Casters;
  readonly #kind: string;
  #name: bigint;

  /** @internal */
  constructor(casters: Casters, kind: "alpha_image" | "mesh" | "instance", desc: object) {
    const { runtime } = casters;
    this.casters = casters;
    this.#kind = kind;
    this.#name = runtime.run((structs) => {
      const name = structs.room("uint64");
      runtime.call(`_sunfit_${kind}_add`, casters.handle, structs.put(`${kind}_desc`, desc, "the description"), name);
      return structs.readName(name);
    });
  }

  /** @internal */
  get name(): bigint {
    return this.#name || refuse(`the ${this.#kind.replace("_", " ")} has been removed`);
  }

  /** Meshes keep the image that they use, and instances their mesh, but only those with a mesh can be updated. */
  remove(): void {
    const { runtime } = this.casters;
    runtime.run(() => runtime.call(`_sunfit_${this.#kind}_remove`, this.casters.handle, this.name));
    this.#name = 0n;
  }
}

export class AlphaImage extends Member {
  readonly width: number;
  readonly height: number;

  /** @internal */
  constructor(casters: Casters, desc: AlphaImageDesc) {
    requireObject(desc, "the description");
    const texels = count(desc.width, "width") * count(desc.height, "height");
    const bytes = (texels - 1) * (count(desc.texelStride ?? 1, "texelStride") || 1) + 1;
    if (!(desc.alpha?.length >= bytes)) refuse(`alpha has ${desc.alpha?.length ?? "no"} bytes; it needs ${bytes}`);
    super(casters, "alpha_image", desc);
    this.width = desc.width;
    this.height = desc.height;
  }
}

export class Mesh extends Member {
  readonly vertexCount: number;
  readonly triangleCount: number;
  readonly jointCount: number;
  readonly morphTargetCount: number;

  /** @internal */
  constructor(casters: Casters, desc: MeshDesc, loans: Loans) {
    requireObject(desc, "the description");
    const positions = new Stream(desc.positions, 3, "positions", loans);
    const indices = desc.indices && new Stream(desc.indices, 1, "indices", loans);
    const vertexCount = count(desc.vertexCount ?? positions.length, "vertexCount");
    const corners = indices?.length ?? vertexCount;
    if (desc.triangleCount === undefined && corners % 3 !== 0) {
      refuse(`${indices ? "indices" : "positions"} holds ${corners} corners, which are not whole triangles`);
    }
    const triangleCount = count(desc.triangleCount ?? corners / 3, "triangleCount");
    const rig = desc.rig && rigStruct(desc.rig, vertexCount);
    super(casters, "mesh", {
      ...desc,
      vertexCount,
      triangleCount,
      positions: positions.holding(vertexCount),
      indices: indices?.holding(3 * triangleCount),
      alpha: desc.alpha && alphaTestStruct(desc.alpha, vertexCount, casters, loans),
      rig,
    });
    this.vertexCount = vertexCount;
    this.triangleCount = triangleCount;
    this.jointCount = rig?.jointCount ?? 0;
    this.morphTargetCount = rig?.morphTargetCount ?? 0;
  }
}

function alphaTestStruct(test: AlphaTest, vertexCount: number, casters: Casters, loans: Loans): object {
  return {
    ...test,
    image: test.image && casters.nameOf(test.image, AlphaImage, "alpha.image"),
    uvs: test.uvs && new Stream(test.uvs, 2, "alpha.uvs", loans).holding(vertexCount),
    alphas: test.alphas && new Stream(test.alphas, 1, "alpha.alphas", loans).holding(vertexCount),
  };
}

export class Instance extends Member {
  #mesh: Mesh;
  #hiddenViews: number | undefined;

  /** @internal */
  constructor(casters: Casters, desc: InstanceDesc) {
    requireObject(desc, "the description");
    const mesh = casters.nameOf(desc.mesh, Mesh, "mesh");
    super(casters, "instance", { ...desc, mesh, worldFromMesh: desc.worldFromMesh ?? identity });
    this.#mesh = desc.mesh;
    this.#hiddenViews = desc.hiddenViews;
  }

  get mesh(): Mesh {
    return this.#mesh;
  }

  /** Moves it, and may change its views or its mesh (a level of detail). Another mesh starts in its rest pose. */
  update(worldFromMesh: Matrix, changes?: Partial<Omit<InstanceDesc, "worldFromMesh">>): void {
    const { casters } = this;
    const mesh = changes?.mesh ?? this.#mesh;
    const hiddenViews = changes?.hiddenViews ?? this.#hiddenViews;
    requireLength(worldFromMesh, 16, "worldFromMesh");
    const desc = { ...changes, mesh: casters.nameOf(mesh, Mesh, "mesh"), worldFromMesh, hiddenViews };
    this.#edit("_sunfit_instance_update", "instance_desc", desc, "changes");
    this.#mesh = mesh;
    this.#hiddenViews = hiddenViews;
  }

  /** Poses an instance of a rigged mesh, on the GPU, in the next update. */
  setPose(pose: Pose): void {
    requireObject(pose, "pose");
    const { jointCount, morphTargetCount } = this.#mesh;
    if (jointCount > 0) requireLength(pose.jointMatrices, 16 * jointCount, "jointMatrices");
    if (morphTargetCount > 0) requireLength(pose.morphWeights, morphTargetCount, "morphWeights");
    this.#edit("_sunfit_instance_set_pose", "pose", pose, "pose");
  }

  /** Gives an instance of a `hostDeforms` mesh positions of its own. Call again when they change. */
  setPositions(positions: FloatStream): void {
    this.casters.reading((loans) => {
      const stream = new Stream(positions, 3, "positions", loans).holding(this.#mesh.vertexCount);
      this.#edit("_sunfit_instance_set_positions", "stream", stream, "positions");
    });
  }

  #edit(call: `_sunfit_${string}`, type: string, value: object, name: string): void {
    const { runtime } = this.casters;
    runtime.run((structs) => runtime.call(call, this.casters.handle, this.name, structs.put(type, value, name)));
  }
}

/** Meshes and their instances, shared between views and lights. Edits take effect at the next `update`. */
export abstract class Casters extends Part {
  /** Buffers that an update of this frame reads. `loans` has those that the next will. */
  readonly #recorded: Loans;

  /** @internal */
  constructor(context: Context) {
    super(context, "casters");
    this.#recorded = new Loans(context.lender);
  }

  addAlphaImage(desc: AlphaImageDesc): AlphaImage {
    return new AlphaImage(this, desc);
  }

  /** Triangles in arrays are regrouped into clusters, which takes seconds for a million. */
  addMesh(desc: MeshDesc): Mesh {
    return this.reading((loans) => new Mesh(this, desc, loans));
  }

  addInstance(desc: InstanceDesc): Instance {
    return new Instance(this, desc);
  }

  override destroy(): void {
    super.destroy();
    this.#recorded.end();
  }

  /** @internal */
  nameOf(member: unknown, kind: typeof AlphaImage | typeof Mesh | typeof Instance, name: string): bigint {
    return member instanceof kind && member.casters === this
      ? member.name
      : refuse(`${name} is not one of this caster set's`);
  }

  /** @internal For an edit that may name buffers. */
  reading<Result>(edit: (loans: Loans) => Result): Result {
    return this.runtime.run(() =>
      this.loans.during((loans) => {
        const result = edit(loans);
        this.loans.adopt(loans);
        return result;
      }),
    );
  }

  /** @internal */
  updated(): void {
    this.#recorded.adopt(this.loans);
  }

  /** @internal */
  override endFrame(submitted: boolean): void {
    if (submitted) this.#recorded.end();
    else this.loans.adopt(this.#recorded);
  }
}
