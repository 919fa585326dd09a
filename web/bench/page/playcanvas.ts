// PlayCanvas: four cascades in an atlas, or one map on the scene's bounds.
import * as pc from "playcanvas";
import { Vector3 } from "three";
import { contextAttributes, createCanvas, stageOn, type CreateStage, type World } from "./stage.ts";

const vec3 = (vector: Vector3) => new pc.Vec3(vector.x, vector.y, vector.z);

function addMeshes(app: pc.Application, world: World): void {
  const material = new pc.StandardMaterial();
  Object.assign(material, { cull: pc.CULLFACE_NONE, twoSidedLighting: true, useSkybox: false, useFog: false });
  material.update();
  const meshInstances = world.chunks.map((chunk) => {
    const mesh = new pc.Mesh(app.graphicsDevice);
    mesh.setPositions(chunk.positions);
    mesh.setNormals(chunk.normals);
    mesh.setIndices(chunk.indices);
    mesh.update();
    return new pc.MeshInstance(mesh, material);
  });
  const entity = new pc.Entity();
  entity.addComponent("render", { meshInstances, castShadows: true, receiveShadows: true, isStatic: true });
  app.root.addChild(entity);
  app.scene.layers.getLayerById(pc.LAYERID_WORLD)!.opaqueSortMode = pc.SORTMODE_FRONT2BACK;
}

function addSun(app: pc.Application, world: World, technique: string | undefined): void {
  const sun = new pc.Entity();
  const size = world.bounds.getSize(new Vector3());
  const oneMap = technique === "one-map";
  sun.addComponent("light", {
    type: "directional",
    castShadows: technique !== undefined,
    shadowType: pc.SHADOW_PCF1_32F,
    shadowResolution: 2048,
    numCascades: oneMap ? 1 : 4,
    cascadeDistribution: 0.5,
    shadowDistance: world.shadowDistance,
    shadowBias: 0.1,
    normalOffsetBias: oneMap ? size.length() / 3000 : world.shadowDistance / 1500,
  });
  if (oneMap) {
    sun.light!.shadowBounds = new pc.BoundingBox(vec3(world.bounds.getCenter(new Vector3())), vec3(size).divScalar(2));
  }
  // A light shines along its -Y.
  sun.setRotation(new pc.Quat().setFromDirections(pc.Vec3.UP, vec3(world.towardSun)));
  app.root.addChild(sun);
}

export const createStage: CreateStage = (world, row) => {
  const canvas = createCanvas();
  const app = new pc.Application(canvas, { graphicsDeviceOptions: { ...contextAttributes } });
  app.scene.clusteredLightingEnabled = false;
  addMeshes(app, world);
  addSun(app, world, row.technique);
  const camera = new pc.Entity();
  camera.addComponent("camera", {
    fov: world.camera.fov,
    nearClip: world.camera.near,
    farClip: world.camera.far,
    clearColor: pc.Color.BLACK,
    gammaCorrection: pc.GAMMA_NONE,
    toneMapping: pc.TONEMAP_NONE,
  });
  app.root.addChild(camera);
  return stageOn(canvas.getContext("webgl2")!, () => {
    camera.setPosition(vec3(world.camera.position));
    camera.lookAt(vec3(world.target));
    app.update(0);
    app.render();
  });
};
