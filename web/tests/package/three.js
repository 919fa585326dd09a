// Draws one of the garden's things at a time, with the example's shadows and with those of three.js.
import * as THREE from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import { createGarden, loadModel } from "/examples/three/content.js";
import { SunfitShadows } from "/examples/three/shadows.js";

const size = 192;
const whole = new THREE.Vector4(0, 0, size, size);
const camera = new THREE.PerspectiveCamera(45, 1, 1, 100);
camera.position.set(2, 20, 6);
camera.lookAt(0, 0, 0);

function createStage() {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(size, size);
  const sun = new THREE.DirectionalLight(0xffffff, 3);
  sun.position.set(-10, 10, 6);
  const garden = createGarden();
  const [ground, columns, canopy, tentacle] = garden.root.children;
  return { renderer, sun, garden, ground, columns, canopy, tentacle, scene: new THREE.Scene().add(sun, ground) };
}

const own = createStage();
own.renderer.shadowMap.enabled = own.sun.castShadow = true;
own.sun.shadow.mapSize.setScalar(2048);
// More would shift its shadows by a good part of a pixel.
own.sun.shadow.normalBias = 0.01;
own.sun.shadow.radius = 0;
Object.assign(own.sun.shadow.camera, { left: -10, right: 10, top: 10, bottom: -10, far: 40 });

const example = createStage();
const shadows = SunfitShadows.create(example.renderer, example.sun, {
  cascadeCount: 1,
  resolution: 1024,
  filter: "pcf1",
});

async function thingOf(stage, name) {
  if (name === "morph") {
    const box = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2).translate(0, 2, 0), new THREE.MeshStandardMaterial());
    box.geometry.morphAttributes.position = [box.geometry.clone().scale(1, 1, 5).attributes.position];
    box.updateMorphTargets();
    box.morphTargetInfluences[0] = 0.7;
    return box;
  }
  if (name === "disposed") {
    stage.columns.geometry.scale(3, 1, 3).dispose();
    return stage.columns.add(new THREE.Mesh());
  }
  if (name === "transparent") {
    const glass = new THREE.MeshStandardMaterial({ transparent: true, opacity: 0.9 });
    const sheet = new THREE.Mesh(new THREE.PlaneGeometry(16, 16).rotateX(-Math.PI / 2).translate(0, 1, 0), glass);
    return new THREE.Group().add(stage.columns, Object.assign(sheet, { name: "castsNothing" }));
  }
  // Stand-ins would show these solid, so the ground's shadows are seen through them only by looking the maps up.
  if (name === "alphaMap" || name === "discarding") {
    const hidden = new THREE.MeshStandardMaterial({ alphaTest: 0.5 });
    if (name === "alphaMap")
      hidden.alphaMap = new THREE.CanvasTexture(new OffscreenCanvas(1, 1).getContext("2d").canvas);
    else
      hidden.onBeforeCompile = (shader) =>
        (shader.fragmentShader = shader.fragmentShader.replace(/}\s*$/, "discard;}"));
    const sheet = new THREE.Mesh(new THREE.PlaneGeometry(3, 9).rotateX(-Math.PI / 2).translate(0, 4, 0), hidden);
    return new THREE.Group().add(stage.columns, Object.assign(sheet, { name: "castsNothing" }));
  }
  if (name === "sprite") {
    const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ opacity: 0.05 })).translateY(8);
    sprite.scale.setScalar(10);
    return new THREE.Group().add(stage.columns, sprite);
  }
  if (name === "gltf") {
    const file = await new GLTFExporter().parseAsync([stage.canopy, stage.tentacle], { binary: true });
    return (await loadModel(URL.createObjectURL(new Blob([file])))).root;
  }
  return stage[name] ?? stage.columns;
}

function picture({ renderer, scene }) {
  renderer.render(scene, camera);
  const gl = renderer.getContext();
  const rgba = new Uint8Array(4 * size * size);
  gl.readPixels(0, 0, size, size, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
  return rgba.filter((_, index) => index % 4 === 1);
}

async function loseAndRestore(renderer) {
  const next = (name) =>
    new Promise((resolve) => renderer.domElement.addEventListener(name, () => setTimeout(resolve)));
  const loser = renderer.getContext().getExtension("WEBGL_lose_context");
  loser.loseContext();
  await next("webglcontextlost");
  (await shadows).update(example.scene, camera);
  loser.restoreContext();
  await next("webglcontextrestored");
  await (
    await shadows
  ).ready;
}

window.compare = async (name) => {
  if (name === "restore") await loseAndRestore(example.renderer);
  for (const stage of [own, example]) {
    stage.scene.clear().add(stage.sun, stage.ground, await thingOf(stage, name));
    stage.scene.traverse((node) => {
      if (node.isMesh) Object.assign(node, { castShadow: node.name !== "castsNothing", receiveShadow: true });
    });
    stage.renderer.setViewport(name === "viewport" ? new THREE.Vector4(30, 20, 150, 150) : whole);
  }
  // The second frame shows that changes are followed.
  for (const seconds of [0, 2]) {
    for (const stage of [own, example]) stage.garden.animate(seconds);
    (await shadows).update(example.scene, camera);
  }
  own.sun.shadow.intensity = 0;
  const unshadowed = picture(own);
  own.sun.shadow.intensity = 1;
  const [reference, drawn] = [picture(own), picture(example)];
  const differences = (a, b) => a.filter((value, pixel) => Math.abs(value - b[pixel]) > 100).length;
  const readsMask = example.ground.material.customProgramCacheKey().includes("sunfit true");
  return { shadowed: differences(unshadowed, reference), differing: differences(reference, drawn), readsMask };
};
