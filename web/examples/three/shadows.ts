// Gives one directional light of a three.js scene sunfit's shadows. Copy this file and the three that it imports, leave
// three's own `shadowMap` off, and set `castShadow` and `receiveShadow` on meshes as usual.
import * as sunfit from "sunfit";
import * as THREE from "three";
import { SceneCasters } from "./casters.ts";
import { Receivers } from "./receivers.ts";
import { Surfaces, type Drawable } from "./surfaces.ts";

export class SunfitShadows {
  /** Renewed when a lost context is restored. */
  ready: Promise<void>;
  readonly #renderer: THREE.WebGLRenderer;
  readonly #sun: THREE.DirectionalLight;
  readonly #surfaces = new Surfaces();
  readonly #receivers: Receivers;
  readonly #listening = new AbortController();
  #sunfit!: { context: sunfit.WebGL2Context; casters: SceneCasters; view: sunfit.WebGL2View };

  static async create(renderer: THREE.WebGLRenderer, sun: THREE.DirectionalLight, settings: sunfit.Settings = {}) {
    const shadows = new SunfitShadows(renderer, sun, settings);
    await shadows.ready;
    return shadows;
  }

  private constructor(renderer: THREE.WebGLRenderer, sun: THREE.DirectionalLight, settings: sunfit.Settings) {
    this.#renderer = renderer;
    this.#sun = sun;
    this.#receivers = new Receivers(!(settings.filter ?? "pcf3").startsWith("pcf"));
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
    const renderer = this.#renderer;
    const { sunDirection, sunViewport } = this.#receivers.uniforms;
    const target = renderer.getRenderTarget();
    // This rounds the viewport as it will be when the frame is drawn.
    renderer.setRenderTarget(target);
    const viewport = renderer.getCurrentViewport(sunViewport.value);
    const drawn: Drawable[] = [];
    scene.traverseVisible((node) => "material" in node && drawn.push(node as Drawable));
    const meshes = drawn.filter((object) => object instanceof THREE.Mesh);
    const multisampled = target ? target.samples > 0 : !!renderer.getContextAttributes().antialias;
    const needsMask = this.#receivers.prepare(new Set(meshes.flatMap((mesh) => mesh.material)), multisampled);
    const surfaces = this.#surfaces.draw(renderer, scene, camera, viewport, drawn);

    const towardSun = this.#sun.getWorldPosition(new THREE.Vector3());
    towardSun.sub(this.#sun.target.getWorldPosition(new THREE.Vector3())).normalize();
    sunDirection.value.copy(towardSun).transformDirection(camera.matrixWorldInverse);
    const frame: sunfit.Frame = {
      camera: {
        worldFromView: camera.matrixWorld.elements,
        clipFromView: camera.projectionMatrix.elements,
        depthPrecision: "unorm24",
        viewport: { width: viewport.width, height: viewport.height },
      },
      towardSun: towardSun.toArray(),
      casters: casters.set,
    };
    context.beginFrame();
    casters.update(new Set(meshes));
    view.fit(frame, surfaces);
    view.draw();
    if (needsMask) view.resolve();
    this.#receivers.bind(view.resources());
    // three.js remembers GL state, which sunfit has changed.
    renderer.resetState();
    renderer.setRenderTarget(target);
    return true;
  }

  dispose(): void {
    this.#listening.abort();
    this.#sunfit.context.destroy();
    this.#surfaces.dispose();
    this.#renderer.resetState();
  }
}
