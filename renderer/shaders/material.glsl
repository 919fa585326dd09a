// glTF's metal-roughness material at a fragment. Include after triangle_normal.glsl.
#include "cutout.glsl"

layout(constant_id = 0) const uint kSlotsInUse = 0;
layout(constant_id = 1) const bool kCutsOut = false;
layout(constant_id = 2) const bool kSeeThrough = false;

layout(binding = 4) uniform texture2D metallicRoughnessImage;
layout(binding = 5) uniform sampler metallicRoughnessSampler;
layout(binding = 6) uniform texture2D normalImage;
layout(binding = 7) uniform sampler normalSampler;
layout(binding = 8) uniform texture2D occlusionImage;
layout(binding = 9) uniform sampler occlusionSampler;
layout(binding = 10) uniform texture2D emissiveImage;
layout(binding = 11) uniform sampler emissiveSampler;

layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
layout(location = 3) in vec2 otherUv;
layout(location = 4) in vec3 vertexNormal;
layout(location = 5) in vec4 vertexTangent;

bool inUse(uint slot) { return (kSlotsInUse >> slot & 1u) != 0; }

vec2 uvOf(uint slot) { return imageUv(slot, material.uvs[slot].set == 0 ? uv : otherUv); }

vec4 sampleSlot(uint slot, texture2D image, sampler state) {
    if (!inUse(slot)) return vec4(1);
    // Averaging jittered frames filters too, so each can read a sharper level.
    return texture(sampler2D(image, state), uvOf(slot), max(-0.5 * log2(float(frame.sampleCount)), -1.5));
}

// The directions in which the normal map's X and Y point. In glTF its Y runs against V.
mat2x3 tangentFrame(vec3 normal) {
    const vec2 uvAlongX = dFdx(uvOf(kNormalSlot));
    const vec2 uvAlongY = dFdy(uvOf(kNormalSlot));
    const float handedness = sign(uvAlongX.x * uvAlongY.y - uvAlongX.y * uvAlongY.x);
    const vec3 alongU = (dFdx(relative) * uvAlongY.y - dFdy(relative) * uvAlongX.y) * handedness;
    const vec3 alongV = (dFdy(relative) * uvAlongX.x - dFdx(relative) * uvAlongY.x) * handedness;

    const bool given = vertexTangent.w != 0.0;
    const vec3 rough = given ? vertexTangent.xyz : alongU;
    const vec3 tangent = unitOr(rough - normal * dot(rough, normal), vec3(0));
    const vec3 bitangent = cross(normal, tangent);
    const float side = given ? vertexTangent.w : -dot(bitangent, alongV);
    return mat2x3(tangent, side < 0.0 ? -bitangent : bitangent);
}

vec3 shadingNormal(vec3 triangleNormal) {
    const float side = gl_FrontFacing ? 1.0 : -1.0;
    const vec3 normal = unitOr(vertexNormal, triangleNormal * side);
    if (!inUse(kNormalSlot)) return normal * side;
    const vec3 bent = sampleSlot(kNormalSlot, normalImage, normalSampler).xyz * 2.0 - 1.0;
    return unitOr(tangentFrame(normal) * bent.xy * material.normalScale + normal * side * bent.z, normal * side);
}

struct MaterialPoint {
    vec3 color;
    float alpha;
    vec3 normal;
    float roughness;
    vec3 emissive;
    float metallic;
    float occlusion;
    float glass;  // The share of the diffuse light that passes through instead.
};

// Discards what is cut out.
MaterialPoint materialHere(vec3 triangleNormal) {
    const vec3 normal = shadingNormal(triangleNormal);
    const vec4 base = material.baseColor * color * sampleSlot(kBaseColorSlot, baseColorImage, baseColorSampler);
    const vec4 factors = sampleSlot(kMetallicRoughnessSlot, metallicRoughnessImage, metallicRoughnessSampler);
    const float occlusion = sampleSlot(kOcclusionSlot, occlusionImage, occlusionSampler).r;
    const vec3 emissive = material.emissive * sampleSlot(kEmissiveSlot, emissiveImage, emissiveSampler).rgb;
    const float metallic = clamp(material.metallic * factors.b, 0.0, 1.0);
    if (kCutsOut && !surfaceExists(uv, color.a)) discard;
    return MaterialPoint(base.rgb, material.blends != 0 ? clamp(base.a, 0.0, 1.0) : 1.0, normal,
                         clamp(material.roughness * factors.g, 0.0, 1.0), min(emissive, 6e4), metallic,
                         mix(1.0, occlusion, material.occlusionStrength), material.transmission * (1.0 - metallic));
}

// The opaque parts of a blended surface go to the G-buffer, so that leaves hide each other exactly.
bool isOpaque(MaterialPoint point) { return point.alpha * (1.0 - point.glass) >= 0.98; }

bool isLayer(MaterialPoint point) { return point.alpha > 0.003 && !isOpaque(point); }
