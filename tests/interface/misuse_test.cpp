// Each misuse gets its status and a sentence that names the culprit, and changes nothing.
#include <glm/gtc/type_ptr.hpp>

#include "tests/interface/host.h"

namespace sunfit::test {
namespace {

/// Words that the sentence must hold, and the mistake, made in a struct that is otherwise right.
template <typename Desc>
using Mistakes = std::initializer_list<std::pair<const char*, std::function<void(Desc&)>>>;

/// As a C host could.
template <typename Enum>
void setNumber(Enum& field, uint32_t number) {
    std::memcpy(&field, &number, sizeof number);
}

#define EXPECT_REFUSED(call, status, words) EXPECT_TRUE(context.refuses([&] { return call; }, status, words))
#define EXPECT_INVALID(call, words) EXPECT_REFUSED(call, SUNFIT_INVALID_ARGUMENT, words)

class Misuse : public InterfaceTest {
protected:
    void TearDown() override { EXPECT_TRUE(shows({card})) << "after the refusals"; }

    template <typename Desc, typename Call>
    void expectInvalid(const Desc& right, Call call, Mistakes<Desc> mistakes) {
        for (const auto& mistake : mistakes) {
            Desc wrong = right;
            mistake.second(wrong);
            EXPECT_INVALID(call(wrong), mistake.first);
        }
    }

    void expectInvalidMeshes(const sunfit_mesh_desc& right, Mistakes<sunfit_mesh_desc> mistakes) {
        EXPECT_NE(casters.addMesh(right), 0U);
        const auto add = [&](const sunfit_mesh_desc& desc) {
            sunfit_mesh name = 1;
            const sunfit_status status = sunfit_mesh_add(casters.handle, &desc, &name);
            EXPECT_EQ(name, 0U);
            return status;
        };
        expectInvalid(right, add, mistakes);
    }

