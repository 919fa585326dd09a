// three.js: its two kinds of cascades, and the example that gives it sunfit's.
import * as THREE from "three";
import { CSM } from "three/addons/csm/CSM.js";
import { SunLight } from "three/addons/lights/SunLight.js";
import { height, width } from "../rows.ts";
import { contextAttributes, createCanvas, settingsOf, stageOn, type CreateStage, type World } from "./stage.ts";

/** Of a white surface that faces the sun, this makes one. */
const intensity = Math.PI;

function sceneOf(world: World, material: THREE.Material): THREE.Scene {
  const scene = new THREE.Scene();
  for (const chunk of world.chunks) {
    const geometry = new THREE.BufferGeometry()
      .setAttribute("position", new THREE.BufferAttribute(chunk.positions, 3))
      .setAttribute("normal", new THREE.BufferAttribute(chunk.normals, 3))
      .setIndex(new THREE.BufferAttribute(chunk.indices, 1));
    const mesh = new THREE.Mesh(geometry, material);
    scene.add(Object.assign(mesh, { castShadow: true, receiveShadow: true, matrixAutoUpdate: false }));
  }
  return scene;
}

function addCascades(world: World, scene: THREE.Scene, material: THREE.Material): CSM {
  const diagonal = world.bounds.min.distanceTo(world.bounds.max);
  const csm = new CSM({
    camera: world.camera,
    parent: scene,
    cascades: 4,
    shadowMapSize: 1024,
    maxFar: world.shadowDistance,
    lightDirection: world.towardSun.clone().negate(),
    lightIntensity: intensity,
    lightMargin: diagonal / 2,
    lightFar: diagonal / 2 + 3 * world.shadowDistance,
  });
  for (const { shadow } of csm.lights) shadow.normalBias = (shadow.camera.right - shadow.camera.left) / 1024;
  csm.setupMaterial(material);
  return csm;
}

function addSunLight(world: World, scene: THREE.Scene): void {
  const sun = new SunLight(0xffffff, intensity);
  sun.position.copy(world.towardSun);
  sun.castShadow = true;
  // It has two cascades.
  sun.shadow.mapSize.setScalar(1448);
  sun.shadow.camera.far = world.shadowDistance;
  sun.shadow.normalBias = world.shadowDistance / 1000;
  scene.add(sun);
}

export const createStage: CreateStage = async (world, row) => {
  const canvas = createCanvas();
  const gl = canvas.getContext("webgl2", contextAttributes)!;
  const renderer = new THREE.WebGLRenderer({ canvas, context: gl });
  renderer.setSize(width, height, false);
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  renderer.shadowMap.enabled = row.technique === "csm" || row.technique === "sunlight";
  // One texel a lookup; its only other filter that needs no blur takes five bilinear ones.
  renderer.shadowMap.type = THREE.BasicShadowMap;
  const material = new THREE.MeshLambertMaterial({ side: THREE.DoubleSide });
  const scene = sceneOf(world, material);
  const render = () => renderer.render(scene, world.camera);

  if (row.technique === "csm") {
    // CSM replaces shader chunks for every renderer, so they are put back once it has compiled.
    const chunks = { ...THREE.ShaderChunk };
    const csm = addCascades(world, scene, material);
    const stage = stageOn(gl, () => (csm.update(), render()));
    await stage.frame();
    Object.assign(THREE.ShaderChunk, chunks);
    return stage;
  }
  if (row.technique === "sunlight") {
    addSunLight(world, scene);
    return stageOn(gl, render);
  }
  const sun = new THREE.DirectionalLight(0xffffff, intensity);
  sun.position.copy(world.towardSun);
  scene.add(sun);
  if (!row.technique) return stageOn(gl, render);

  const { SunfitShadows } = await import("../../examples/three/shadows.ts");
  const shadows = await SunfitShadows.create(renderer, sun, settingsOf(row));
  return stageOn(gl, () => (shadows.update(scene, world.camera), render()));
};
