// Managed meshes and instances: where their numbers come from, and their lives.
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/packing.hpp>
#include <set>
#include <thread>

#include "tests/interface/host.h"

namespace sunfit::test {
namespace {

using Meshes = InterfaceTest;

/// `values` as elements of `components` each, laid out by the stream's offset, stride and format. The gaps hold bytes
/// that would make a NaN or an index out of range.
std::vector<uint8_t> encode(std::span<const float> values, uint32_t components, const sunfit_stream& layout) {
    const size_t bytes = layout.format <= SUNFIT_FORMAT_UINT32 ? 4 : 2;
    const size_t stride = layout.stride != 0 ? layout.stride : components * bytes;
    std::vector<uint8_t> encoded(layout.offset + values.size() / components * stride, 0xFF);
    for (size_t i = 0; i < values.size(); ++i) {
        auto bits = std::bit_cast<uint32_t>(values[i]);
        if (layout.format == SUNFIT_FORMAT_UINT32 || layout.format == SUNFIT_FORMAT_UINT16) {
            bits = static_cast<uint32_t>(values[i]);
        }
        if (layout.format == SUNFIT_FORMAT_FLOAT16) bits = glm::packHalf1x16(values[i]);
        if (layout.format == SUNFIT_FORMAT_SNORM16) bits = glm::packSnorm1x16(values[i]);
        if (layout.format == SUNFIT_FORMAT_UNORM16) bits = glm::packUnorm1x16(values[i]);
        std::memcpy(&encoded[layout.offset + i / components * stride + i % components * bytes], &bits, bytes);
    }
    return encoded;
}

std::span<const float> floatsOf(const std::vector<glm::vec3>& vectors) { return {&vectors[0].x, 3 * vectors.size()}; }

Card lowerLeftHalf(const Card& card) {
    return cutOut(card, [](glm::dvec2 point) { return point.x + point.y <= 0; });
}

sunfit_mesh addLowerLeftHalf(Casters& casters) {
    const Grid square;
    sunfit_mesh_desc desc = square.desc();
    desc.triangle_count = 1;
    return casters.addMesh(desc);
}

struct Source {
    const char* name;
    bool positionsInBuffer;
    sunfit_stream positions;
    bool indicesInBuffer;
    /// Without it, the vertices are repeated in the triangles' order.
    std::optional<sunfit_stream> indices;
};

sunfit_stream laidOut(sunfit_format format, uint64_t offset = 0, uint32_t stride = 0) {
    return {.offset = offset, .stride = stride, .format = format};
}

class Sources : public testing::WithParamInterface<Source>, public InterfaceTest {
protected:
    sunfit_stream store(std::span<const float> values, uint32_t components, sunfit_stream stream, bool inBuffer) {
        const std::vector<uint8_t>& bytes = arrays.emplace_back(encode(values, components, stream));
        if (inBuffer) stream.buffer = nameOf(*buffers.emplace_back(context.bufferOf(bytes)));
        if (!inBuffer) stream.data = bytes.data();
        return stream;
    }

