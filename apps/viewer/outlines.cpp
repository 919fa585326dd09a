#include "apps/viewer/outlines.h"

#include <glm/gtc/color_space.hpp>

#include "apps/viewer/navigation.h"
#include "viewer_shaders.h"

namespace sunfit::viewer {
namespace {

/// In world space; bits 0, 1 and 2 of the index choose the side along each axis.
using Corners = std::array<glm::dvec3, 8>;

constexpr double kHalfWidthPixels = 1;

Corners cornersOf(const Fit& fit, const glsl::SunfitCascade& cascade) {
    const auto row = [](const glsl::vec4& numbers) { return glm::dvec4(std::bit_cast<glm::vec4>(numbers)); };
    const glm::dmat4 relativeFromTexel = glm::inverse(
        glm::transpose(glm::dmat4(row(cascade.texelX), row(cascade.texelY), row(cascade.depth), {0, 0, 0, 1})));
    const double side = fit.block.lookup.resolution;
    const scene::Box texels{glm::dvec3(0), {side, side, 1}};
    Corners corners;
    for (int i = 0; i < 8; ++i)
        corners[i] = fit.camera.eye + glm::dvec3(relativeFromTexel * glm::dvec4(texels.corner(i), 1));
    return corners;
}

/// From the near plane to the farthest receiver, since the far plane may be at infinity.
Corners frustumOf(const Fit& fit, double aspect) {
    const scene::View& camera = fit.camera;
    const double farMeters = fit.block.cascadeCount > 0 ? fit.block.visibleDistances[1] : targetMeters(camera);
    const scene::Box spans{{-aspect / 2, -0.5, camera.nearMeters}, {aspect / 2, 0.5, farMeters}};
    Corners corners;
    for (int i = 0; i < 8; ++i) {
        const glm::dvec3 span = spans.corner(i);
        const glm::dvec3 inView(glm::dvec2(span) * heightMetersAt(camera, span.z), -span.z);
        corners[i] = camera.eye + scene::worldFromCameraAxes(camera) * inView;
    }
    return corners;
}

/// Cuts a clip-space line to the picture and the near plane. False if nothing is left.
bool clip(glm::dvec4& from, glm::dvec4& to) {
    for (const glm::dvec4& plane :
         {glm::dvec4(1, 0, 0, 1), {-1, 0, 0, 1}, {0, 1, 0, 1}, {0, -1, 0, 1}, {0, 0, -1, 1}}) {
        const double fromInside = glm::dot(plane, from);
        const double toInside = glm::dot(plane, to);
        if (fromInside >= 0 && toInside >= 0) continue;
        if (fromInside < 0 && toInside < 0) return false;
        (fromInside < 0 ? from : to) = glm::mix(from, to, fromInside / (fromInside - toInside));
    }
    return true;
}

struct Vertex {
    glm::vec4 place;  ///< Clip X and Y, depth, and pixels along the line.
    glm::vec3 tint;
};

struct Lines {
    void addEdges(const Corners& corners, const glm::vec3& tint) {
        for (int corner = 0; corner < 8; ++corner) {
            for (const int axis : {1, 2, 4}) {
                if ((corner & axis) == 0) add(corners[corner], corners[corner | axis], tint);
            }
        }
    }

    void add(const glm::dvec3& fromWorld, const glm::dvec3& toWorld, const glm::vec3& tint) {
        glm::dvec4 from = camera.clipFromRelative * glm::dvec4(fromWorld - camera.eye, 1);
        glm::dvec4 to = camera.clipFromRelative * glm::dvec4(toWorld - camera.eye, 1);
        if (!clip(from, to)) return;
        const glm::dvec3 start = from / from.w;
        const glm::dvec3 end = to / to.w;
        const glm::dvec2 alongPixels = glm::dvec2(end - start) * sizePixels / 2.0;
        const double lengthPixels = glm::length(alongPixels);
        if (!std::isnormal(lengthPixels)) return;
        const glm::dvec2 acrossPixels = glm::dvec2(-alongPixels.y, alongPixels.x) * (kHalfWidthPixels / lengthPixels);
        const glm::dvec3 across(acrossPixels * 2.0 / sizePixels, 0);
        const std::array<glm::dvec4, 4> quad = {
            {{start - across, 0}, {start + across, 0}, {end - across, lengthPixels}, {end + across, lengthPixels}}};
        for (const int corner : {0, 1, 2, 2, 1, 3}) vertices.push_back({quad[corner], tint});
    }

    renderer::Camera camera;
    glm::dvec2 sizePixels;
    std::vector<Vertex> vertices;
};

}  // namespace

glm::vec3 cascadeTint(uint32_t cascade) { return glm::convertLinearToSRGB(renderer::kCascadeTints[cascade]); }

void drawOutlines(gpu::Commands& commands, const Shot& shot, const Viewport& viewport, const Fit& fit) {
    Lines lines{{shot.view, shot.settings, viewport.model().bounds()}, shot.sizePixels()};
    // The finest is drawn last, on top.
    for (uint32_t cascade = fit.block.cascadeCount; cascade-- > 0;) {
        lines.addEdges(cornersOf(fit, fit.block.cascades[cascade]), cascadeTint(cascade));
    }
    lines.addEdges(frustumOf(fit, lines.sizePixels.x / lines.sizePixels.y), glm::vec3(1));
    if (lines.vertices.empty()) return;

    const gpu::BufferRange range = commands.upload(std::as_bytes(std::span(lines.vertices)));
    commands.bind(
        {.vertex = &kOutlineVertex,
         .fragment = &kOutlineFragment,
         .attributes = {{{gpu::Format::Rgba32Float, sizeof(Vertex)}, {gpu::Format::Rgb32Float, sizeof(Vertex)}}}},
        {gpu::texture(*viewport.sunfit().targets.depth)});
    commands.bindVertices(0, range);
    commands.bindVertices(1, {*range.buffer, range.offset + offsetof(Vertex, tint)});
    commands.draw(static_cast<uint32_t>(lines.vertices.size()), 1, 0, 0);
}

}  // namespace sunfit::viewer
