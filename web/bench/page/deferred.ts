// What the two deferred hosts share. With shadows or without, each draws reversed depth and shading normals, and lights
// them in a second pass. The shadows' cost is all else: a target of triangle normals, sunfit, and reading its mask.
import type { Casters, Frame } from "sunfit";
import { Frustum, Matrix4, WebGPUCoordinateSystem, type Box3 } from "three";
import { height, width } from "../rows.ts";
import type { World } from "./stage.ts";

function clipFromView({ camera: { near, far, fov, aspect } }: World): Matrix4 {
  const top = near * Math.tan((fov * Math.PI) / 360);
  return new Matrix4().makePerspective(-top * aspect, top * aspect, top, -top, near, far, WebGPUCoordinateSystem, true);
}

const clipFromWorld = (world: World) => clipFromView(world).multiply(world.camera.matrixWorldInverse);

/** A matrix and two padded vectors: clipFromWorld, eye and towardSun. */
export function constantsOf(world: World): Float32Array<ArrayBuffer> {
  return Float32Array.of(...clipFromWorld(world).elements, ...world.camera.position, 0, ...world.towardSun, 0);
}

/** Those that the camera may see, nearest first. */
export function visible<Part extends { bounds: Box3 }>(world: World, parts: Part[]): Part[] {
  const frustum = new Frustum().setFromProjectionMatrix(clipFromWorld(world), WebGPUCoordinateSystem, true);
  const distance = (part: Part) => part.bounds.distanceToPoint(world.camera.position);
  return parts.filter((part) => frustum.intersectsBox(part.bounds)).sort((a, b) => distance(a) - distance(b));
}

export function addCasters(world: World, casters: Casters): void {
  for (const { positions, indices } of world.chunks)
    casters.addInstance({ mesh: casters.addMesh({ positions, indices }) });
}

export function frameOf(world: World, casters: Casters): Frame {
  return {
    camera: {
      worldFromView: world.camera.matrixWorld.elements,
      clipFromView: clipFromView(world).elements,
      reversedDepth: true,
      depthPrecision: "float32",
      viewport: { width, height },
    },
    towardSun: world.towardSun.toArray(),
    casters,
  };
}
