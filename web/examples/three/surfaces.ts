// three.js lights as it draws, so the depth and the normals that sunfit fits to need a pass of their own.
import * as THREE from "three";

export type Material = THREE.Material & Partial<Omit<THREE.MeshPhysicalMaterial, keyof THREE.Material>>;

export type Drawable = THREE.Object3D & { material: Material | Material[] };

/** sunfit wants the triangle's own normal, in the world's axes. */
export const triangleNormal = (position: string) => `normalize(cross(dFdx(${position}), dFdy(${position})))`;

class StandIn extends THREE.MeshBasicMaterial {
  override onBeforeCompile(shader: THREE.WebGLProgramParametersWithUniforms): void {
    shader.vertexShader = `out vec3 fromEye;\n${shader.vertexShader}`.replace(
      "#include <project_vertex>",
      "$& fromEye = mvPosition.xyz * mat3(viewMatrix);",
    );
    shader.fragmentShader = `in vec3 fromEye;\n${shader.fragmentShader}`
      .replace("void main() {", `$& vec3 triangle = ${triangleNormal("fromEye")};`)
      .replace("#include <dithering_fragment>", "gl_FragColor.xyz = triangle;");
  }

  follow({ side, alphaTest, opacity, map = null, visible, transparent }: Material): this {
    const cutOut = alphaTest > 0 ? map : null;
    if (this.side !== side || this.map !== cutOut) this.needsUpdate = true;
    return Object.assign(this, { side, alphaTest, opacity, map: cutOut, visible: visible && !transparent, fog: false });
  }
}

/** Whether a stand-in covers the very pixels that the material does, unless the host has changed its shaders. */
export const hasTrueStandIn = (material: Material): boolean =>
  !(material instanceof THREE.ShaderMaterial) &&
  material.depthTest &&
  material.depthWrite &&
  material.colorWrite &&
  material.blending === THREE.NormalBlending &&
  !(material.alphaMap || material.alphaHash || (material.alphaTest > 0 && material.vertexColors)) &&
  !(material.displacementMap || material.wireframe || material.clippingPlanes?.length) &&
  !(material.stencilWrite || material.polygonOffset || material.transmission);

const notDrawn = new THREE.MeshBasicMaterial({ visible: false });

export class Surfaces {
  readonly #target = new THREE.WebGLRenderTarget(1, 1, {
    type: THREE.HalfFloatType,
    depthTexture: new THREE.DepthTexture(1, 1),
  });
  readonly #standIns = new WeakMap<Material, StandIn>();

  /** Draws the opaque meshes, and leaves the renderer on a target of its own. */
  draw(renderer: THREE.WebGLRenderer, scene: THREE.Scene, camera: THREE.Camera, size: THREE.Vector4, all: Drawable[]) {
    const { background } = scene;
    const materials = all.map((object) => object.material);
    for (const object of all) {
      const standIn = (own: Material) => (object instanceof THREE.Mesh ? this.#standInFor(own) : notDrawn);
      object.material = Array.isArray(object.material) ? object.material.map(standIn) : standIn(object.material);
    }
    scene.background = null;
    this.#target.setSize(size.width, size.height);
    renderer.setRenderTarget(this.#target);
    renderer.clear();
    renderer.render(scene, camera);
    scene.background = background;
    all.forEach((object, index) => (object.material = materials[index]!));

    const textureOf = (texture: THREE.Texture | null) =>
      (renderer.properties.get(texture) as { __webglTexture: WebGLTexture }).__webglTexture;
    const [depth, normals] = [textureOf(this.#target.depthTexture), textureOf(this.#target.texture)];
    return { depth, normals, normalEncoding: "signed" } as const;
  }

  dispose(): void {
    this.#target.dispose();
  }

  #standInFor(material: Material): StandIn {
    if (!this.#standIns.has(material)) this.#standIns.set(material, new StandIn());
    return this.#standIns.get(material)!.follow(material);
  }
}
