// Shader text for hosts, generated from sunfit's own sources. GLSL is ES 3.00, without the #version line.

/** `sunfitVisibility`, `sunfitSoftVisibility` and `sunfitVisibilityInAir`. */
export const lookupGlsl: string;
export const lookupWgsl: string;
/** `sunfitLightVisibility` and `sunfitLightVisibilityInAir`. */
export const lightsGlsl: string;
export const lightsWgsl: string;
/** For the vertex shaders of host-drawn casters. */
export const casterGlsl: string;
export const casterWgsl: string;
/** `sunfitCascadesShadedBy`. */
export const cullWgsl: string;
