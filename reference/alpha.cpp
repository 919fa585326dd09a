#include "reference/alpha.h"

#include <algorithm>
#include <cmath>

namespace sunfit::reference {
namespace {

size_t wrapped(double texel, double size, scene::Wrap wrap) {
    if (wrap == scene::Wrap::Repeat) texel = glm::mod(texel, size);
    if (wrap == scene::Wrap::Mirror) {
        texel = glm::mod(texel, 2 * size);
        texel = std::min(texel, 2 * size - 1 - texel);
    }
    return static_cast<size_t>(std::clamp(texel, 0.0, size - 1));
}

/// Exact where both ends are equal, so that an opaque texture passes a cutoff of one.
double blend(double from, double to, double share) { return from + (to - from) * share; }

double bilinearAlpha(const scene::Image& image, const scene::Texture& texture, const glm::dvec2& uv) {
    glm::dvec2 texel = glm::dvec2(glm::dmat3(texture.imageFromUv) * glm::dvec3(uv, 1));
    texel = texel * glm::dvec2(image.width, image.height) - 0.5;
    if (!std::isfinite(texel.x + texel.y)) texel = glm::dvec2(0);
    const glm::dvec2 low = glm::floor(texel);
    const auto alongRow = [&](double y) {
        const uint8_t* row = &image.rgba[wrapped(y, image.height, texture.wrapV) * image.width * 4];
        const auto alphaAt = [&](double x) { return row[wrapped(x, image.width, texture.wrapU) * 4 + 3]; };
        return blend(alphaAt(low.x), alphaAt(low.x + 1), texel.x - low.x);
    };
    return blend(alongRow(low.y), alongRow(low.y + 1), texel.y - low.y) / 255;
}

template <int Size>
glm::vec<Size, double> interpolate(const std::vector<glm::vec<Size, float>>& values, const uint32_t* corners,
                                   const glm::dvec3& weights) {
    using Precise = glm::vec<Size, double>;
    const Precise first(values[corners[0]]);
    return first + (Precise(values[corners[1]]) - first) * weights[1] +
           (Precise(values[corners[2]]) - first) * weights[2];
}

}  // namespace

bool surfaceExists(const scene::Scene& scene, const scene::Mesh& mesh, uint32_t triangle, const glm::dvec3& weights) {
    const scene::Material& material = scene.materials[mesh.material];
    if (material.solidAlpha() <= 0) return true;

    const uint32_t* corners = &mesh.indices[size_t{triangle} * 3];
    double alpha = material.baseColor.a;
    if (!mesh.colors.empty()) alpha *= interpolate(mesh.colors, corners, weights).a;
    if (const scene::Texture& texture = material.baseColorTexture; texture.image != scene::kNone) {
        const std::vector<glm::vec2>& uvs = mesh.uvs[texture.uvSet];
        const glm::dvec2 uv = uvs.empty() ? glm::dvec2(0) : interpolate(uvs, corners, weights);
        alpha *= bilinearAlpha(scene.images[texture.image], texture, uv);
    }
    return alpha >= material.solidAlpha();
}

}  // namespace sunfit::reference
