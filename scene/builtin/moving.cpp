#include "scene/builtin/moving.h"

#include <glm/gtc/quaternion.hpp>

namespace sunfit::scene {
namespace {

using glm::vec3;

constexpr float kAnimationSeconds = 12;
constexpr float kKeySeconds = 0.1F;
constexpr float kTurn = glm::radians(360.0F);

void animate(Scene& scene, uint32_t node, AnimatedProperty property,
             const std::function<std::vector<float>(float seconds)>& valuesAt) {
    Channel channel{.node = node, .property = property, .seconds = spread(0, kAnimationSeconds, kKeySeconds)};
    for (const float seconds : channel.seconds) {
        for (const float value : valuesAt(seconds)) channel.values.push_back(value);
    }
    const std::vector<float> first = valuesAt(0);
    Node& still = scene.nodes[node];
    if (property == AnimatedProperty::Translation) still.translation = {first[0], first[1], first[2]};
    if (property == AnimatedProperty::Rotation) still.rotation = {first[3], first[0], first[1], first[2]};
    if (property == AnimatedProperty::MorphWeights) still.morphWeights = first;
    scene.animation.push_back(std::move(channel));
}

void animateTurn(Scene& scene, uint32_t node, const vec3& axis, const std::function<float(float seconds)>& radiansAt) {
    animate(scene, node, AnimatedProperty::Rotation, [&](float seconds) {
        const glm::quat turn = glm::angleAxis(radiansAt(seconds), axis);
        return std::vector<float>{turn.x, turn.y, turn.z, turn.w};
    });
}

constexpr float kFigureMeters = 1.75F;
constexpr float kStrideSeconds = 1.2F;
constexpr float kWalkMetersPerSecond = 1.05F;

/// An arm or a leg, hanging straight down. Its joints follow the body's, which is joint 0, in pairs.
struct Limb {
    vec3 root;
    float bendHeight;
    float swingRadians;  ///< The sign sets which half of the stride it leads.
    bool leg;
};

constexpr std::array<Limb, 4> kLimbs{{{{0.095F, 0.92F, 0}, 0.5F, 0.42F, true},
                                      {{-0.095F, 0.92F, 0}, 0.5F, -0.42F, true},
                                      {{0.215F, 1.4F, 0}, 1.12F, -0.45F, false},
                                      {{-0.215F, 1.4F, 0}, 1.12F, 0.45F, false}}};

/// Binds a part to joint `upper`, handing over to `lower` around `bendHeight`.
void bind(Model& part, uint16_t upper, uint16_t lower, float bendHeight) {
    Mesh& mesh = part.mesh(Surface::Plain);
    mesh.jointsPerVertex = 4;
    for (const vec3& position : mesh.positions) {
        const float upperShare = glm::smoothstep(bendHeight - 0.08F, bendHeight + 0.08F, position.y);
        mesh.joints.insert(mesh.joints.end(), {upper, lower, 0, 0});
        mesh.weights.insert(mesh.weights.end(), {upperShare, 1 - upperShare, 0, 0});
    }
}

Paint plain(uint32_t hex) { return {Surface::Plain, rgb(hex)}; }

Model body(const Walker& walker) {
    Model chest;
    chest.lathe(plain(walker.shirtRgb), {0, 0, 0},
                {{0, 0.86F}, {0.19F, 0.88F}, {0.16F, 1.1F}, {0.2F, 1.36F}, {0.17F, 1.44F}, {0.05F, 1.49F}}, 10);
    Model model;
    model.add(chest, placedAt({0, 0, 0}, 0, {1, 1, 0.68}));
    model.add(plain(walker.skinRgb), tubeMesh({0, 1.45F, 0}, {0, 1.56F, 0}, 0.05F, 0.045F, 6));
    model.add(plain(walker.skinRgb), sphereMesh({0, 1.63F, 0.01F}, 0.108F, 12));
    model.add(plain(0x4a3020), sphereMesh({0, 1.655F, -0.02F}, 0.112F, 10));
    if (walker.hat) {
        model.lathe(plain(0xe6c883), {0, 1.69F, 0},
                    {{0, 0}, {0.25F, 0.005F}, {0.12F, 0.035F}, {0.1F, 0.12F}, {0, 0.13F}}, 12);
    }
    if (walker.skirt) model.lathe(plain(walker.shirtRgb), {0, 0, 0}, {{0, 0.55F}, {0.33F, 0.56F}, {0.13F, 1.12F}}, 12);
    return model;
}

Model limbModel(const Limb& limb, const Walker& walker) {
    const vec3 foot(limb.root.x, 0, 0);
    Model model;
    if (limb.leg) {
        model.lathe(plain(walker.skirt ? walker.skinRgb : walker.trousersRgb), foot,
                    {{0.045F, 0.06F}, {0.06F, 0.4F}, {0.062F, 0.5F}, {0.072F, 0.6F}, {0.09F, 0.95F}}, 8);
        model.add(plain(0x3a2a20), sphereMesh({0, 0, 0}, 1, 8),
                  placedAt(foot + vec3(0, 0.05F, 0.05F), 0, {0.055, 0.05, 0.13}));
    } else {
        model.lathe(plain(walker.skinRgb), foot, {{0, 0.76F}, {0.042F, 0.82F}, {0.028F, 0.89F}, {0.04F, 1.06F}}, 6);
        model.lathe(plain(walker.shirtRgb), foot, {{0.04F, 1.06F}, {0.05F, 1.18F}, {0.06F, 1.4F}, {0, 1.45F}}, 6);
    }
    return model;
}

}  // namespace

void addWalker(Scene& scene, const Walker& walker) {
    const glm::dvec3 scale(walker.heightMeters / kFigureMeters);
    const uint32_t start = addNode(scene, {.parentFromNode = placedAt(walker.start, walker.headingDegrees, scale)});
    // Walkers are out of step, but each begins near a full stride, which reads as walking in a still picture.
    const auto firstPhase = static_cast<float>(kTurn / 4 + 0.6 * std::sin(walker.start.x + walker.start.z));
    const auto phaseAt = [=](float seconds) { return firstPhase + kTurn * seconds / kStrideSeconds; };

    const uint32_t hips = addNode(scene, {.name = "walker", .parent = start});
    animate(scene, hips, AnimatedProperty::Translation, [&](float seconds) {
        return std::vector<float>{0, 0.025F * (std::cos(2 * phaseAt(seconds)) - 1), kWalkMetersPerSecond * seconds};
    });
    Skin skin{{hips}, {glm::dmat4(1)}};
    Model figure = body(walker);
    bind(figure, 0, 0, 0);

    for (const Limb& limb : kLimbs) {
        const vec3 bend(limb.root.x, limb.bendHeight, 0);
        const uint32_t upper = addNode(scene, {.parent = hips, .translation = limb.root});
        const uint32_t lower = addNode(scene, {.parent = upper, .translation = bend - limb.root});
        animateTurn(scene, upper, {1, 0, 0},
                    [&](float seconds) { return limb.swingRadians * std::sin(phaseAt(seconds)); });
        animateTurn(scene, lower, {1, 0, 0}, [&](float seconds) {
            // A knee folds while its leg swings forward; an elbow stays a little bent.
            const float forwardSpeed = -limb.swingRadians * std::cos(phaseAt(seconds) + 0.5F);
            return limb.leg ? 0.08F + 2.2F * std::max(forwardSpeed, 0.0F) : -0.4F - 0.4F * forwardSpeed;
        });
        Model part = limbModel(limb, walker);
        const auto joint = static_cast<uint16_t>(skin.jointNodes.size());
        bind(part, joint, joint + 1, limb.bendHeight);
        figure.add(part);
        skin.jointNodes.insert(skin.jointNodes.end(), {upper, lower});
        skin.jointFromMesh.insert(skin.jointFromMesh.end(), {placedAt(-limb.root), placedAt(-bend)});
    }
    place(scene, figure.addTo(scene));
    scene.instances.back().skin = static_cast<uint32_t>(scene.skins.size());
    scene.skins.push_back(std::move(skin));
}

void addFlag(Scene& scene, const glm::dvec3& base, float poleMeters) {
    Model pole;
    pole.add(plain(0xefe9dc), cylinderMesh({0, -0.5F, 0}, {0, poleMeters, 0}, 0.07F, 0.04F, 8));
    pole.add(plain(0xe0b040), sphereMesh({0, poleMeters, 0}, 0.1F, 8));
    place(scene, pole.addTo(scene), placedAt(base));

    const auto cloth = [&](float amplitudeMeters, float phase) {
        return gridMesh(18, 8, [&](glm::vec2 uv) {
            const float wave = amplitudeMeters * uv.x * std::sin(10 * uv.x - 2 * uv.y + phase);
            return vec3(2.1F * uv.x, poleMeters - 1.45F + 1.3F * uv.y - 0.3F * uv.x * uv.x + 0.3F * wave, wave);
        });
    };
    Mesh flag = cloth(0, 0);
    for (const glm::vec2& uv : flag.uvs[0])
        flag.colors.emplace_back(rgb(std::abs(uv.y - 0.5F) < 0.2F ? 0xf5efe0 : 0x1f9aa8), 1);
    // A sine and a cosine, weighted in turn, make a travelling wave.
    for (const float phase : {0.0F, kTurn / 4}) {
        const Mesh waved = cloth(0.25F, phase);
        MorphTarget& target = flag.morphTargets.emplace_back();
        for (size_t vertex = 0; vertex < flag.positions.size(); ++vertex) {
            target.positionOffsets.push_back(waved.positions[vertex] - flag.positions[vertex]);
            target.normalOffsets.push_back(waved.normals[vertex] - flag.normals[vertex]);
        }
    }
    const uint32_t node = addNode(scene, {.name = "flag", .translation = base});
    animate(scene, node, AnimatedProperty::MorphWeights, [](float seconds) {
        return std::vector<float>{std::cos(kTurn * seconds / 1.5F), -std::sin(kTurn * seconds / 1.5F)};
    });
    place(scene, {addMesh(scene, flag, static_cast<uint32_t>(Surface::Cloth))}, placedAt({0, 0, 0}, -25), node);
}

void addRotor(Scene& scene, const Prefab& prefab, const glm::dmat4& worldFromHub) {
    const uint32_t hub = addNode(scene, {.parentFromNode = worldFromHub});
    const uint32_t rotor = addNode(scene, {.name = "rotor", .parent = hub});
    animateTurn(scene, rotor, {0, 0, 1}, [](float seconds) { return 0.55F + kTurn * seconds / kAnimationSeconds; });
    place(scene, prefab, glm::dmat4(1), rotor);
}

}  // namespace sunfit::scene
