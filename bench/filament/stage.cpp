#include "bench/filament/stage.h"

#include <algorithm>
#include <cstring>

#include <backend/PixelBufferDescriptor.h>
#include <filament/Camera.h>
#include <filament/Engine.h>
#include <filament/IndexBuffer.h>
#include <filament/LightManager.h>
#include <filament/Material.h>
#include <filament/MaterialInstance.h>
#include <filament/RenderableManager.h>
#include <filament/Renderer.h>
#include <filament/Scene.h>
#include <filament/SwapChain.h>
#include <filament/TransformManager.h>
#include <filament/VertexBuffer.h>
#include <filament/View.h>
#include <filament/Viewport.h>
#include <geometry/SurfaceOrientation.h>
#include <utils/EntityManager.h>

#include "bench/filament/groups.h"
#include "scene/input.h"

namespace sunfit::bench {
namespace {

namespace math = filament::math;

constexpr uint32_t kRowSlackPixels = 1024;

constexpr uint8_t kPlainMaterial[] = {
#include "plain.inc"
};

math::float3 toFilament(const glm::dvec3& vector) { return math::float3(vector.x, vector.y, vector.z); }

math::mat4f toFilament(const glm::dmat4& matrix) {
    math::mat4f result;
    for (int i = 0; i < 4; ++i) result[i] = math::float4(matrix[i].x, matrix[i].y, matrix[i].z, matrix[i].w);
    return result;
}

/// Filament reads uploads later, on its own thread, so it gets a copy to own.
template <typename T>
filament::backend::BufferDescriptor copyOf(const std::vector<T>& values) {
    const size_t bytes = values.size() * sizeof(T);
    return {std::memcpy(new char[bytes], values.data(), bytes), bytes,
            [](void* copy, size_t, void*) { delete[] static_cast<char*>(copy); }};
}

/// Filament takes normals only as the quaternions of tangent frames.
std::vector<math::short4> tangentFrames(const scene::Mesh& mesh) {
    filament::geometry::SurfaceOrientation::Builder builder;
    builder.vertexCount(mesh.positions.size());
    builder.positions(reinterpret_cast<const math::float3*>(mesh.positions.data()))
        .triangleCount(mesh.indices.size() / 3)
        .triangles(reinterpret_cast<const math::uint3*>(mesh.indices.data()));
    std::vector<math::short4> frames(mesh.positions.size());
    std::unique_ptr<filament::geometry::SurfaceOrientation>(builder.build())->getQuats(frames.data(), frames.size());
    return frames;
}

struct Geometry {
    filament::VertexBuffer* vertices = nullptr;
    filament::IndexBuffer* indices = nullptr;
    filament::Box bounds;
};

Geometry upload(filament::Engine& engine, const scene::Mesh& mesh) {
    using Type = filament::VertexBuffer::AttributeType;
    Geometry geometry;
    geometry.vertices = filament::VertexBuffer::Builder()
                            .vertexCount(mesh.positions.size())
                            .bufferCount(2)
                            .attribute(filament::POSITION, 0, Type::FLOAT3)
                            .attribute(filament::TANGENTS, 1, Type::SHORT4)
                            .normalized(filament::TANGENTS)
                            .build(engine);
    geometry.vertices->setBufferAt(engine, 0, copyOf(mesh.positions));
    geometry.vertices->setBufferAt(engine, 1, copyOf(tangentFrames(mesh)));
    geometry.indices = filament::IndexBuffer::Builder()
                           .indexCount(mesh.indices.size())
                           .bufferType(filament::IndexBuffer::IndexType::UINT)
                           .build(engine);
    geometry.indices->setBuffer(engine, copyOf(mesh.indices));
    scene::Box box;
    for (const glm::vec3& position : mesh.positions) box.grow(position);
    geometry.bounds.set(toFilament(box.min), toFilament(box.max));
    // The command stream has a fixed size, which a whole scene's uploads would overrun.
    engine.flushAndWait();
    return geometry;
}

/// The depth in the view of the box's farthest corner.
double farSideMeters(const scene::Box& box, const scene::View& view) {
    const glm::dvec3 forward = glm::normalize(view.target - view.eye);
    double meters = 0;
    for (int i = 0; i < 8; ++i) meters = std::max(meters, glm::dot(forward, box.corner(i) - view.eye));
    return meters;
}

}  // namespace

/// The engine frees all that is made from it.
struct FilamentStage::State {
    FilamentSettings settings;
    scene::Box bounds;
    filament::Engine* engine = filament::Engine::create(filament::Engine::Backend::VULKAN);
    filament::SwapChain* swapChain = nullptr;
    filament::Renderer* renderer = nullptr;
    filament::Scene* world = nullptr;
    filament::View* view = nullptr;
    filament::Camera* camera = nullptr;
    utils::Entity sun = utils::EntityManager::get().create();

    ~State() { filament::Engine::destroy(&engine); }

