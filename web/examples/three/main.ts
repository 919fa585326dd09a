// A three.js scene with sunfit's shadows. `?model=URL` shows a glTF file in place of the garden, and
// `?filter=vsm16` chooses a filter.
import type { Settings } from "sunfit";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { createGarden, loadModel } from "./content.ts";
import { SunfitShadows } from "./shadows.ts";

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.toneMapping = THREE.NeutralToneMapping;
document.body.append(renderer.domElement);

const query = new URLSearchParams(location.search);
const url = query.get("model");
const content = url ? await loadModel(url) : createGarden();
content.root.traverse((node) => (node.castShadow = node.receiveShadow = true));
const sun = new THREE.DirectionalLight(0xfff2dd, 3);
sun.position.set(-5, 5, 3);
const scene = new THREE.Scene().add(content.root, sun, new THREE.HemisphereLight(0xbcd6ff, 0x807060, 1));
scene.background = new THREE.Color(0xbcd6ff);

const { center, radius } = new THREE.Box3().setFromObject(content.root).getBoundingSphere(new THREE.Sphere());
const camera = new THREE.PerspectiveCamera(45, 1, radius / 100, radius * 100);
camera.position.set(0.55, 1.15, 1.35).multiplyScalar(radius).add(center);
const controls = new OrbitControls(camera, renderer.domElement);
controls.target = center;

function resize(): void {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

const filter = (query.get("filter") ?? "pcf3") as Settings["filter"];
const shadows = await SunfitShadows.create(renderer, sun, { cascadeCount: 3, resolution: 1024, filter });
renderer.setAnimationLoop((milliseconds) => {
  content.animate(milliseconds / 1000);
  controls.update();
  if (shadows.update(scene, camera)) renderer.render(scene, camera);
});
