#include "src/shadows/frame.h"

#include <bit>
#include <numbers>

#include "src/shadows/maps.h"
#include "src/shadows/misuse.h"

namespace sunfit::shadows {
namespace {

using glsl::vec2;

vec2 toVec2(double x, double y) { return {static_cast<float>(x), static_cast<float>(y)}; }

Matrix withoutTranslation(Matrix matrix) {
    for (size_t row = 0; row < 3; ++row) matrix.at(row, 3) = 0;
    return matrix;
}

void validate(const sunfit_frame& frame, const gpu::Capabilities& device) {
    const sunfit_camera& camera = frame.camera;
    require(allFinite(camera.world_from_view, 16), "camera.world_from_view is not finite");
    require(allFinite(camera.clip_from_view, 16), "camera.clip_from_view is not finite");
    require(
        std::isfinite(frame.toward_sun[0]) && std::isfinite(frame.toward_sun[1]) && std::isfinite(frame.toward_sun[2]),
        "toward_sun is not finite");
    const Matrix worldFromView = Matrix::from(camera.world_from_view);
    require(std::abs(worldFromView.at(3, 0)) + std::abs(worldFromView.at(3, 1)) + std::abs(worldFromView.at(3, 2)) +
                    std::abs(worldFromView.at(3, 3) - 1) <
                1e-4,
            "camera.world_from_view's last row is not 0, 0, 0, 1; matrices are column-major");
    require(inverse(withoutTranslation(worldFromView)).has_value(), "camera.world_from_view has no inverse");
    requireEnum(camera.depth_precision, SUNFIT_DEPTH_UNORM16, "camera.depth_precision");

    const sunfit_rect& viewport = camera.viewport;
    require(viewport.width > 0 && viewport.height > 0, "camera.viewport is empty");
    require(uint64_t{viewport.x} + viewport.width <= device.maxImageSize &&
                uint64_t{viewport.y} + viewport.height <= device.maxImageSize,
            "camera.viewport reaches past the device's largest image, ", device.maxImageSize, " pixels");
    require(frame.surface_error >= 0 && frame.surface_error_pixels >= 0 &&
                frame.surface_error + frame.surface_error_pixels <= kLargestNumber,
            "surface_error and surface_error_pixels must be finite, and not negative");
    if (const sunfit_box* box = frame.host_casters) {
        require(allFinite(box->min, 3) && allFinite(box->max, 3), "host_casters is not finite");
    }
}

/// In double precision, so that standard depth loses nothing more in being turned into nearness.
Matrix positionFromPixel(const sunfit_camera& camera) {
    const std::optional<Matrix> viewFromClip = inverse(Matrix::from(camera.clip_from_view));
    require(viewFromClip.has_value(), "camera.clip_from_view has no inverse");
    const double ySign = camera.flipped_y ? -1 : 1;
    Matrix clipFromPixel;
    clipFromPixel.at(0, 0) = 2.0 / camera.viewport.width;
    clipFromPixel.at(0, 3) = -1;
    clipFromPixel.at(1, 1) = ySign * 2.0 / camera.viewport.height;
    clipFromPixel.at(1, 3) = -ySign;
    clipFromPixel.at(2, 2) = camera.reversed_depth ? 1 : -1;
    clipFromPixel.at(2, 3) = camera.reversed_depth ? 0 : 1;
    clipFromPixel.at(3, 3) = 1;
    return withoutTranslation(Matrix::from(camera.world_from_view)) * *viewFromClip * clipFromPixel;
}

/// How much a stored depth can be off, whatever its size. Reversed floats in perspective are off by a share instead.
double nearnessError(const sunfit_camera& camera, bool perspective) {
    const double arithmetic = camera.reversed_depth && perspective ? 0 : 0x1p-22;
    constexpr std::array kSteps = {0.0, 0x1p-24, 0x1p-16};
    return arithmetic + kSteps[camera.depth_precision];
}

/// Fills in everything that follows from the projection.
void describeLens(const sunfit_camera& camera, const Settings& settings, glsl::Frame& constants) {
    const double maxDistance = settings.maxDistance;
    const Matrix unproject = positionFromPixel(camera);
    const bool perspective =
        camera.clip_from_view[3] != 0 || camera.clip_from_view[7] != 0 || camera.clip_from_view[11] != 0;
    const double midX = 0.5 * camera.viewport.width;
    const double midY = 0.5 * camera.viewport.height;
    // Along the picture's middle ray, a point is (ray + column 2 * nearness) / (farW + stepW * nearness).
    const Vector ray = unproject.column(0) * midX + unproject.column(1) * midY + unproject.column(3);
    const double farW = unproject.at(3, 0) * midX + unproject.at(3, 1) * midY + unproject.at(3, 3);
    const double stepW = unproject.at(3, 2);
    require(!perspective || (stepW > 0 && farW + stepW > 0), "camera.reversed_depth is ",
            camera.reversed_depth ? "set" : "not set", ", but clip_from_view says otherwise");

    Vector forward = normalized(cross(unproject.column(0), unproject.column(1)));
    if (dot(forward, perspective ? ray : unproject.column(2) * -1) < 0) forward = forward * -1;
    const double pixelStep = std::max(length(unproject.column(0)), length(unproject.column(1)));
    const double scale = dot(forward, ray);
    const double metersPerNearness = perspective ? stepW / scale : -dot(forward, unproject.column(2)) / farW;
    // Past a billion times the near plane, squares of distances would overflow.
    const double farthest = perspective ? std::min(maxDistance, 1e9 * scale / (farW + stepW)) : maxDistance;
    const auto nearnessAt = [&](double distance) {
        return static_cast<float>(std::clamp(
            perspective ? (scale / distance - farW) / stepW : (scale / farW - distance) / metersPerNearness, 0.0, 1.0));
    };
    constants.nearestFitted = settings.nearDistance > 0 ? std::max(nearnessAt(settings.nearDistance), 1e-9F) : 1;

    glsl::Camera& lens = constants.camera;
    for (size_t i = 0; i < 4; ++i) lens.positionFromPixel[i] = toVec4(unproject.column(i), unproject.at(3, i));
    setViewport(constants, camera.viewport);
    lens.nearnessFromDepth = camera.reversed_depth ? vec2{0, 1} : vec2{1, -1};
    lens.metersPerNearness = perspective ? toVec2(0, metersPerNearness) : toVec2(metersPerNearness, 0);
    lens.leastNearness = nearnessAt(farthest);
    lens.perspective = perspective ? 1 : 0;

    const double error = nearnessError(camera, perspective);
    glsl::SunfitLookup& lookup = constants.lookup;
    lookup.viewDistance = toVec4(forward);
    lookup.distanceError = toVec4({error * lens.metersPerNearness[0], 0x1p-21, error * lens.metersPerNearness[1]});
    lookup.pixelWidth = perspective ? toVec2(0, pixelStep / scale) : toVec2(pixelStep / farW, 0);
    lookup.fade = std::isfinite(maxDistance) ? toVec2(10, -10 / maxDistance) : vec2{1, 0};
}

void describeSun(const sunfit_frame& frame, glsl::Frame& constants) {
    const Vector given{frame.toward_sun[0], frame.toward_sun[1], frame.toward_sun[2]};
    const double largest = std::max({std::abs(given.x), std::abs(given.y), std::abs(given.z)});
    constants.hostCastersTop = -3e38F;
    if (largest == 0) {
        // With no sun there is no receiver.
        constants.camera.leastNearness = 1;
        return;
    }
    const Vector towardSun = normalized({given.x / largest, given.y / largest, given.z / largest});
    constants.lookup.towardSun = toVec4(towardSun);

    const Matrix worldFromView = Matrix::from(frame.camera.world_from_view);
    Vector side = normalized(worldFromView.column(0));
    if (std::abs(dot(side, towardSun)) > 0.9) side = normalized(worldFromView.column(1));
    constants.cameraAcross = toVec4(normalized(side - towardSun * dot(side, towardSun)));
    if (const sunfit_box* box = frame.host_casters) {
        const Vector corner{(towardSun.x > 0 ? box->max : box->min)[0], (towardSun.y > 0 ? box->max : box->min)[1],
                            (towardSun.z > 0 ? box->max : box->min)[2]};
        constants.hostCastersTop = static_cast<float>(dot(towardSun, corner - worldFromView.column(3)));
    }
}

/// Tiles are no finer than the analysis' blocks can resolve, which also bounds the tiles that one block marks.
uint32_t tileShift(const sunfit_rect& viewport, uint32_t resolution, uint32_t mostTiles) {
    const uint32_t blocks = std::bit_ceil(std::max(viewport.width, viewport.height) / glsl::kBlockPixels);
    const uint32_t tiles = std::clamp(blocks, 16U, mostTiles);
    return std::max(3, std::countr_zero(std::bit_ceil(gpu::groupsFor(resolution, tiles))));
}

glsl::uvec2 regionsPerCell(glsl::uvec2 regions) {
    glsl::uvec2 size{1, 1};
    while (gpu::groupsFor(regions[0], size[0]) * gpu::groupsFor(regions[1], size[1]) > glsl::kMaxCells) {
        ++size[size[0] > size[1] ? 1 : 0];
    }
    return size;
}

void describeStorage(const Settings& settings, const gpu::Capabilities& device, glsl::SunfitLookup& lookup) {
    const gpu::ImageDesc image =
        MapLayout{settings.resolution, settings.cascadeCount, 0, settings.atlas}.imageOf({}, {});
    lookup.inverseImageSize = toVec2(1.0 / image.width, 1.0 / image.height);
    lookup.atlasColumns = settings.atlas ? static_cast<float>(atlasColumns(settings.cascadeCount)) : 0;
    lookup.depthStep = settings.depthFormat == gpu::Format::Depth16 ? 0x1p-16F : device.zeroToOneDepth ? 0 : 0x1p-23F;
    lookup.lowestClipDepth = device.zeroToOneDepth ? 0 : -1;
    lookup.layered = device.layerOutput && !settings.atlas ? 1 : 0;
}

void describeSoftness(const Settings& settings, glsl::Frame& constants) {
    glsl::SunfitLookup& lookup = constants.lookup;
    const bool moments = settings.softFilter == glsl::kSunfitMoments;
    lookup.softFilter = settings.softFilter;
    // A quarter of a texel is room for rounding.
    lookup.reachTexels = (moments ? glsl::kWidestBlurTexels + 1 : static_cast<float>(settings.filterRadius)) + 0.25F;
    lookup.sunTangent = static_cast<float>(settings.sunTangent);
    if (settings.softFilter == glsl::kSunfitPenumbras) {
        // Cascades make room for penumbras, so a far mountain's is held to half the picture, or to a quarter of a map.
        const double pixels =
            constants.camera.viewport[3] > 1 ? 0.25 * constants.camera.viewport[3] : 0.5 * settings.resolution;
        lookup.widestPenumbra = toVec2(pixels * lookup.pixelWidth[0], pixels * lookup.pixelWidth[1]);
    }
    // The exponents are as large as the squares of the warps leave room for.
    const bool halfFloats = settings.softFormat == gpu::Format::Rgba16Float;
    lookup.momentExponent = halfFloats ? 5.5F : 40;
    lookup.momentError = halfFloats ? 0.03F : 0.002F;
    constants.blurMeters = static_cast<float>(settings.blurMeters);
    // With finer texels the blur could not be as wide as it should.
    constants.leastTexelMeters = constants.blurMeters / (glsl::kWidestBlurTexels + 1);
}

double pictureHeight(const glsl::Frame& constants) {
    const double height =
        double{constants.lookup.pixelWidth[0] + constants.lookup.pixelWidth[1]} * constants.camera.viewport[3];
    // The sign tells the two kinds of lens apart.
    return constants.camera.perspective != 0 ? height : -height;
}

}  // namespace

glsl::Frame describeFrame(const sunfit_frame& frame, sunfit_normal_encoding normals, const Settings& settings,
                          const gpu::Capabilities& device) {
    validate(frame, device);
    requireEnum(normals, SUNFIT_NORMALS_SIGNED, "normal_encoding");
    const sunfit_rect& viewport = frame.camera.viewport;
    glsl::Frame constants{};
    describeLens(frame.camera, settings, constants);
    describeSun(frame, constants);

    constexpr std::array kNormalErrors = {0.003F, 0.008F, 0.002F};
    constants.camera.normalFromTexel = normals == SUNFIT_NORMALS_SIGNED ? vec2{0, 1} : vec2{-1, 2};
    glsl::SunfitLookup& lookup = constants.lookup;
    lookup.normalError = kNormalErrors[normals];
    lookup.snapError = std::ldexp(1.0F, -static_cast<int>(std::min(device.subpixelBits, 8U)));
    const auto byDistance = [&](double meters, double pixels) {
        return toVec2(meters + pixels * lookup.pixelWidth[0], pixels * lookup.pixelWidth[1]);
    };
    const double liftPixels = lookup.snapError + frame.surface_error_pixels;
    lookup.lift = byDistance(frame.surface_error, liftPixels);
    // The exact filter lifts two ways at once.
    constants.strayMeters = byDistance(2.0 * frame.surface_error,
                                       2 * liftPixels + (settings.edgeSamples > 1 ? glsl::kLongestSubsamplePixels : 0));
    lookup.resolution = static_cast<float>(settings.resolution);
    // Two cascades' edges differ in softness by more, the wider the filter is.
    lookup.blendTexels = std::max(lookup.resolution * static_cast<float>(settings.filterRadius) / 64, 4.0F);
    lookup.filterRadius = settings.filterRadius;
    lookup.maps = glsl::kSunfitDepthMap;
    // With kernels in runs, keeping a tile costs more than fine tiles save. Penumbras change with their size.
    const bool coarseTiles = device.inRuns && settings.softFilter != glsl::kSunfitPenumbras;
    lookup.tileShift = tileShift(viewport, settings.resolution, glsl::kSunfitTilesAcross / (coarseTiles ? 2 : 1));
    describeStorage(settings, device, lookup);
    describeSoftness(settings, constants);

    const SplitPosition eye(Matrix::from(frame.camera.world_from_view).column(3));
    constants.eyeHigh = eye.high;
    constants.eyeLow = eye.low;
    constants.cascadeCount = settings.cascadeCount;
    constants.coverDistances = {3e38F, -3e38F};
    constants.forgetHistory = 1;
    constants.coverBackFaces = settings.coverBackFaces ? 1 : 0;
    constants.viewMask = settings.viewMask;
    constants.flags = (settings.caching ? glsl::kCaching : 0) | (settings.culling ? glsl::kCulling : 0) |
                      (device.kind == gpu::Capabilities::Kind::Software ? glsl::kSoftware : 0);
    return constants;
}

glsl::Frame describeSecondEye(const sunfit_frame& frame, sunfit_normal_encoding normals, const Settings& settings,
                              const gpu::Capabilities& device, const glsl::Frame& first) {
    sunfit_frame seen = frame;
    seen.camera = *frame.second_eye;
    glsl::Frame second = describeFrame(seen, normals, settings, device);
    const Vector eye =
        Matrix::from(seen.camera.world_from_view).column(3) - Matrix::from(frame.camera.world_from_view).column(3);
    for (glsl::vec4& column : second.camera.positionFromPixel)
        column = toVec4(toVector(column) + eye * column[3], column[3]);
    second.camera.eye = toVec4(eye);
    second.lookup.viewDistance[3] = static_cast<float>(-dot(toVector(second.lookup.viewDistance), eye));
    second.lookup.tileShift = first.lookup.tileShift;
    second.lookup.maps = first.lookup.maps;
    second.marks = first.marks;
    return second;
}

void setViewport(glsl::Frame& constants, const sunfit_rect& viewport) {
    constants.camera.viewport = {viewport.x, viewport.y, viewport.width, viewport.height};
    constants.regions = {gpu::groupsFor(viewport.width, glsl::kRegionPixels),
                         gpu::groupsFor(viewport.height, glsl::kRegionPixels)};
    constants.regionsPerCell = regionsPerCell(constants.regions);
}

void Motion::describe(const sunfit_frame& frame, glsl::Frame& constants) const {
    if (!last_) return;
    const Matrix worldFromView = Matrix::from(frame.camera.world_from_view);
    const Matrix turn = withoutTranslation(worldFromView) * *inverse(withoutTranslation(last_->worldFromView));
    for (size_t i = 0; i < 3; ++i) constants.turn[i] = toVec4(turn.column(i));
    constants.eyeMotion = toVec4(worldFromView.column(3) - last_->worldFromView.column(3));
    constants.sunMoved = constants.lookup.towardSun != last_->towardSun ? 1 : 0;

    // The GPU judges the camera's step, since only it knows how far away things are.
    constexpr double kDegree = std::numbers::pi / 180;
    const double turnCosine = 0.5 * (turn.at(0, 0) + turn.at(1, 1) + turn.at(2, 2) - 1);
    const double sunCosine = dot(toVector(constants.lookup.towardSun), toVector(last_->towardSun));
    const double zoom = pictureHeight(constants) / last_->pictureHeight;
    const bool cut =
        turnCosine < std::cos(12 * kDegree) || sunCosine < std::cos(6 * kDegree) || std::abs(zoom - 1) > 0.15;
    constants.forgetHistory = cut || frame.forget_history ? 1 : 0;
}

void Motion::remember(const sunfit_frame& frame, const glsl::Frame& constants) {
    last_ = {Matrix::from(frame.camera.world_from_view), constants.lookup.towardSun, pictureHeight(constants)};
}

}  // namespace sunfit::shadows