    void addInstances(const scene::Scene& scene, const scene::Pose& pose) {
        filament::Material* material =
            filament::Material::Builder().package(kPlainMaterial, sizeof(kPlainMaterial)).build(*engine);
        filament::MaterialInstance* twoSided = material->createInstance();
        filament::MaterialInstance* oneSided = material->createInstance();
        oneSided->setDoubleSided(false);
        oneSided->setCullingMode(filament::backend::CullingMode::BACK);

        for (const Group& group : groupsOf(scene, pose)) {
            const Geometry geometry = upload(*engine, group.mesh);
            const utils::Entity entity = utils::EntityManager::get().create();
            filament::RenderableManager::Builder(1)
                .geometry(0, filament::RenderableManager::PrimitiveType::TRIANGLES, geometry.vertices, geometry.indices)
                .material(0, group.doubleSided ? twoSided : oneSided)
                .boundingBox(geometry.bounds)
                .castShadows(true)
                .receiveShadows(true)
                .build(*engine, entity);
            world->addEntity(entity);
        }
    }

    /// Draws a frame and reads its corner back. That waits for the GPU, which `flushAndWait` alone does not.
    scene::Image drawAndRead(uint32_t width, uint32_t height) {
        // Filament 1.9.25 writes the driver's padding after each row as well.
        const uint32_t stridePixels = width + kRowSlackPixels;
        std::vector<uint8_t> padded(size_t{4} * stridePixels * height);
        // A result of false is only advice to skip a frame.
        renderer->beginFrame(swapChain);
        renderer->render(view);
        renderer->readPixels(0, 0, width, height,
                             {padded.data(), padded.size(), filament::backend::PixelDataFormat::RGBA,
                              filament::backend::PixelDataType::UBYTE, 1, 0, 0, stridePixels});
        renderer->endFrame();
        engine->flushAndWait();

        scene::Image image{.width = width, .height = height};
        for (size_t y = 0; y < height; ++y) {
            const uint8_t* row = &padded[4 * y * stridePixels];
            image.rgba.insert(image.rgba.end(), row, row + size_t{4} * width);
        }
        return image;
    }
};

FilamentStage::FilamentStage(const scene::Scene& scene, const scene::Pose& pose, const FilamentSettings& settings)
    : state_(std::make_unique<State>()) {
    State& state = *state_;
    state.settings = settings;
    state.bounds = scene::sceneBounds(scene, pose);
    if (state.engine == nullptr) scene::fail("Filament's Vulkan back end does not start");
    state.swapChain =
        state.engine->createSwapChain(settings.width, settings.height, filament::SwapChain::CONFIG_READABLE);
    state.renderer = state.engine->createRenderer();
    state.renderer->setClearOptions({.clearColor = {0.3F, 0.5F, 0.8F, 1}, .clear = true});
    state.world = state.engine->createScene();
    state.camera = state.engine->createCamera(utils::EntityManager::get().create());
    // Nothing maps tones, so the sun's intensity is in the picture's own units.
    state.camera->setExposure(1);
    state.view = state.engine->createView();
    state.view->setScene(state.world);
    state.view->setCamera(state.camera);
    state.view->setViewport({0, 0, settings.width, settings.height});
    state.view->setPostProcessingEnabled(false);
    filament::LightManager::Builder(filament::LightManager::Type::DIRECTIONAL)
        .intensity(4)
        .castShadows(true)
        .build(*state.engine, state.sun);
    state.world->addEntity(state.sun);
    state.addInstances(scene, pose);
}

FilamentStage::~FilamentStage() = default;

void FilamentStage::look(const scene::View& view) {
    const FilamentSettings& settings = state_->settings;
    const double aspect = static_cast<double>(settings.width) / settings.height;
    const double farMeters =
        std::min(view.farMeters, std::max(farSideMeters(state_->bounds, view), 2 * view.nearMeters));
    if (view.orthoHeightMeters) {
        const double top = *view.orthoHeightMeters / 2;
        state_->camera->setProjection(filament::Camera::Projection::ORTHO, -top * aspect, top * aspect, -top, top,
                                      view.nearMeters, farMeters);
    } else {
        state_->camera->setProjection(view.fovDegrees, aspect, view.nearMeters, farMeters);
    }
    glm::dmat4 worldFromView(scene::worldFromCameraAxes(view));
    worldFromView[3] = glm::dvec4(view.eye, 1);
    state_->camera->setModelMatrix(toFilament(worldFromView));

    filament::LightManager::ShadowOptions options;
    options.mapSize = settings.resolution;
    options.shadowCascades = settings.cascadeCount;
    // Shadows end at the camera's far plane. Setting `shadowFar` to that distance makes them vanish in 1.9.25.
    options.shadowFarHint = static_cast<float>(farMeters);
    filament::LightManager::ShadowCascades::computePracticalSplits(
        options.cascadeSplitPositions, options.shadowCascades, static_cast<float>(view.nearMeters),
        options.shadowFarHint, settings.logWeight);
    filament::LightManager& lights = state_->engine->getLightManager();
    lights.setShadowOptions(lights.getInstance(state_->sun), options);
    lights.setDirection(lights.getInstance(state_->sun), toFilament(-*view.towardSun));
}

void FilamentStage::draw(bool shadows) {
    state_->view->setShadowingEnabled(shadows);
    state_->drawAndRead(1, 1);
}

scene::Image FilamentStage::picture() {
    state_->view->setShadowingEnabled(true);
    return state_->drawAndRead(state_->settings.width, state_->settings.height);
}

}  // namespace sunfit::bench