    const Grid square;
    const OneJoint rigged{square};
    const std::vector<float> nans = std::vector<float>(16, NAN);
    const Card card = cardOver({0, 0});
    const sunfit_mesh mesh = casters.addMesh(square.desc());
    const sunfit_instance instance = casters.add(mesh, card);
    uint64_t unmade = 0;
};

TEST_F(Misuse, ContextDescriptions) {
    using Desc = sunfit_vk_context_desc;
    const auto create = [&](const Desc& desc) {
        sunfit_context* made = context.handle;
        const sunfit_status status = sunfit_vk_context_create(&desc, &made);
        EXPECT_EQ(made, nullptr);
        return status;
    };
    expectInvalid(context.reportingHere(context.headless.contextDesc()), create,
                  {{"get_instance_proc_addr", [](Desc& d) { d.get_instance_proc_addr = nullptr; }},
                   {"physical_device", [](Desc& d) { d.physical_device = VK_NULL_HANDLE; }},
                   {"device", [](Desc& d) { d.device = VK_NULL_HANDLE; }},
                   {"allocator", [](Desc& d) { d.allocator.release = [](void*, const sunfit_vk_allocation*) {}; }},
                   {"max_dispatch_groups is 255", [](Desc& d) { d.limits.max_dispatch_groups = 255; }},
                   {"max_buffer_bytes is 100", [](Desc& d) { d.limits.max_buffer_bytes = 100; }}});
}

TEST_F(Misuse, FrameNumbers) {
    context.run([](Commands&) {});
    context.run([](Commands&) {});
    EXPECT_INVALID(sunfit_context_begin_frame(context.handle, 0, 0), "frame is 0");
    EXPECT_INVALID(sunfit_context_begin_frame(context.handle, context.frame() - 1, 0), "never falls");
    EXPECT_INVALID(sunfit_context_begin_frame(context.handle, context.frame() + 9, context.frame() + 9),
                   "completed_frame");

    Context fresh(context.headless, context.headless.contextDesc());
    const Casters theirs(fresh);
    context.run([&](Commands& commands) {
        EXPECT_TRUE(fresh.refuses([&] { return sunfit_vk_casters_update(theirs.handle, commands.handle()); },
                                  SUNFIT_INVALID_ORDER, "sunfit_context_begin_frame"));
    });
}

TEST_F(Misuse, NullPointers) {
    const sunfit_mesh_desc desc = square.desc();
    EXPECT_INVALID(sunfit_casters_create(context.handle, nullptr), "casters is null");
    EXPECT_INVALID(sunfit_view_create(context.handle, nullptr, nullptr), "view is null");
    EXPECT_INVALID(sunfit_vk_context_pass_info(context.handle, nullptr, nullptr), "info is null");
    EXPECT_INVALID(sunfit_alpha_image_add(casters.handle, nullptr, &unmade), "desc is null");
    EXPECT_INVALID(sunfit_mesh_add(casters.handle, nullptr, &unmade), "desc is null");
    EXPECT_INVALID(sunfit_mesh_add(casters.handle, &desc, nullptr), "mesh is null");
    EXPECT_INVALID(sunfit_instance_add(casters.handle, nullptr, &unmade), "desc is null");
    EXPECT_INVALID(sunfit_instance_update(casters.handle, instance, nullptr), "desc is null");
    EXPECT_INVALID(sunfit_instance_set_pose(casters.handle, instance, nullptr), "pose is null");
    EXPECT_INVALID(sunfit_instance_set_positions(casters.handle, instance, nullptr), "positions is null");
    EXPECT_INVALID(sunfit_instances_read_transforms(casters.handle, &instance, 1, nullptr, nullptr), "rows is null");
    EXPECT_INVALID(sunfit_instances_read_transforms(casters.handle, nullptr, 1, &desc.positions, nullptr),
                   "instances is null");
    EXPECT_INVALID(sunfit_vk_instance_posed_vertices(casters.handle, instance, nullptr), "vertices is null");
    EXPECT_INVALID(sunfit_vk_casters_update(casters.handle, VK_NULL_HANDLE), "commands is null");
    EXPECT_INVALID(sunfit_view_configure(view.handle, nullptr), "settings is null");
    EXPECT_INVALID(sunfit_view_get_info(view.handle, nullptr), "info is null");
    EXPECT_INVALID(sunfit_vk_view_resources(view.handle, nullptr), "resources is null");

    // With no object, there is no callback to tell.
    sunfit_context* made = nullptr;
    EXPECT_EQ(sunfit_vk_context_create(nullptr, &made), SUNFIT_INVALID_ARGUMENT);
    EXPECT_EQ(sunfit_context_begin_frame(nullptr, 1, 0), SUNFIT_INVALID_ARGUMENT);
    EXPECT_EQ(sunfit_mesh_add(nullptr, &desc, &unmade), SUNFIT_INVALID_ARGUMENT);
    EXPECT_EQ(sunfit_vk_view_draw(nullptr, VK_NULL_HANDLE, nullptr, nullptr), SUNFIT_INVALID_ARGUMENT);
    EXPECT_FALSE(sunfit_vk_useful_features(nullptr, VK_NULL_HANDLE, VK_NULL_HANDLE).depth_clamp);
    sunfit_view_destroy(nullptr);
    sunfit_casters_destroy(nullptr);
    sunfit_context_destroy(nullptr);
}

TEST_F(Misuse, Settings) {
    using Desc = sunfit_settings;
    const Mistakes<Desc> mistakes = {
        {"cascade_count is 9", [](Desc& d) { d.cascade_count = 9; }},
        {"resolution is 63", [](Desc& d) { d.resolution = 63; }},
        {"resolution is 16385", [](Desc& d) { d.resolution = 16385; }},
        {"fit is 2", [](Desc& d) { setNumber(d.fit, 2); }},
        {"filter is 8", [](Desc& d) { setNumber(d.filter, 8); }},
        {"raster is 3", [](Desc& d) { setNumber(d.raster, 3); }},
        {"max_distance is -1", [](Desc& d) { d.max_distance = -1; }},
        {"max_distance", [](Desc& d) { d.max_distance = NAN; }},
        {"view_bit is 32", [](Desc& d) { d.view_bit = 32; }},
        {"layout is 2", [](Desc& d) { setNumber(d.layout, 2); }},
        {"edge_samples is 17", [](Desc& d) { d.edge_samples = 17; }},
        {"sun_degrees is -1", [](Desc& d) { d.sun_degrees = -1; }},
        {"sun_degrees is 21", [](Desc& d) { d.sun_degrees = 21; }},
        {"sun_degrees", [](Desc& d) { d.sun_degrees = NAN; }},
        {"blur_distance is -1", [](Desc& d) { d.blur_distance = -1; }},
        {"blur_distance", [](Desc& d) { d.blur_distance = INFINITY; }},
        {"sixteen_bit_maps", [](Desc& d) { d = {.raster = SUNFIT_RASTER_COMPUTE, .sixteen_bit_maps = true}; }}};
    sunfit_view* made = nullptr;
    expectInvalid(
        Desc{}, [&](const Desc& d) { return sunfit_view_create(context.handle, &d, &made); }, mistakes);
    expectInvalid(
        Desc{}, [&](const Desc& d) { return sunfit_view_configure(view.handle, &d); }, mistakes);
    EXPECT_EQ(view.shoot({}).info.map_bytes, 3U * 256 * 256 * 4);
}

TEST_F(Misuse, AnAtlasWiderThanTheDeviceAllows) {
    const uint32_t widest = context.headless.device().capabilities().maxImageSize;
    const sunfit_settings wide{.cascade_count = 7, .resolution = widest / 7 + 1, .layout = SUNFIT_LAYOUT_ATLAS};
    EXPECT_REFUSED(sunfit_view_configure(view.handle, &wide), SUNFIT_LIMIT_EXCEEDED, "an atlas of 7 cascades");
}

TEST_F(Misuse, Geometry) {
    using Desc = sunfit_mesh_desc;
    expectInvalidMeshes(square.desc(),
                        {{"vertex_count", [](Desc& d) { d.vertex_count = 0; }},
                         {"triangle_count", [](Desc& d) { d.triangle_count = 0; }},
                         {"positions", [](Desc& d) { d.positions = {}; }},
                         {"positions has both", [](Desc& d) { d.positions.buffer = 1; }},
                         {"positions has a stride of 8", [](Desc& d) { d.positions.stride = 8; }},
                         {"positions.stride", [](Desc& d) { d.positions.stride = 14; }},
                         {"indices.offset", [](Desc& d) { d.indices.offset = 2; }},
                         {"positions.format is 7", [](Desc& d) { setNumber(d.positions.format, 7); }},
                         {"positions cannot be integers", [](Desc& d) { d.positions.format = SUNFIT_FORMAT_UINT16; }},
                         {"positions in CPU memory", [](Desc& d) { d.positions.format = SUNFIT_FORMAT_FLOAT16; }},
                         {"positions holds", [&](Desc& d) { d.positions.data = nans.data(); }},
                         {"indices must be", [](Desc& d) { d.indices.format = SUNFIT_FORMAT_FLOAT32; }},
                         {"indices holds 3", [](Desc& d) { d.vertex_count = 3; }},
                         {"without indices", [](Desc& d) { d.indices = {}; }}});
}

TEST_F(Misuse, AlphaImagesAndTests) {
    const uint8_t texel = 255;
    using Image = sunfit_alpha_image_desc;
    const Image image{&texel, 1, 1};
    expectInvalid(image, [&](const Image& d) { return sunfit_alpha_image_add(casters.handle, &d, &unmade); },
                  {{"alpha is null", [](Image& d) { d.alpha = nullptr; }},
                   {"width", [](Image& d) { d.width = 0; }},
                   {"height", [](Image& d) { d.height = 0; }}});

    using Desc = sunfit_mesh_desc;
    Desc right = square.desc();
    right.alpha = {.cutoff = 0.5F, .image = casters.addImage(image), .uvs = right.positions};
    expectInvalidMeshes(right, {{"alpha.cutoff is -1", [](Desc& d) { d.alpha.cutoff = -1; }},
                                {"alpha.cutoff", [](Desc& d) { d.alpha.cutoff = NAN; }},
                                {"no alpha image", [&](Desc& d) { d.alpha.image = mesh; }},
                                {"alpha.uvs", [](Desc& d) { d.alpha.uvs = {}; }},
                                {"alpha.uvs holds", [&](Desc& d) { d.alpha.uvs.data = nans.data(); }},
                                {"alpha.alphas holds", [&](Desc& d) { d.alpha.alphas.data = nans.data(); }},
                                {"alpha.uv_transform", [](Desc& d) { d.alpha.uv_transform[5] = INFINITY; }},
                                {"alpha.wrap_u is 3", [](Desc& d) { setNumber(d.alpha.wrap_u, 3); }},
                                {"alpha.wrap_v is 3", [](Desc& d) { setNumber(d.alpha.wrap_v, 3); }}});
}

TEST_F(Misuse, RigsAndPoses) {
    using Desc = sunfit_mesh_desc;
    const std::array<const float*, 3> targets = {&square.positions[0].x, nans.data(), nullptr};
    const std::vector<uint16_t> pastTheEnd(4, 1);
    Desc right = rigged.desc;
    right.rig.normals = targets[0];
    right.rig.morph_target_count = 1;
    right.rig.morph_position_offsets = targets.data();
    expectInvalidMeshes(right,
                        {{"joints_per_vertex", [](Desc& d) { d.rig.joints_per_vertex = 0; }},
                         {"weights", [](Desc& d) { d.rig.weights = nullptr; }},
                         {"rig.weights holds", [&](Desc& d) { d.rig.weights = nans.data(); }},
                         {"rig.joints holds 1", [&](Desc& d) { d.rig.joints = pastTheEnd.data(); }},
                         {"rig.morph_position_offsets", [](Desc& d) { d.rig.morph_position_offsets = nullptr; }},
                         {"rig.morph_position_offsets", [&](Desc& d) { d.rig.morph_position_offsets = &targets[2]; }},
                         {"morph target 1", [](Desc& d) { d.rig.morph_target_count = 2; }}});

    const glm::mat4 farAway(100);
    const float weight = 1;
    const sunfit_pose pose{glm::value_ptr(farAway), &weight};
    EXPECT_INVALID(sunfit_instance_set_pose(casters.handle, instance, &pose), "no rig");
    sunfit_vk_posed_vertices vertices{};
    EXPECT_INVALID(sunfit_vk_instance_posed_vertices(casters.handle, instance, &vertices), "no rig");

    casters.update(instance, casters.addMesh(right), card);
    EXPECT_REFUSED(sunfit_vk_instance_posed_vertices(casters.handle, instance, &vertices), SUNFIT_INVALID_ORDER,
                   "last update");
    expectInvalid(pose, [&](const sunfit_pose& d) { return sunfit_instance_set_pose(casters.handle, instance, &d); },
                  {{"joint_matrices is null", [](sunfit_pose& d) { d.joint_matrices = nullptr; }},
                   {"morph_weights is null", [](sunfit_pose& d) { d.morph_weights = nullptr; }},
                   {"joint_matrices holds", [&](sunfit_pose& d) { d.joint_matrices = nans.data(); }},
                   {"morph_weights holds", [&](sunfit_pose& d) { d.morph_weights = nans.data(); }}});
}

TEST_F(Misuse, Instances) {
    using Desc = sunfit_instance_desc;
    const Mistakes<Desc> mistakes = {{"no mesh", [](Desc& d) { d.mesh = 0; }},
                                     {"no mesh", [&](Desc& d) { d.mesh = instance; }},
                                     {"world_from_mesh", [](Desc& d) { d.world_from_mesh[13] = NAN; }},
                                     {"column-major", [](Desc& d) { d.world_from_mesh[3] = 5; }}};
    const Desc right = instanceOf(mesh, cardOver({3, 3}));
    expectInvalid(
        right, [&](const Desc& d) { return sunfit_instance_add(casters.handle, &d, &unmade); }, mistakes);
    expectInvalid(
        right, [&](const Desc& d) { return sunfit_instance_update(casters.handle, instance, &d); }, mistakes);
}

TEST_F(Misuse, PositionsAndTransforms) {
    const sunfit_stream onCpu{.data = nans.data()};
    const sunfit_stream absent{};
    EXPECT_INVALID(sunfit_instance_set_positions(casters.handle, instance, &onCpu), "host_deforms");
    sunfit_mesh_desc deformed = square.desc();
    deformed.host_deforms = true;
    casters.update(instance, casters.addMesh(deformed), card);
    EXPECT_INVALID(sunfit_instance_set_positions(casters.handle, instance, &onCpu), "positions holds");
    EXPECT_INVALID(sunfit_instance_set_positions(casters.handle, instance, &absent), "positions has neither");

    const auto zeros = context.bufferOf(std::vector<float>(24));
    const sunfit_stream rows{.buffer = nameOf(*zeros)};
    const std::array<double, 3> origin = {0, INFINITY, 0};
    const std::array<sunfit_instance, 2> oneWrong = {instance, mesh};
    EXPECT_INVALID(sunfit_instances_read_transforms(casters.handle, &instance, 1, &onCpu, nullptr), "rows must be");
    EXPECT_INVALID(sunfit_instances_read_transforms(casters.handle, &instance, 1, &rows, origin.data()), "origin");
    EXPECT_INVALID(sunfit_instances_read_transforms(casters.handle, oneWrong.data(), 2, &rows, nullptr), "no instance");
}

TEST_F(Misuse, RemovedNamesStayRefusedWhenTheirSlotsAreReused) {
    const uint8_t texel = 255;
    const sunfit_alpha_image oldImage = casters.addImage({&texel, 1, 1});
    sunfit_alpha_image_remove(casters.handle, oldImage);
    sunfit_instance_remove(casters.handle, instance);
    sunfit_mesh_remove(casters.handle, mesh);
    casters.addImage({&texel, 1, 1});
    casters.add(casters.addMesh(square.desc()), card);

    const sunfit_instance_desc desc = instanceOf(mesh, card);
    EXPECT_INVALID(sunfit_alpha_image_remove(casters.handle, oldImage), "no alpha image");
    EXPECT_INVALID(sunfit_mesh_remove(casters.handle, mesh), "no mesh");
    EXPECT_INVALID(sunfit_instance_add(casters.handle, &desc, &unmade), "no mesh");
    EXPECT_INVALID(sunfit_instance_remove(casters.handle, instance), "no instance");
}

TEST_F(Misuse, Frames) {
    struct Desc {
        sunfit_frame frame;
        sunfit_vk_surfaces surfaces;
    };
    Context other(context.headless, context.headless.contextDesc());
    const Casters foreign(other);
    const sunfit_box endless{.max = {0, 0, INFINITY}};
    const Mistakes<Desc> mistakes = {
        {"world_from_view is not finite", [](Desc& d) { d.frame.camera.world_from_view[12] = NAN; }},
        {"world_from_view's last row", [](Desc& d) { d.frame.camera.world_from_view[7] = 3; }},
        {"world_from_view has no inverse", [](Desc& d) { d.frame.camera.world_from_view[0] = 0; }},
        {"clip_from_view is not finite", [](Desc& d) { d.frame.camera.clip_from_view[0] = INFINITY; }},
        {"clip_from_view has no inverse", [](Desc& d) { d.frame.camera.clip_from_view[14] = 0; }},
        {"reversed_depth is not set", [](Desc& d) { d.frame.camera.reversed_depth = false; }},
        {"depth_precision is 3", [](Desc& d) { setNumber(d.frame.camera.depth_precision, 3); }},
        {"viewport is empty", [](Desc& d) { d.frame.camera.viewport.height = 0; }},
        {"viewport reaches past", [](Desc& d) { d.frame.camera.viewport.x = UINT32_MAX; }},
        {"toward_sun", [](Desc& d) { d.frame.toward_sun[1] = NAN; }},
        {"host_casters", [&](Desc& d) { d.frame.host_casters = &endless; }},
        {"casters belong to another context", [&](Desc& d) { d.frame.casters = foreign.handle; }},
        {"depth.view", [](Desc& d) { d.surfaces.depth.view = VK_NULL_HANDLE; }},
        {"depth.layout", [](Desc& d) { d.surfaces.depth.layout = VK_IMAGE_LAYOUT_UNDEFINED; }},
        {"normals.layout", [](Desc& d) { d.surfaces.normals.view = d.surfaces.depth.view; }},
        {"normal_encoding is 3", [](Desc& d) { setNumber(d.surfaces.normal_encoding, 3); }}};

    EXPECT_TRUE(shows({card}));
    context.run([&](Commands& commands) {
        const Desc right{Shot{&casters}.frame(), view.uploadDepth(commands, {})};
        const auto fit = [&](const Desc& d) {
            return sunfit_vk_view_fit(view.handle, commands.handle(), &d.frame, &d.surfaces);
        };
        expectInvalid(right, fit, mistakes);
        EXPECT_INVALID(sunfit_vk_view_fit(view.handle, commands.handle(), nullptr, &right.surfaces), "frame is null");
        EXPECT_INVALID(sunfit_vk_view_fit(view.handle, commands.handle(), &right.frame, nullptr), "surfaces is null");
    });
    EXPECT_EQ(view.shoot({&casters}).counters.tiles_drawn, 0U) << "a refused fit spoiled the cache";
}

TEST_F(Misuse, CallsOutOfOrder) {
    sunfit_vk_resources resources{};
    EXPECT_REFUSED(sunfit_vk_view_resources(view.handle, &resources), SUNFIT_INVALID_ORDER, "first fit");
    context.run([&](Commands& commands) {
        Shot shot{&casters};
        const sunfit_vk_surfaces surfaces = view.uploadDepth(commands, {});
        const auto update = [&] { return sunfit_vk_casters_update(casters.handle, commands.handle()); };
        const auto fit = [&] {
            const sunfit_frame frame = shot.frame();
            return sunfit_vk_view_fit(view.handle, commands.handle(), &frame, &surfaces);
        };
        const auto draw = [&] { return sunfit_vk_view_draw(view.handle, commands.handle(), nullptr, nullptr); };
        const auto resolve = [&] { return sunfit_vk_view_resolve(view.handle, commands.handle(), VK_NULL_HANDLE); };

        EXPECT_REFUSED(draw(), SUNFIT_INVALID_ORDER, "fit");
        EXPECT_REFUSED(fit(), SUNFIT_INVALID_ORDER, "last update");
        update();
        fit();
        EXPECT_REFUSED(resolve(), SUNFIT_INVALID_ORDER, "draw");
        draw();
        EXPECT_REFUSED(draw(), SUNFIT_INVALID_ORDER, "fit");

        casters.update(instance, mesh, cardOver({3, 3}));
        update();
        fit();
        casters.update(instance, mesh, card);
        update();
        EXPECT_REFUSED(draw(), SUNFIT_INVALID_ORDER, "after this view's fit");

        shot.hostBox.emplace();
        fit();
        EXPECT_INVALID(draw(), "draw_host_casters is null");
    });
}

TEST_F(Misuse, SamplesSecondEyesAndTheNearDistance) {
    expectInvalid(smallMaps(), [&](const sunfit_settings& wrong) { return sunfit_view_configure(view.handle, &wrong); },
                  {{"near_distance", [](auto& settings) { settings.near_distance = -1; }},
                   {"near_distance", [](auto& settings) { settings.near_distance = NAN; }},
                   {"near_distance", [](auto& settings) { settings.near_distance = settings.max_distance = 5; }}});
    context.run([&](Commands& commands) {
        struct Stereo {
            std::array<sunfit_vk_surfaces, 2> surfaces;
            sunfit_camera second = Eye().camera();
        };
        const sunfit_vk_surfaces surfaces = view.uploadDepth(commands, {});
        const auto fit = [&](const Stereo& stereo) {
            sunfit_frame frame = Shot().frame();
            frame.second_eye = &stereo.second;
            return sunfit_vk_view_fit(view.handle, commands.handle(), &frame, stereo.surfaces.data());
        };
        expectInvalid(Stereo{{surfaces, surfaces}}, fit,
                      {{"depth_samples is 3", [](auto& stereo) { stereo.surfaces[0].depth_samples = 3; }},
                       {"depth_samples is 32", [](auto& stereo) { stereo.surfaces[1].depth_samples = 32; }},
                       {"each depth", [](auto& stereo) { stereo.surfaces[0].depth = {}; }},
                       {"each depth", [](auto& stereo) { stereo.surfaces[1].depth = {}; }},
                       {"viewport", [](auto& stereo) { stereo.second.viewport = {}; }},
                       {"world_from_view", [](auto& stereo) { stereo.second.world_from_view[12] = NAN; }}});

        const auto resolve = [&](VkImageView mask) {
            return sunfit_vk_view_resolve_second_eye(view.handle, commands.handle(), mask);
        };
        EXPECT_REFUSED(resolve(surfaces.depth.view), SUNFIT_INVALID_ORDER, "draw");
        view.record(commands, {&casters});
        EXPECT_INVALID(resolve(VK_NULL_HANDLE), "mask is null");
        EXPECT_INVALID(resolve(surfaces.depth.view), "no second_eye");
    });
}

}  // namespace
}  // namespace sunfit::test