    std::vector<std::vector<uint8_t>> arrays;
    std::vector<std::unique_ptr<gpu::Buffer>> buffers;
};

TEST_P(Sources, TheMeshCastsItsShape) {
    const Source& source = GetParam();
    // Several clusters, and a count of vertices that fills no whole word of 16-bit components.
    Grid grid(12);
    if (!source.indices) {
        const std::vector<glm::vec3> shared = std::exchange(grid.positions, {});
        for (const uint32_t index : grid.indices) grid.positions.push_back(shared[index]);
    }
    const Card card = cardOver({1, 0}, 3);
    Card placement = card;
    if (source.positions.format == SUNFIT_FORMAT_UNORM16) {
        for (glm::vec3& position : grid.positions) position = position * 0.5F + 0.5F;
        placement.worldFromCard = glm::scale(glm::translate(card.worldFromCard, glm::dvec3(-1)), glm::dvec3(2));
    }

    sunfit_mesh_desc desc = grid.desc();
    desc.positions = store(floatsOf(grid.positions), 3, source.positions, source.positionsInBuffer);
    const std::vector<float> indices(grid.indices.begin(), grid.indices.end());
    desc.indices = source.indices ? store(indices, 1, *source.indices, source.indicesInBuffer) : sunfit_stream{};
    casters.add(casters.addMesh(desc), placement);
    // CPU arrays are copied during the call, and buffers by the update.
    arrays.clear();
    EXPECT_TRUE(shows({card}));
    for (const auto& buffer : buffers) std::memset(buffer->mapped(), 0, buffer->bytes());
    EXPECT_TRUE(showsShadowsOf(View(context, smallMaps()).shoot({&casters}), {card}));
}

INSTANTIATE_TEST_SUITE_P(Layouts, Sources,
                         testing::Values(Source{"CpuPacked", false, {}, false, laidOut(SUNFIT_FORMAT_UINT32)},
                                         Source{"CpuStrided", false, laidOut(SUNFIT_FORMAT_FLOAT32, 20, 32), false,
                                                laidOut(SUNFIT_FORMAT_UINT32, 4, 8)},
                                         Source{"CpuShortIndices", false, {}, false, laidOut(SUNFIT_FORMAT_UINT16, 6)},
                                         Source{"CpuNoIndices", false, {}, false, {}},
                                         Source{"BufferPacked", true, {}, true, laidOut(SUNFIT_FORMAT_UINT32)},
                                         Source{"BufferStrided", true, laidOut(SUNFIT_FORMAT_FLOAT32, 1028, 20), true,
                                                laidOut(SUNFIT_FORMAT_UINT32, 12, 8)},
                                         Source{"BufferFloat16", true, laidOut(SUNFIT_FORMAT_FLOAT16), true,
                                                laidOut(SUNFIT_FORMAT_UINT16)},
                                         Source{"BufferSnorm16", true, laidOut(SUNFIT_FORMAT_SNORM16, 2, 10), true,
                                                laidOut(SUNFIT_FORMAT_UINT16, 258, 6)},
                                         Source{"BufferUnorm16", true, laidOut(SUNFIT_FORMAT_UNORM16, 6, 8), false,
                                                laidOut(SUNFIT_FORMAT_UINT32)},
                                         Source{"BufferIndicesOnly", false, {}, true, laidOut(SUNFIT_FORMAT_UINT16, 2)},
                                         Source{"BufferNoIndices", true, {}, false, {}}),
                         [](const auto& instance) { return instance.param.name; });

/// Three rows of each card's matrix, with translations counted from `origin`.
std::vector<float> rowsOf(const std::vector<Card>& cards, glm::dvec3 origin = {}) {
    std::vector<float> rows;
    for (const Card& card : cards) {
        const glm::mat4 matrix = glm::translate(glm::dmat4(1), -origin) * card.worldFromCard;
        for (int i = 0; i < 12; ++i) rows.push_back(matrix[i % 4][i / 4]);
    }
    return rows;
}

TEST_F(Meshes, TransformsAreReadFromABufferCountedFromAFarOrigin) {
    const glm::dvec3 origin{6e6 + 0.25, -4e6, 1};
    const glm::dvec2 there(origin);
    const sunfit_mesh mesh = addLowerLeftHalf(casters);
    const sunfit_instance early = casters.add(mesh, {});
    const std::array instances = {casters.add(mesh, {}), early};

    for (const sunfit_format format : {SUNFIT_FORMAT_FLOAT32, SUNFIT_FORMAT_FLOAT16}) {
        const double shift = format == SUNFIT_FORMAT_FLOAT32 ? 0 : 1.5;
        const std::vector<Card> cards = {cardOver(there + glm::dvec2(-3, shift), 2),
                                         cardOver(there + glm::dvec2(3, -shift), 1.5, 5)};
        sunfit_stream rows = laidOut(format, 16, 64);
        const auto buffer = context.bufferOf(encode(rowsOf(cards, origin), 12, rows));
        rows.buffer = nameOf(*buffer);
        sunfit_instances_read_transforms(casters.handle, instances.data(), 2, &rows, &origin.x);
        EXPECT_TRUE(
            showsShadowsOf(view.shoot({&casters, {there}}), {lowerLeftHalf(cards[0]), lowerLeftHalf(cards[1])}));
    }
}

TEST_F(Meshes, TheLastTransformGivenBeforeAnUpdateWins) {
    const sunfit_mesh mesh = casters.addMesh(Grid().desc());
    const std::array instances = {casters.add(mesh, {}), casters.add(mesh, {}), casters.add(mesh, {})};
    const auto buffer = context.bufferOf(rowsOf({cardOver({-4, 0}), cardOver({0, 0}), cardOver({4, 0})}));
    const sunfit_stream rows{.buffer = nameOf(*buffer)};
    sunfit_instances_read_transforms(casters.handle, instances.data(), 3, &rows, nullptr);
    casters.update(instances[1], mesh, cardOver({0, 4}));
    // The newcomer takes the slot, but not the transform that was waiting for it.
    sunfit_instance_remove(casters.handle, instances[2]);
    casters.add(mesh, cardOver({3, -3}, 1));
    EXPECT_TRUE(shows({cardOver({-4, 0}), cardOver({0, 4}), cardOver({3, -3}, 1)}));
}

TEST_F(Meshes, AMatrixInABufferThatIsNotFiniteHidesOnlyItsInstance) {
    const sunfit_mesh mesh = casters.addMesh(Grid().desc());
    const std::array instances = {casters.add(mesh, cardOver({3, 0})), casters.add(mesh, {})};
    std::vector<float> values = rowsOf({cardOver({3, 0}), cardOver({-3, 0})});
    values[3] = NAN;
    const auto buffer = context.bufferOf(values);
    const sunfit_stream rows{.buffer = nameOf(*buffer)};
    sunfit_instances_read_transforms(casters.handle, instances.data(), 2, &rows, nullptr);
    EXPECT_TRUE(shows({cardOver({-3, 0})}));
}

TEST_F(Meshes, EachInstanceOfAHostDeformedMeshHasItsOwnPositions) {
    const Grid grid(12);
    sunfit_mesh_desc desc = grid.desc();
    desc.host_deforms = true;
    const sunfit_mesh mesh = casters.addMesh(desc);
    const Card atRest = cardOver({0, -3}, 1);
    casters.add(mesh, atRest);
    // Both start out of sight, so stale bounds would cull them.
    const Card away = cardOver({100, 0});
    const sunfit_instance fromCpu = casters.add(mesh, away);
    const sunfit_instance fromBuffer = casters.add(mesh, away);
    EXPECT_TRUE(shows({atRest}));

    const auto positionsOn = [&](const Card& card) {
        std::vector<glm::vec3> positions = grid.positions;
        const glm::mat4 bend = glm::inverse(away.worldFromCard) * card.worldFromCard;
        for (glm::vec3& position : positions) position = bend * glm::vec4(position, 1);
        return positions;
    };
    for (const double y : {0.0, 3.0}) {
        const Card left = cardOver({-3, y}, 1, 7);
        const Card right = cardOver({3, y}, 2);
        const std::vector<glm::vec3> array = positionsOn(left);
        const sunfit_stream onCpu{.data = array.data()};
        sunfit_instance_set_positions(casters.handle, fromCpu, &onCpu);
        sunfit_stream inBuffer = laidOut(SUNFIT_FORMAT_FLOAT32, 8, 16);
        const auto buffer = context.bufferOf(encode(floatsOf(positionsOn(right)), 3, inBuffer));
        inBuffer.buffer = nameOf(*buffer);
        sunfit_instance_set_positions(casters.handle, fromBuffer, &inBuffer);
        EXPECT_TRUE(shows({atRest, left, right}));
    }
}

TEST_F(Meshes, AnInstanceSwitchesItsLevelOfDetail) {
    const sunfit_mesh fine = casters.addMesh(Grid(20).desc());
    const sunfit_mesh coarse = addLowerLeftHalf(casters);
    const Card card = cardOver({0, 0}, 3);
    const sunfit_instance instance = casters.add(coarse, card);
    EXPECT_TRUE(shows({lowerLeftHalf(card)}));
    casters.update(instance, fine, card);
    EXPECT_TRUE(shows({card}));
    casters.update(instance, coarse, card);
    EXPECT_TRUE(shows({lowerLeftHalf(card)}));
}

TEST_F(Meshes, TwoViewsOfOneSetEachHideTheirOwnInstances) {
    sunfit_settings settings = smallMaps();
    settings.view_bit = 31;
    View other(context, settings);
    const sunfit_mesh mesh = casters.addMesh(Grid().desc());
    const std::vector<Card> cards = {cardOver({-4, 0}), cardOver({0, 0}), cardOver({4, 0})};
    const sunfit_instance first = casters.add(mesh, cards[0], 1U);
    casters.add(mesh, cards[1], 1U << 31);
    casters.add(mesh, cards[2], 1U << 7);
    const auto expectBoth = [&](const std::vector<Card>& inView, const std::vector<Card>& inOther) {
        std::array<View::Pending, 2> pictures;
        context.run([&](Commands& commands) {
            pictures = {view.record(commands, {&casters}), other.record(commands, {&casters, {{1, 1}}})};
        });
        EXPECT_TRUE(showsShadowsOf(pictures[0](), inView));
        EXPECT_TRUE(showsShadowsOf(pictures[1](), inOther));
    };
    expectBoth({cards[1], cards[2]}, {cards[0], cards[2]});
    casters.update(first, mesh, cards[0], 1U << 31);
    expectBoth(cards, {cards[2]});
}

TEST_F(Meshes, ARemovedMeshLastsAsLongAsItsInstances) {
    const sunfit_mesh mesh = addLowerLeftHalf(casters);
    const Card left = cardOver({-3, 0}, 2);
    const Card right = cardOver({3, 0}, 2);
    const sunfit_instance instance = casters.add(mesh, left);
    sunfit_mesh_remove(casters.handle, mesh);
    EXPECT_TRUE(shows({lowerLeftHalf(left)}));

    // This mesh would take the other's memory, were it free.
    casters.add(casters.addMesh(Grid().desc()), right);
    EXPECT_TRUE(showsShadowsOf(View(context, smallMaps()).shoot({&casters}), {lowerLeftHalf(left), right}));
    sunfit_instance_remove(casters.handle, instance);
    EXPECT_TRUE(shows({right}));
}

TEST_F(Meshes, SlotsAndMemoryAreReusedWithinAFrameUnderNewNames) {
    sunfit_mesh mesh = 0;
    sunfit_instance instance = 0;
    std::set<uint64_t> names;
    for (int round = 0; round < 6; ++round) {
        if (round > 0) sunfit_mesh_remove(casters.handle, mesh);
        if (round > 0) sunfit_instance_remove(casters.handle, instance);
        const bool half = round % 2 == 0;
        const Card card = cardOver({round - 3, 0}, 2);
        mesh = half ? addLowerLeftHalf(casters) : casters.addMesh(Grid().desc());
        instance = casters.add(mesh, card);
        EXPECT_TRUE(names.insert(mesh).second && names.insert(instance).second);
        // The third round's mesh and instance are gone before any update sees them.
        if (round == 2) continue;
        EXPECT_TRUE(shows({half ? lowerLeftHalf(card) : card})) << "round " << round;
    }
    sunfit_instance_remove(casters.handle, instance);
    EXPECT_TRUE(shows({}));
}

TEST_F(Meshes, OtherThreadsAddMeshesAndImagesWhileFramesAreRecorded) {
    constexpr uint32_t kThreads = 4;
    std::array<std::array<sunfit_mesh, 3>, kThreads> meshes{};
    const auto prepare = [&](uint32_t thread) {
        const uint8_t opaque = 255;
        for (sunfit_mesh& mesh : meshes[thread]) {
            const Grid grid(20 + thread);
            sunfit_mesh_desc desc = grid.desc();
            desc.alpha = {.cutoff = 0.5F,
                          .image = casters.addImage({&opaque, 1, 1}),
                          .uvs = {.data = grid.positions.data(), .stride = sizeof(glm::vec3)}};
            mesh = casters.addMesh(desc);
        }
    };
    {
        std::array<std::jthread, kThreads> threads;
        for (uint32_t thread = 0; thread < kThreads; ++thread) threads[thread] = std::jthread(prepare, thread);
        for (int frame = 0; frame < 3; ++frame) EXPECT_TRUE(shows({}));
    }
    std::vector<Card> cards;
    for (uint32_t thread = 0; thread < kThreads; ++thread) {
        for (uint32_t row = 0; row < 3; ++row) {
            casters.add(meshes[thread][row], cards.emplace_back(cardOver({2.5 * thread - 4, 2.5 * row - 2}, 0.8)));
        }
    }
    EXPECT_TRUE(shows(cards));
}

}  // namespace
}  // namespace sunfit::test
