// Babylon.js: cascades, with or without their fit to the depth buffer's range.
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { CascadedShadowGenerator } from "@babylonjs/core/Lights/Shadows/cascadedShadowGenerator.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Frustum } from "@babylonjs/core/Maths/math.frustum.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/core/Rendering/depthRendererSceneComponent.js";
import { RenderingGroup } from "@babylonjs/core/Rendering/renderingGroup.js";
import { Scene } from "@babylonjs/core/scene.js";
import { contextAttributes, createCanvas, stageOn, type CreateStage, type World } from "./stage.ts";

function addMeshes(scene: Scene, world: World): Mesh[] {
  const material = new StandardMaterial("white", scene);
  Object.assign(material, { backFaceCulling: false, twoSidedLighting: true, specularColor: Color3.Black() });
  scene.setRenderingOrder(0, RenderingGroup.frontToBackSortCompare);
  return world.chunks.map((chunk) => {
    const mesh = new Mesh("chunk", scene);
    mesh.setVerticesData("position", chunk.positions).setVerticesData("normal", chunk.normals);
    mesh.setIndices(chunk.indices).freezeWorldMatrix();
    const cullingStrategy = Mesh.CULLINGSTRATEGY_STANDARD;
    const sideOrientation = StandardMaterial.CounterClockWiseSideOrientation;
    return Object.assign(mesh, { material, receiveShadows: true, isPickable: false, cullingStrategy, sideOrientation });
  });
}

function addShadows(sun: DirectionalLight, meshes: Mesh[], world: World, depthFit: boolean): void {
  const shadows = new CascadedShadowGenerator(1024, sun);
  Object.assign(shadows, {
    numCascades: 4,
    filteringQuality: CascadedShadowGenerator.QUALITY_LOW,
    cascadeBlendPercentage: 0,
    shadowMaxZ: world.shadowDistance,
    lambda: depthFit ? 1 : 0.5,
    bias: 0.001,
    normalBias: world.shadowDistance / 2000,
    autoCalcDepthBounds: depthFit,
  });
  for (const mesh of meshes) shadows.addShadowCaster(mesh);
  shadows.freezeShadowCastersBoundingInfo = true;
  // By itself it draws every caster into every cascade. Depth is clamped, so the near plane culls nothing.
  shadows.getShadowMap()!.getCustomRenderList = (cascade) => {
    const [, , ...sides] = Frustum.GetPlanes(shadows.getCascadeTransformMatrix(cascade)!);
    return meshes.filter((mesh) => {
      const corners = mesh.getBoundingInfo().boundingBox.vectorsWorld;
      return sides.every((side) => corners.some((corner) => side.dotCoordinate(corner) >= 0));
    });
  };
}

export const createStage: CreateStage = async (world, row) => {
  const canvas = createCanvas();
  const engine = new Engine(canvas, false, { ...contextAttributes });
  const scene = new Scene(engine);
  Object.assign(scene, { useRightHandedSystem: true, clearColor: new Color4(0, 0, 0, 1) });
  const camera = new TargetCamera("camera", Vector3.Zero(), scene);
  Object.assign(camera, { fov: (world.camera.fov * Math.PI) / 180, minZ: world.camera.near, maxZ: world.camera.far });
  const sun = new DirectionalLight("sun", Vector3.FromArray(world.towardSun.toArray()).negate(), scene);
  const meshes = addMeshes(scene, world);
  if (row.technique) addShadows(sun, meshes, world, row.technique === "depth-fit");

  const stage = stageOn(canvas.getContext("webgl2")!, () => {
    camera.position.fromArray(world.camera.position.toArray());
    camera.setTarget(Vector3.FromArray(world.target.toArray()));
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  });
  await scene.whenReadyAsync(true);
  // The depth fit's shaders compile in the background, and what it finds serves the next frame.
  const generator = sun.getShadowGenerator() as CascadedShadowGenerator | null;
  for (let tries = 0; generator?.autoCalcDepthBounds && generator.maxDistance === 1; ++tries) {
    if (tries === 20) throw new Error("Babylon.js never fitted its cascades to the depth buffer");
    await stage.frame();
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return stage;
};
