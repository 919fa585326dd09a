// A material's block and base colour image, and where its surface exists. Include after blocks.h.

layout(binding = 1) uniform Material { MaterialBlock material; };
layout(binding = 2) uniform texture2D baseColorImage;
layout(binding = 3) uniform sampler baseColorSampler;

vec2 imageUv(uint slot, vec2 uv) {
    return vec2(dot(material.uvs[slot].rowU, vec3(uv, 1)), dot(material.uvs[slot].rowV, vec3(uv, 1)));
}

// Interpolation can leave an alpha of one just short of a cutoff of one.
bool isSolid(float alpha) { return material.baseColor.a * alpha >= material.solidAlpha * 0.999999; }

// Samplers round their weights to eight bits, which would move the edge away from the casters' and the ray tracer's.
bool surfaceExists(vec2 uv, float vertexAlpha) {
    const vec2 size = vec2(textureSize(sampler2D(baseColorImage, baseColorSampler), 0));
    const vec2 texel = imageUv(kBaseColorSlot, uv) * size - 0.5;
    const vec2 low = floor(texel);
    const vec4 corners = textureGather(sampler2D(baseColorImage, baseColorSampler), (low + 1.0) / size, 3);
    const vec2 rows = corners.wx + (corners.zy - corners.wx) * (texel.x - low.x);
    return isSolid(vertexAlpha * (rows.x + (rows.y - rows.x) * (texel.y - low.y)));
}
