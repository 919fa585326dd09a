// Adds sunfit's shadows to the lit materials of three.js. A material reads the mask where that is sure to be of its own
// surface, and otherwise looks the maps up, which costs more.
import type { WebGL2Resources } from "sunfit";
import { lookupGlsl } from "sunfit/chunks";
import * as THREE from "three";
import { hasTrueStandIn, triangleNormal, type Material } from "./surfaces.ts";

const lightInfo = "getDirectionalLightInfo( directionalLight, directLight );";

const shadowedLights = THREE.ShaderChunk.lights_fragment_begin.replace(
  lightInfo,
  "$& if (dot(directLight.direction, sunDirection) > 0.9999) directLight.color *= sunShade;",
);

const fromMask = `uniform sampler2D sunMask;
uniform vec4 sunViewport;
float sunVisibility(vec3 position, vec3 normal) { return texelFetch(sunMask, ivec2(gl_FragCoord.xy - sunViewport.xy), 0).x; }`;

const fromMaps = (soft: boolean) => `${lookupGlsl}\n#define sunVisibility sunfit${soft ? "Soft" : ""}Visibility`;

interface Receiver {
  hasOwnShaders: boolean;
  readsMask: boolean;
}

export class Receivers {
  readonly uniforms = {
    /** In view space. */
    sunDirection: { value: new THREE.Vector3() },
    sunViewport: { value: new THREE.Vector4() },
    sunMask: { value: new THREE.ExternalTexture() },
    sunfitFit: { value: new THREE.ExternalTexture() },
    sunfitDepthMap: { value: new THREE.ExternalTexture() },
    sunfitSoftMap: { value: new THREE.ExternalTexture() },
  };
  readonly #soft: boolean;
  readonly #known = new WeakMap<Material, Receiver>();

  constructor(soft: boolean) {
    this.#soft = soft;
  }

  /** Takes all of the visible meshes' materials. Returns whether any of them reads the mask. */
  prepare(materials: Set<Material>, multisampled: boolean): boolean {
    const opaque = [...materials].filter((material) => material.visible && !material.transparent);
    // One untrue stand-in may also hide other surfaces from the mask.
    const maskIsTrue = !multisampled && opaque.every((own) => hasTrueStandIn(own) && !this.#of(own).hasOwnShaders);
    for (const material of materials) {
      const readsMask = maskIsTrue && !material.transparent;
      if (this.#of(material).readsMask !== readsMask) material.needsUpdate = true;
      this.#of(material).readsMask = readsMask;
    }
    return maskIsTrue;
  }

  bind({ mask, fit, depthMap, softMap }: WebGL2Resources): void {
    this.uniforms.sunMask.value.sourceTexture = mask;
    this.uniforms.sunfitFit.value.sourceTexture = fit;
    this.uniforms.sunfitDepthMap.value.sourceTexture = depthMap;
    this.uniforms.sunfitSoftMap.value.sourceTexture = softMap;
  }

  #of(material: Material): Receiver {
    return this.#known.get(material) ?? this.#add(material);
  }

  #add(material: Material): Receiver {
    const compileOwn = material.onBeforeCompile;
    const receiver = { hasOwnShaders: compileOwn !== THREE.Material.prototype.onBeforeCompile, readsMask: false };
    const ownKey = material.customProgramCacheKey();
    material.onBeforeCompile = (shader, renderer) => {
      compileOwn.call(material, shader, renderer);
      if (!shader.fragmentShader.includes("<lights_fragment_begin>")) return;
      Object.assign(shader.uniforms, this.uniforms);
      const lit = shader.fragmentShader.replace(
        "#include <lights_fragment_begin>",
        `vec3 fromEye = -vViewPosition * mat3(viewMatrix), sunNormal = ${triangleNormal("fromEye")};
        float sunShade = receiveShadow ? sunVisibility(fromEye, sunNormal) : 1.0;
        ${shadowedLights}`,
      );
      shader.fragmentShader = `${receiver.readsMask ? fromMask : fromMaps(this.#soft)}\nuniform vec3 sunDirection;\n${lit}`;
    };
    material.customProgramCacheKey = () => `${ownKey} sunfit ${receiver.readsMask} ${this.#soft}`;
    material.needsUpdate = true;
    this.#known.set(material, receiver);
    return receiver;
  }
}
