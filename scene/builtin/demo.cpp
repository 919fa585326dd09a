// The lane runs along -Z. Houses line its right side and face the sun; what stands on the left is there for the
// shadows that it throws across the paving.
#include "scene/builtin/demo.h"

#include "scene/builtin/moving.h"
#include "scene/builtin/plants.h"
#include "scene/builtin/props.h"
#include "scene/builtin/terrain.h"
#include "scene/builtin/village.h"

namespace sunfit::scene {
namespace {

using glm::vec2;
using glm::vec3;

constexpr float kFenceX = -3.2F;
constexpr float kHouseFrontX = 7;

/// Where something stands on the ground.
struct Spot {
    float x;
    float z;
    float yawDegrees = 0;
    float scale = 1;
};

glm::dmat4 standing(const Spot& spot) {
    return placedAt(groundAt(spot.x, spot.z), spot.yawDegrees, glm::dvec3(spot.scale));
}

void placeAll(Scene& scene, const Model& model, const std::vector<Spot>& spots) {
    const Prefab prefab = model.addTo(scene);
    for (const Spot& spot : spots) place(scene, prefab, standing(spot));
}

void addBuildings(Scene& scene) {
    placeAll(scene, house({{{8.4F, 7}, 2}, 0xf0c070, 0x3f8a94, 0xd8483a}, 1), {{10.5F, 0, -90}, {24, -66, -35}});
    placeAll(scene, house({{{7.2F, 8}, 3, 2.9F, 2.4F}, 0xf4e8d0, 0x4a78b0, {}, true}, 2),
             {{10.7F, -9.3F, -90}, {21, -30, -80}});
    placeAll(scene, house({{{8.6F, 7}, 2, 3.1F}, 0xe8937a, 0x4f8558, 0x2f8a78}, 3),
             {{10.2F, -18.8F, -87}, {-19, -50, 25}});
    placeAll(scene, house({{{7, 7.5F}, 2, 3.2F, 2.4F}, 0xf2d896, 0xa8503c, {}, true}, 4),
             {{9.2F, -28.6F, -76}, {8, -68, -40}});
    placeAll(scene, house({{{8.4F, 6}, 2}, 0xf4e8d0, 0x3f8a94}, 5), {{2.6F, -48, -48}});
    placeAll(scene, bellTower(), {{8, -41, -52, 0.94F}});

    const Spot mill{roadX(kRoadEndZ) - 2, kRoadEndZ - 4, -18, 1.3F};
    placeAll(scene, windmill(), {mill});
    addRotor(scene, windmillSails().addTo(scene), standing(mill) * placedAt(kWindmillHub));
}

/// Panels end to end beside the road, each sheared to follow the slope.
void addFence(Scene& scene, const Prefab& panel, float offset, vec2 rangeZ) {
    const std::vector<float> posts = spread(rangeZ.x, rangeZ.y, kFencePanelMeters);
    for (size_t post = 1; post < posts.size(); ++post) {
        const vec3 from = groundAt(roadX(posts[post - 1]) + offset, posts[post - 1]);
        const vec3 along = (groundAt(roadX(posts[post]) + offset, posts[post]) - from) / kFencePanelMeters;
        const vec3 up(0, 1, 0);
        place(scene, panel, glm::mat4(glm::mat4x3(along, up, glm::normalize(glm::cross(along, up)), from)));
    }
}

void addFurniture(Scene& scene) {
    const Prefab nearPanel = fencePanel(0.17F).addTo(scene);
    const Prefab farPanel = fencePanel(0.33F).addTo(scene);
    addFence(scene, nearPanel, kFenceX, {20, -30});
    addFence(scene, farPanel, kFenceX, {-30, kRoadEndZ + 2});
    addFence(scene, farPanel, -kFenceX, {kPavingEndZ - 4, kRoadEndZ + 2});

    placeAll(scene, pergola(2.8F, 10.4F), {{-5.5F, 1}});
    placeAll(scene, bench(), {{-6.3F, 2.3F, 90}, {-2.4F, -9, 90}, {6, -11.6F, -90}});
    placeAll(scene, cafeTable(rgb(0xe8a030)), {{5, 5.2F, 20}, {4.4F, -17, 70}});
    placeAll(scene, pottedBush(1, rgb(0xe8343c)), {{6.5F, 4}, {6.3F, -1.3F, 90}, {6.1F, -8, 40}, {5.9F, -22, 10}});
    placeAll(scene, pottedBush(2, rgb(0xf7c23c)), {{6.4F, 1.3F}, {6.3F, -4.4F, 60, 1.3F}, {6.2F, -13.6F, 0, 1.2F}});

    const Prefab lamp = lampPost().addTo(scene);
    for (const vec3& foot : demoLampPosts()) place(scene, lamp, placedAt(foot));
    Model strings;
    for (const auto& [from, to] : demoStrings()) strings.add(bunting(from, to));
    place(scene, strings.addTo(scene));
    addFlag(scene, groundAt(-5, -21), 8.5F);
}

void addGarden(Scene& scene) {
    placeAll(scene, broadleafTree(1, rgb(0x8db446), 44),
             {{-9.6F, -11, 0, 1.2F}, {-13, -31, 100, 1.1F}, {16, 10, 40, 1.2F}, {-8.6F, 8, 200, 1.1F}});
    placeAll(scene, broadleafTree(2, rgb(0xe0a838), 36),
             {{-19, -22, 0, 0.95F}, {15, -46, 70, 1.3F}, {-26, -3, 150}, {-39, -104, 30, 1.3F}, {-45, -94, 250}});
    placeAll(scene, cypressTree(3, 240),
             {{-7.5F, -35}, {-12.5F, -43, 50, 1.1F}, {0, -58, 90, 1.25F}, {14.5F, -36, 0, 1.4F}});

    Random random(6);
    for (const uint32_t flowers : {0x9a78e0U, 0xf5f0e6U, 0xf06a8aU}) {
        std::vector<Spot> spots(9);
        for (Spot& spot : spots) {
            spot = {random.between(-5, -3.9F), random.between(-32, 11), random.between(0, 360),
                    random.between(0.6F, 1)};
            if (spot.z > -5 && spot.z < 7) spot.x -= 4;
        }
        placeAll(scene, bush(7, rgb(flowers)), spots);
    }
    for (const uint32_t color : {0x9cc04cU, 0xc8cc68U}) {
        std::vector<Spot> spots(1000);
        for (Spot& spot : spots) {
            const float outward = random.unit();
            spot = {-3 - 12 * outward * outward, random.between(-24, 13), random.between(0, 360),
                    random.between(0.6F, 1.3F)};
        }
        placeAll(scene, grassTuft(rgb(color)), spots);
    }
}

/// Groves on the hills, and a row of cypresses up the road.
void addWoods(Scene& scene) {
    const std::array trees{broadleafTree(4, rgb(0x76a040), 6).addTo(scene),
                           broadleafTree(5, rgb(0x9ab448), 6).addTo(scene), cypressTree(6, 40).addTo(scene)};
    Random random(8);
    for (int planted = 0; planted < 330;) {
        const Spot spot{random.between(-190, 170), random.between(-300, 40), random.between(0, 360),
                        random.between(1, 1.7F)};
        const bool inVillage = spot.x > -42 && spot.x < 32 && spot.z > kRoadEndZ - 22;
        if (inVillage || noise(vec2(spot.x, spot.z) / 32.0F) < 0.66F) continue;
        place(scene, random.pick(trees), standing(spot));
        ++planted;
    }
    for (const float z : spread(-68, -100, 8)) place(scene, trees[2], standing({roadX(z) + 6, z, z * 40}));
}

/// Panes of frosted glass by the fence, which neither cast nor show in a mask.
void addWindbreak(Scene& scene) {
    const uint32_t frosted = addMaterial(scene, {.baseColor = {0.75F, 0.95F, 0.92F, 1},
                                                 .metallic = 0,
                                                 .roughness = 0.25F,
                                                 .transmission = 0.6F,
                                                 .doubleSided = true});
    Mesh glass = quadMesh({0, 0.1F, 0}, {0, 0, 1.1F}, {0, 1.8F, 0});
    glass.colors.resize(glass.positions.size(), glm::vec4(1));
    const uint32_t pane = addMesh(scene, std::move(glass), frosted);
    for (const float z : {15.6F, 16.8F, 18.0F}) addInstance(scene, pane, standing({kFenceX + 0.7F, z}));
}

void addWalkers(Scene& scene) {
    addWalker(scene, {{1.5, kPavingY, 2.2}, 186, 1.78, 0x3f7fc4, 0xd8cbb0, 0xd9a57c, true});
    addWalker(scene, {{2.3, kPavingY, 2.4}, 184, 1.66, 0xe0443a, 0, 0xe8bc98, false, true});
    addWalker(scene, {{-0.9, kPavingY, -6}, 4, 1.2, 0xf5c033, 0x3a5a8a, 0x9a6644});
    addWalker(scene, {{3.4, kPavingY, -8}, 0, 1.8, 0xf2ede0, 0x44505c, 0x8a5a3c});
    addWalker(scene, {{-0.4, kPavingY, -15}, 176, 1.68, 0x3fa58a, 0, 0xd9a57c, true, true});
    addWalker(scene, {{2.2, kPavingY, -26}, -6, 1.75, 0xe88a3a, 0x50483c, 0xe8bc98});
}

}  // namespace

std::array<vec3, 3> demoLampPosts() { return {groundAt(-2.7F, -5.6F), groundAt(-2.7F, -17), groundAt(-2.7F, -29)}; }

std::vector<std::pair<vec3, vec3>> demoStrings() {
    std::vector<std::pair<vec3, vec3>> ends;
    for (const vec3& lamp : demoLampPosts()) {
        const vec3 top(lamp.x, kLampPostMeters - 0.1F, lamp.z);
        if (lamp.z > -20) ends.emplace_back(top, vec3(kHouseFrontX + 0.1F, 5.7F, lamp.z - 4));
        ends.emplace_back(top, vec3(kHouseFrontX + 0.1F, 5.7F, lamp.z + (lamp.z > -20 ? 5.0F : 7.0F)));
    }
    return ends;
}

BuiltinScene demoScene() {
    Scene scene = sceneWithSurfaces();
    place(scene, terrain().addTo(scene));
    addBuildings(scene);
    addFurniture(scene);
    addGarden(scene);
    addWoods(scene);
    addWindbreak(scene);
    addWalkers(scene);

    std::vector<View> views{{.name = "lane", .eye = {-0.9, 4.3, 14.5}, .target = {1.3, 2.5, -10}, .fovDegrees = 53},
                            {.name = "pergola", .eye = {-5.9, 1.6, 8.5}, .target = {0, 1.7, -5}, .fovDegrees = 55},
                            {.name = "windmill", .eye = {-38, 14, -72}, .target = {-19, 19, -112}, .fovDegrees = 54},
                            {.name = "valley", .eye = {-22, 16, 20}, .target = {2, 6, -26}, .fovDegrees = 48}};
    for (View& view : views) view.towardSun = glm::normalize(glm::dvec3(-0.88, 0.41, -0.14));
    return {std::move(scene), std::move(views)};
}

}  // namespace sunfit::scene
