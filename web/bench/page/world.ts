// Decodes a scene once for all engines, and batches it as a careful host would.
import * as THREE from "three";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { height, width } from "../rows.ts";
import type { Chunk, World } from "./stage.ts";

type Triple = [number, number, number];

export interface View {
  name: string;
  eye: Triple;
  target: Triple;
  fov: number;
  near: number;
  far: number;
  sun: Triple;
}

/** As in the native baseline: few draws, and still something to cull. */
const chunkTriangles = 16384;

async function loadMerged(url: string): Promise<THREE.BufferGeometry> {
  const draco = new DRACOLoader().setDecoderPath("/node_modules/three/examples/jsm/libs/draco/gltf/");
  const { scene } = await new GLTFLoader().setDRACOLoader(draco).loadAsync(url);
  draco.dispose();
  scene.updateMatrixWorld();
  const parts: THREE.BufferGeometry[] = [];
  scene.traverse((node) => {
    if (node instanceof THREE.Mesh) parts.push(node.geometry.clone().applyMatrix4(node.matrixWorld));
  });
  return mergeGeometries(parts);
}

/** Halves space until each part is small enough. Triangles keep their order, which suits the vertex cache. */
function split(triangles: Uint32Array, centers: Float32Array): Uint32Array[] {
  if (triangles.length <= chunkTriangles) return [triangles];
  const box = new THREE.Box3();
  const point = new THREE.Vector3();
  for (const triangle of triangles) box.expandByPoint(point.fromArray(centers, 3 * triangle));
  const sides = box.getSize(point).toArray();
  const axis = sides.indexOf(Math.max(...sides));
  const middle = box.getCenter(point).getComponent(axis);
  return [true, false].flatMap((low) =>
    split(
      triangles.filter((triangle) => centers[3 * triangle + axis]! < middle === low),
      centers,
    ),
  );
}

function chunksOf(geometry: THREE.BufferGeometry): Chunk[] {
  const corners = geometry.index!.array;
  const positions = geometry.getAttribute("position").array;
  const centers = new Float32Array(corners.length);
  corners.forEach((vertex, corner) => {
    for (let axis = 0; axis < 3; ++axis) centers[corner - (corner % 3) + axis]! += positions[3 * vertex + axis]! / 3;
  });
  const all = new Uint32Array(corners.length / 3).map((_, triangle) => triangle);
  return split(all, centers).map((triangles) => {
    const places = new Map<number, number>();
    const indices = new Uint16Array(3 * triangles.length).map((_, corner) => {
      const vertex = corners[3 * triangles[Math.floor(corner / 3)]! + (corner % 3)]!;
      if (!places.has(vertex)) places.set(vertex, places.size);
      return places.get(vertex)!;
    });
    const vertices = [...places.keys()];
    const gather = (array: ArrayLike<number>) =>
      new Float32Array(3 * vertices.length).map((_, i) => array[3 * vertices[Math.floor(i / 3)]! + (i % 3)]!);
    const own = gather(positions);
    const normals = gather(geometry.getAttribute("normal").array);
    return { positions: own, normals, indices, bounds: new THREE.Box3().setFromArray(own) };
  });
}

function farthestVisible(geometry: THREE.BufferGeometry, camera: THREE.Camera): number {
  const renderer = new THREE.WebGLRenderer();
  const target = new THREE.WebGLRenderTarget(width / 4, height / 4, { type: THREE.FloatType });
  const material = new THREE.ShaderMaterial({
    side: THREE.DoubleSide,
    vertexShader: "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }",
    fragmentShader: "void main() { gl_FragColor = vec4(1.0 / gl_FragCoord.w); }",
  });
  renderer.setRenderTarget(target);
  renderer.render(new THREE.Mesh(geometry, material), camera);
  const distances = new Float32Array(4 * target.width * target.height);
  renderer.readRenderTargetPixels(target, 0, 0, target.width, target.height, distances);
  renderer.forceContextLoss();
  return distances.reduce((a, b) => Math.max(a, b));
}

/** Step 0 is the view itself; each further one is a twentieth of a degree around its target. */
export function moveCamera(world: Pick<World, "camera" | "target">, view: View, step: number): void {
  const { camera, target } = world;
  const angle = THREE.MathUtils.degToRad(step / 20);
  camera.position.fromArray(view.eye).sub(target).applyAxisAngle(camera.up, angle).add(target);
  camera.lookAt(target);
  camera.updateMatrixWorld();
}

export async function loadWorld(url: string, view: View): Promise<World> {
  const geometry = await loadMerged(url);
  const camera = new THREE.PerspectiveCamera(view.fov, width / height, view.near, view.far);
  const target = new THREE.Vector3(...view.target);
  moveCamera({ camera, target }, view, 0);
  const chunks = chunksOf(geometry);
  return {
    chunks,
    bounds: chunks.reduce((all, chunk) => all.union(chunk.bounds), new THREE.Box3()),
    camera,
    target,
    towardSun: new THREE.Vector3(...view.sun).normalize(),
    shadowDistance: Math.min(1.02 * farthestVisible(geometry, camera), view.far),
  };
}
