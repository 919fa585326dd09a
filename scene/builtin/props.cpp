#include "scene/builtin/props.h"

#include "scene/builtin/plants.h"

namespace sunfit::scene {
namespace {

using glm::vec3;

Paint darkMetal() { return {Surface::Plain, rgb(0x2f3a38)}; }
Paint oak() { return {Surface::Wood, rgb(0xb88c60)}; }

}  // namespace

Model fencePanel(float picketSpacingMeters) {
    const Paint white{Surface::Plain, rgb(0xefe9dc)};
    Model panel;
    panel.block(white, {0, -0.4F, -0.07F}, {0.11F, 1.55F, 0.11F});
    for (const float y : {0.25F, 0.72F}) panel.box(white, {0, y, -0.06F}, {kFencePanelMeters, y + 0.07F, -0.02F});
    const float half = picketSpacingMeters / 4;
    for (const float x : spread(2 * half, kFencePanelMeters - 2 * half, picketSpacingMeters)) {
        // A pointed board with a diamond section: twelve triangles, as a box has.
        const std::array<vec3, 4> foot{vec3(x - half, 0, 0), {x, 0, 0.02F}, {x + half, 0, 0}, {x, 0, -0.02F}};
        const vec3 shoulder(0, 0.95F, 0);
        for (size_t corner = 0; corner < 4; ++corner) {
            const vec3& next = foot[(corner + 1) % 4];
            panel.quad(white, {foot[corner], next, next + shoulder, foot[corner] + shoulder});
            panel.add(white, triangleMesh(foot[corner] + shoulder, next + shoulder, {x, 1.06F, 0}));
        }
    }
    return panel;
}

Model pergola(float widthMeters, float lengthMeters) {
    const Paint limestone{Surface::Plaster, rgb(0xeee2c8)};
    const float halfWidth = widthMeters / 2;
    const float halfLength = lengthMeters / 2;
    Random random(4);
    Model model;
    for (const float x : {-halfWidth, halfWidth}) {
        for (const float z : spread(-halfLength, halfLength, 2.6F)) {
            model.block(limestone, {x, -0.2F, z}, {0.42F, 0.45F, 0.42F});
            model.lathe(limestone, {x, 0, z}, {{0.19F, 0.25F}, {0.15F, 0.34F}, {0.12F, 2.4F}, {0.18F, 2.5F}}, 12);
            model.block(limestone, {x, 2.5F, z}, {0.4F, 0.1F, 0.4F});
            if (x > 0 && random.chance(0.3F)) continue;
            const vec3 vine(x * 0.9F, 3.05F, z + random.between(-0.4F, 0.4F));
            addFoliage(model, random, {vine, {0.55F, 0.2F, 0.9F}, rgb(0x7ba440), 26, 0.7F});
            addFoliage(model, random, {vine, {0.7F, 0.42F, 1}, rgb(0xe0529c), 44, 0.36F});
        }
        model.block(oak(), {x, 2.6F, 0}, {0.13F, 0.2F, lengthMeters + 1.2F});
    }
    for (const float z : spread(-halfLength - 0.3F, halfLength + 0.3F, 0.62F)) {
        model.block(oak(), {0, 2.8F, z}, {widthMeters + 1.1F, 0.1F, 0.08F});
    }
    for (const float x : spread(-halfWidth + 0.3F, halfWidth - 0.3F, 0.75F)) {
        model.block(oak(), {x, 2.9F, 0}, {0.05F, 0.035F, lengthMeters + 1});
    }
    return model;
}

vec3 onWire(const vec3& from, const vec3& to, float share) {
    return glm::mix(from, to, share) - vec3(0, 0.3F * share * (1 - share) * glm::distance(from, to), 0);
}

Model wire(const vec3& from, const vec3& to) {
    constexpr int kSegments = 12;
    Model model;
    for (int segment = 0; segment < kSegments; ++segment) {
        model.rod(darkMetal(), onWire(from, to, fraction(segment, kSegments)),
                  onWire(from, to, fraction(segment + 1, kSegments)), 0.012F);
    }
    return model;
}

Model bunting(const vec3& from, const vec3& to) {
    constexpr std::array<uint32_t, 5> kColors{0xe5483c, 0xf7c23c, 0x3fa7c9, 0xf5efe0, 0x58b368};
    Model model = wire(from, to);
    Random random(5);
    const int pennants = static_cast<int>(glm::distance(from, to) / 0.42F);
    for (int pennant = 1; pennant < pennants; ++pennant) {
        const vec3 left = onWire(from, to, fraction(8 * pennant - 3, 8 * pennants));
        const vec3 right = onWire(from, to, fraction(8 * pennant + 3, 8 * pennants));
        const vec3 tip = (left + right) / 2.0F - vec3(0, 0.4F, 0) + random.direction() * vec3(0.14F, 0.02F, 0.14F);
        model.add({Surface::Cloth, rgb(kColors[pennant % kColors.size()])}, triangleMesh(left, tip, right));
    }
    return model;
}

Model lampPost() {
    Model post;
    post.lathe(darkMetal(), {0, 0, 0},
               {{0.13F, -0.2F}, {0.11F, 0.7F}, {0.06F, 0.9F}, {0.04F, kLampPostMeters}, {0, kLampPostMeters + 0.25F}},
               8);
    post.rod(darkMetal(), {0, 4.2F, 0}, {0.85F, 4.2F, 0}, 0.03F);
    post.rod(darkMetal(), {0, 3.7F, 0}, {0.5F, 4.2F, 0}, 0.022F);
    post.lathe({Surface::Plain, rgb(0xfbeec4)}, kLantern, {{0, 0}, {0.1F, 0.02F}, {0.17F, 0.38F}}, 6);
    post.lathe(darkMetal(), kLantern, {{0.17F, 0.38F}, {0.23F, 0.39F}, {0.03F, 0.55F}, {0.02F, 0.65F}}, 6);
    return post;
}

Model bench() {
    Model model;
    for (const float step : {0.0F, 0.14F, 0.28F}) {
        model.block(oak(), {0, 0.42F, step - 0.1F}, {1.6F, 0.04F, 0.1F});
        model.block(oak(), {0, 0.56F + step, -0.2F}, {1.6F, 0.09F, 0.03F});
    }
    for (const float x : {-0.65F, 0.65F}) {
        model.rod(darkMetal(), {x, 0, -0.24F}, {x, 0.9F, -0.24F}, 0.03F);
        model.rod(darkMetal(), {x, 0, 0.22F}, {x, 0.42F, 0.18F}, 0.03F);
        model.rod(darkMetal(), {x, 0.4F, -0.24F}, {x, 0.4F, 0.2F}, 0.03F);
    }
    return model;
}

Model cafeTable(const vec3& parasolColor) {
    constexpr int kPanels = 12;
    Model model;
    const auto addStand = [&](const vec3& base, float radius, float height) {
        model.add(oak(),
                  cylinderMesh(base + vec3(0, height, 0), base + vec3(0, height + 0.04F, 0), radius, radius, 12));
        for (const vec3& leg : {vec3(0.8F, 0, 0), vec3(-0.4F, 0, 0.7F), vec3(-0.4F, 0, -0.7F)}) {
            model.rod(darkMetal(), base + leg * radius, base + leg * radius * 0.5F + vec3(0, height, 0), 0.018F);
        }
    };
    addStand({0, 0, 0}, 0.45F, 0.72F);
    addStand({0.1F, 0, 0.75F}, 0.2F, 0.44F);
    addStand({-0.2F, 0, -0.75F}, 0.2F, 0.44F);
    model.rod(oak(), {0, 0, 0}, {0, 2.6F, 0}, 0.03F);
    const vec3 left(-1.2F * std::tan(glm::radians(180.0F / kPanels)), 2.05F, 1.2F);
    const vec3 right = left * vec3(-1, 1, 1);
    for (int panel = 0; panel < kPanels; ++panel) {
        const Paint cloth{Surface::Cloth, panel % 2 == 0 ? parasolColor : rgb(0xf2ead8)};
        const glm::mat4 turned = placedAt({0, 0, 0}, 360.0 * panel / kPanels);
        model.add(cloth, triangleMesh(left, right, {0, 2.5F, 0}), turned);
        model.add(cloth, triangleMesh(left, {0, 1.88F, 1.2F}, right), turned);
    }
    return model;
}

Model pottedBush(int seed, const vec3& flowerColor) {
    Model model;
    model.lathe({Surface::Plain, rgb(0xbf6a42)}, {0, 0, 0}, {{0.18F, 0}, {0.3F, 0.4F}, {0.33F, 0.46F}, {0, 0.47F}}, 10);
    model.add(bush(seed, flowerColor), placedAt({0, 0.45, 0}, 0, glm::dvec3(0.65)));
    return model;
}

Model car(const vec3& color) {
    const Paint body{Surface::Gloss, color};
    Model model;
    model.block(body, {0, 0.28F, 0}, {1.75F, 0.58F, 4.2F});
    const std::array<vec3, 4> sill{
        vec3(-0.84F, 0.86F, 1.1F), {0.84F, 0.86F, 1.1F}, {0.84F, 0.86F, -1.6F}, {-0.84F, 0.86F, -1.6F}};
    std::array<vec3, 4> top = sill;
    for (vec3& corner : top) corner = corner * vec3(0.82F, 1.65F, 0.6F);
    model.quad(body, top);
    for (size_t corner = 0; corner < 4; ++corner) {
        const size_t next = (corner + 1) % 4;
        model.quad({Surface::Gloss, rgb(0x222c36)}, {sill[corner], sill[next], top[next], top[corner]});
        model.rod(body, sill[corner], top[corner], 0.05F);
        const vec3 hub = glm::sign(sill[corner]) * vec3(0.68F, 0.32F, 1.3F);
        model.add({Surface::Plain, rgb(0x222222)}, cylinderMesh(hub, hub * vec3(1.33F, 1, 1), 0.32F, 0.32F, 10));
    }
    return model;
}

}  // namespace sunfit::scene
