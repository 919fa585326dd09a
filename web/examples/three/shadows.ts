// Gives one directional light of a three.js scene sunfit's shadows. Copy this file and casters.ts, leave three's own
// `shadowMap` off, and set `castShadow` and `receiveShadow` on meshes as usual.
import * as sunfit from "sunfit";
import { lookupGlsl } from "sunfit/chunks";
import * as THREE from "three";
import { SceneCasters, type Material } from "./casters.ts";

const lightInfo = "getDirectionalLightInfo( directionalLight, directLight );";

// sunfit wants the position counted from the camera, and the triangle's own normal.
const shadowedLights = `
vec3 sunfitPosition = -vViewPosition * mat3(viewMatrix);
vec3 sunfitNormal = normalize(cross(dFdx(sunfitPosition), dFdy(sunfitPosition)));
float sunfitShade = receiveShadow ? sunfitVisibility(sunfitPosition, sunfitNormal) : 1.0;
${THREE.ShaderChunk.lights_fragment_begin.replace(
  lightInfo,
  `${lightInfo} if (dot(directLight.direction * mat3(viewMatrix), sunDirection) > 0.9999) directLight.color *= sunfitShade;`,
)}`;

export class SunfitShadows {
  /** Renewed when a lost context is restored. */
  ready: Promise<void>;
  readonly #renderer: THREE.WebGLRenderer;
  readonly #sun: THREE.DirectionalLight;
  readonly #depth = new THREE.WebGLRenderTarget(1, 1, { depthTexture: new THREE.DepthTexture(1, 1) });
  readonly #depthMaterials = new WeakMap<Material, THREE.Material>();
  readonly #uniforms = {
    sunDirection: { value: new THREE.Vector3() },
    sunfitFit: { value: new THREE.ExternalTexture() },
    sunfitDepthMap: { value: new THREE.ExternalTexture() },
  };
  readonly #listening = new AbortController();
  #sunfit!: { context: sunfit.WebGL2Context; casters: SceneCasters; view: sunfit.WebGL2View };

  /** `settings` may have any of the PCF filters. */
  static async create(renderer: THREE.WebGLRenderer, sun: THREE.DirectionalLight, settings: sunfit.Settings = {}) {
    const shadows = new SunfitShadows(renderer, sun, settings);
    await shadows.ready;
    return shadows;
  }

  private constructor(renderer: THREE.WebGLRenderer, sun: THREE.DirectionalLight, settings: sunfit.Settings) {
    this.#renderer = renderer;
    this.#sun = sun;
    this.ready = this.#start(settings);
    const restart = () => (this.ready = this.#start(settings));
    renderer.domElement.addEventListener("webglcontextrestored", restart, { signal: this.#listening.signal });
  }

  async #start(settings: sunfit.Settings): Promise<void> {
    const onLost = () => context.destroy();
    const context = await sunfit.createWebGL2Context(this.#renderer.getContext() as WebGL2RenderingContext, { onLost });
    this.#sunfit = { context, casters: new SceneCasters(context), view: context.createView(settings) };
    this.#renderer.resetState();
  }

  /** Call before `renderer.render`. False means that the context is lost, or not yet ready again: skip the frame. */
  update(scene: THREE.Scene, camera: THREE.Camera): boolean {
    const { context, casters, view } = this.#sunfit;
    if (context.lost) return false;
    const target = this.#renderer.getRenderTarget();
    const size = target ?? this.#renderer.getDrawingBufferSize(new THREE.Vector2());
    const meshes = new Set<THREE.Mesh>();
    scene.traverseVisible((node) => node instanceof THREE.Mesh && meshes.add(node));
    this.#depth.setSize(size.width, size.height);
    this.#drawDepth(scene, camera, meshes);

    const towardSun = this.#sun.getWorldPosition(this.#uniforms.sunDirection.value);
    towardSun.sub(this.#sun.target.getWorldPosition(new THREE.Vector3())).normalize();
    const frame: sunfit.Frame = {
      camera: {
        worldFromView: camera.matrixWorld.elements,
        clipFromView: camera.projectionMatrix.elements,
        depthPrecision: "unorm24",
        viewport: { width: size.width, height: size.height },
      },
      towardSun: towardSun.toArray(),
      casters: casters.set,
    };
    const depth = this.#renderer.properties.get(this.#depth.depthTexture) as { __webglTexture: WebGLTexture };
    context.beginFrame();
    casters.update(meshes);
    view.fit(frame, { depth: depth.__webglTexture });
    view.draw();

    const { fit, depthMap } = view.resources();
    this.#uniforms.sunfitFit.value.sourceTexture = fit;
    this.#uniforms.sunfitDepthMap.value.sourceTexture = depthMap;
    // three.js remembers GL state, which sunfit has changed.
    this.#renderer.resetState();
    this.#renderer.setRenderTarget(target);
    return true;
  }

  dispose(): void {
    this.#listening.abort();
    this.#sunfit.context.destroy();
    this.#depth.dispose();
    this.#renderer.resetState();
  }

  /** three.js lights as it draws, so the depth that sunfit fits to needs a pass of its own. */
  #drawDepth(scene: THREE.Scene, camera: THREE.Camera, meshes: Set<THREE.Mesh>): void {
    const { background } = scene;
    const materials = [...meshes].map((mesh) => [mesh, mesh.material] as const);
    for (const [mesh, own] of materials) {
      mesh.material = Array.isArray(own) ? own.map((part) => this.#depthMaterial(part)) : this.#depthMaterial(own);
    }
    scene.background = null;
    this.#renderer.setRenderTarget(this.#depth);
    this.#renderer.clear();
    this.#renderer.render(scene, camera);
    scene.background = background;
    for (const [mesh, own] of materials) mesh.material = own;
  }

  #depthMaterial(material: Material): THREE.Material {
    let depthOnly = this.#depthMaterials.get(material);
    if (!depthOnly) {
      const { side, alphaTest, opacity, map = null } = material;
      const cutOut = alphaTest > 0 ? { alphaTest, opacity, map } : {};
      depthOnly = new THREE.MeshBasicMaterial({ side, colorWrite: false, fog: false, ...cutOut });
      this.#depthMaterials.set(material, depthOnly);
      this.#addLookup(material);
    }
    depthOnly.visible = material.visible && !material.transparent;
    return depthOnly;
  }

  #addLookup(material: Material): void {
    const compileOwn = material.onBeforeCompile;
    const ownKey = material.customProgramCacheKey();
    material.onBeforeCompile = (shader, renderer) => {
      compileOwn.call(material, shader, renderer);
      if (!shader.fragmentShader.includes("<lights_fragment_begin>")) return;
      Object.assign(shader.uniforms, this.#uniforms);
      const lit = shader.fragmentShader.replace("#include <lights_fragment_begin>", shadowedLights);
      shader.fragmentShader = `${lookupGlsl}\nuniform vec3 sunDirection;\n${lit}`;
    };
    material.customProgramCacheKey = () => `${ownKey} sunfit`;
    material.needsUpdate = true;
  }
}
