// Keeps a sunfit caster set in step with the three.js meshes that have `castShadow`. A geometry and its alpha test are
// read when they first cast, and after its `dispose`; matrices and poses in each frame.
import type * as sunfit from "sunfit";
import * as THREE from "three";
import type { Material } from "./surfaces.ts";

type Attribute = THREE.BufferAttribute | THREE.InterleavedBufferAttribute;

const wraps = {
  [THREE.RepeatWrapping]: "repeat",
  [THREE.ClampToEdgeWrapping]: "clamp",
  [THREE.MirroredRepeatWrapping]: "mirror",
} as const;

/** Also unpacks what is interleaved or quantised. */
const floatsOf = (attribute: Attribute, size = attribute.itemSize) =>
  new Float32Array(attribute.count * size).map((_, i) => attribute.getComponent(Math.floor(i / size), i % size));

function rigOf(mesh: THREE.Mesh): sunfit.Rig {
  const { attributes, morphAttributes, morphTargetsRelative } = mesh.geometry;
  const rest = morphTargetsRelative || !morphAttributes.position ? undefined : floatsOf(attributes.position!);
  const morphPositionOffsets = morphAttributes.position?.map((target) =>
    floatsOf(target).map((value, index) => value - (rest?.[index] ?? 0)),
  );
  if (!(mesh instanceof THREE.SkinnedMesh)) return { morphPositionOffsets };
  const joints = Uint16Array.from(floatsOf(attributes.skinIndex!));
  const weights = floatsOf(attributes.skinWeight!);
  return { morphPositionOffsets, jointCount: mesh.skeleton.bones.length, joints, weights };
}

const triangleCountOf = ({ index, attributes }: THREE.BufferGeometry) =>
  Math.floor(((index ?? attributes.position)?.count ?? 0) / 3);

const casts = (object: THREE.Mesh) => object.castShadow && triangleCountOf(object.geometry) > 0;

const materialOf = ({ material }: THREE.Mesh): Material => (Array.isArray(material) ? material[0]! : material);

/** Objects with the same key share a mesh. */
function keyOf(object: THREE.Mesh): string {
  const { alphaTest, uuid } = materialOf(object);
  const joints = object instanceof THREE.SkinnedMesh ? object.skeleton.bones.length : 0;
  return `${object.geometry.id} ${alphaTest > 0 && uuid} ${joints}`;
}

interface Caster {
  mesh: sunfit.Mesh;
  instances: { instance: sunfit.Instance; worldFromMesh: THREE.Matrix4 }[];
  pose: { jointMatrices: Float32Array; morphWeights: Float32Array };
}

const matrix = new THREE.Matrix4();

export class SceneCasters {
  readonly set: sunfit.WebGL2Casters;
  readonly #images = new WeakMap<object, sunfit.AlphaImage>();
  readonly #meshes = new Map<string, sunfit.Mesh>();
  readonly #disposed = new Set<string>();
  readonly #casters = new Map<THREE.Mesh, Caster>();

  constructor(context: sunfit.WebGL2Context) {
    this.set = context.createCasters();
  }

  update(meshes: Set<THREE.Mesh>): void {
    for (const key of this.#disposed) {
      this.#meshes.get(key)?.remove();
      this.#meshes.delete(key);
    }
    this.#disposed.clear();
    for (const [object, caster] of this.#casters) {
      if (meshes.has(object) && casts(object) && this.#meshes.get(keyOf(object)) === caster.mesh) continue;
      for (const { instance } of caster.instances) instance.remove();
      this.#casters.delete(object);
    }
    for (const object of meshes) {
      if (!casts(object)) continue;
      const caster = this.#casters.get(object) ?? this.#add(object);
      this.#place(object, caster);
      if (caster.mesh.jointCount + caster.mesh.morphTargetCount > 0) this.#pose(object, caster);
    }
    this.set.update();
  }

  #add(object: THREE.Mesh): Caster {
    const { geometry } = object;
    const key = keyOf(object);
    let mesh = this.#meshes.get(key);
    if (!mesh) {
      mesh = this.set.addMesh({
        positions: floatsOf(geometry.attributes.position!, 3),
        indices: geometry.index ? Uint32Array.from(geometry.index.array) : undefined,
        triangleCount: triangleCountOf(geometry),
        alpha: this.#alphaTestOf(geometry, materialOf(object)),
        rig: rigOf(object),
      });
      this.#meshes.set(key, mesh);
      geometry.addEventListener("dispose", () => this.#disposed.add(key));
    }
    const jointMatrices = new Float32Array(16 * mesh.jointCount);
    const caster = {
      mesh,
      instances: [],
      pose: { jointMatrices, morphWeights: new Float32Array(mesh.morphTargetCount) },
    };
    this.#casters.set(object, caster);
    return caster;
  }

  #alphaTestOf(geometry: THREE.BufferGeometry, { alphaTest, opacity, map }: Material): sunfit.AlphaTest | undefined {
    if (alphaTest === 0 || !map) return undefined;
    if (!this.#images.has(map.source)) {
      const image = map.image as ImageBitmap;
      const { width, height } = image;
      const pen = new OffscreenCanvas(width, height).getContext("2d")!;
      pen.drawImage(image, 0, 0);
      const alpha = pen.getImageData(0, 0, width, height).data.subarray(3);
      this.#images.set(map.source, this.set.addAlphaImage({ alpha, width, height, texelStride: 4 }));
    }
    if (map.matrixAutoUpdate) map.updateMatrix();
    const transform = map.flipY ? new THREE.Matrix3(1, 0, 0, 0, -1, 1, 0, 0, 1).multiply(map.matrix) : map.matrix;
    return {
      cutoff: alphaTest / opacity,
      image: this.#images.get(map.source),
      uvs: floatsOf(geometry.getAttribute(map.channel > 0 ? `uv${map.channel}` : "uv")),
      uvTransform: transform.elements.filter((_, index) => index % 3 < 2),
      wrapU: wraps[map.wrapS],
      wrapV: wraps[map.wrapT],
    };
  }

  /** Only what has moved is updated, so that sunfit keeps the rest of its maps. */
  #place(object: THREE.Mesh, { mesh, instances }: Caster): void {
    const instanced = object instanceof THREE.InstancedMesh;
    const count = instanced ? object.count : 1;
    while (instances.length > count) instances.pop()!.instance.remove();
    for (let index = 0; index < count; ++index) {
      if (instanced) object.getMatrixAt(index, matrix);
      else matrix.identity();
      matrix.premultiply(object.matrixWorld);
      const placed = (instances[index] ??= {
        instance: this.set.addInstance({ mesh }),
        worldFromMesh: new THREE.Matrix4(),
      });
      if (!placed.worldFromMesh.equals(matrix)) placed.instance.update(placed.worldFromMesh.copy(matrix).elements);
    }
  }

  #pose(object: THREE.Mesh, { instances, pose }: Caster): void {
    if (object instanceof THREE.SkinnedMesh) {
      const { bones, boneInverses } = object.skeleton;
      bones.forEach((bone, joint) => {
        matrix.multiplyMatrices(bone.matrixWorld, boneInverses[joint]!);
        matrix
          .premultiply(object.bindMatrixInverse)
          .multiply(object.bindMatrix)
          .toArray(pose.jointMatrices, 16 * joint);
      });
    }
    if (pose.morphWeights.length > 0) pose.morphWeights.set(object.morphTargetInfluences!);
    for (const { instance } of instances) instance.setPose(pose);
  }
}
