// Things to cast shadows. Nothing here knows of sunfit.
import * as THREE from "three";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

export interface Content {
  root: THREE.Object3D;
  animate(seconds: number): void;
}

export async function loadModel(url: string): Promise<Content> {
  const draco = new DRACOLoader().setDecoderPath(import.meta.resolve("three/addons/libs/draco/gltf/"));
  const { scene, animations } = await new GLTFLoader()
    .setDRACOLoader(draco)
    .setMeshoptDecoder(MeshoptDecoder)
    .loadAsync(url);
  const mixer = new THREE.AnimationMixer(scene);
  if (animations[0]) mixer.clipAction(animations[0]).play();
  return { root: scene, animate: (seconds) => mixer.setTime(seconds) };
}

const paint = (color: number) => new THREE.MeshStandardMaterial({ color, roughness: 0.7 });

function createColumns(): THREE.InstancedMesh {
  const columns = new THREE.InstancedMesh(new THREE.CylinderGeometry(0.16, 0.2, 3), paint(0xe8e0d0), 24);
  for (let index = 0; index < columns.count; ++index) {
    const place = new THREE.Vector3().setFromCylindricalCoords(6.5, (2 * Math.PI * index) / columns.count, 1.5);
    columns.setMatrixAt(index, new THREE.Matrix4().setPosition(place));
  }
  return columns;
}

function createCanopy(): THREE.Mesh {
  const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 128 });
  const pen = canvas.getContext("2d")!;
  pen.fillStyle = "#4f9a3c";
  pen.ellipse(64, 64, 76, 30, Math.PI / 4, 0, 2 * Math.PI);
  pen.fill();
  const map = new THREE.CanvasTexture(canvas);
  map.colorSpace = THREE.SRGBColorSpace;
  map.wrapS = map.wrapT = THREE.MirroredRepeatWrapping;
  map.repeat.set(6, 6);
  const material = new THREE.MeshStandardMaterial({ map, alphaTest: 0.5, side: THREE.DoubleSide });
  const canopy = new THREE.Mesh(new THREE.CircleGeometry(2.2).rotateX(-Math.PI / 2), material);
  canopy.position.set(-3, 3, 0);
  return canopy.add(new THREE.Mesh(new THREE.CylinderGeometry(0.06, 0.1, 3).translate(0, -1.5, 0), paint(0x6b4a2f)));
}

function createTentacle(): THREE.SkinnedMesh {
  const length = 4;
  const geometry = new THREE.CylinderGeometry(0.05, 0.45, length, 24, 32).translate(0, length / 2, 0);
  const heights = [...geometry.getAttribute("position").array].filter((_, index) => index % 3 === 1);
  const joints = heights.flatMap((y) => [Math.floor(Math.abs(y)), Math.ceil(y), 0, 0]);
  const weights = heights.flatMap((y) => [1 - (y % 1), y % 1, 0, 0]);
  geometry.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(joints, 4));
  geometry.setAttribute("skinWeight", new THREE.Float32BufferAttribute(weights, 4));
  const tentacle = new THREE.SkinnedMesh(geometry, paint(0xd9534a));
  const bones = Array.from({ length: length + 1 }, (_, index) => new THREE.Bone().translateY(index > 0 ? 1 : 0));
  bones.forEach((bone, index) => (bones[index - 1] ?? tentacle).add(bone));
  tentacle.bind(new THREE.Skeleton(bones));
  return tentacle.translateX(1.5).translateZ(2.5);
}

/** Instanced columns, an alpha-tested canopy that turns, and a skinned tentacle. */
export function createGarden(): Content {
  const ground = new THREE.Mesh(new THREE.CylinderGeometry(9, 9, 0.4, 96).translate(0, -0.2, 0), paint(0xcfc3a8));
  const [canopy, tentacle] = [createCanopy(), createTentacle()];
  return {
    root: new THREE.Group().add(ground, createColumns(), canopy, tentacle),
    animate(seconds) {
      canopy.rotation.y = seconds / 5;
      tentacle.skeleton.bones.slice(1).forEach((bone, index) => (bone.rotation.x = 0.6 * Math.sin(seconds - index)));
    },
  };
}
