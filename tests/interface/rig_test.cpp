// sunfit's own morphing and skinning.
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "tests/interface/host.h"

namespace sunfit::test {
namespace {

using Vectors = std::vector<glm::vec3>;

constexpr uint32_t kJoints = 9;
constexpr uint32_t kJointsPerVertex = 6;
constexpr std::array kMorphWeights = {0.7F, 0.0F, -0.4F};

/// Numbers between -1 and 1 that follow no pattern which a wrong index could share.
glm::vec3 scattered(size_t seed) { return glm::sin(glm::vec3(12.9F, 78.2F, 37.7F) * static_cast<float>(seed + 1)); }

Vectors scatteredVectors(size_t count, size_t seed) {
    Vectors vectors(count);
    for (size_t i = 0; i < count; ++i) vectors[i] = scattered(seed * count + i);
    return vectors;
}

testing::AssertionResult areNear(const Vectors& got, const Vectors& expected) {
    if (got.size() != expected.size()) return testing::AssertionFailure() << "there are " << got.size() << " vectors";
    for (size_t i = 0; i < got.size(); ++i) {
        const float distance = glm::distance(got[i], expected[i]);
        if (!(distance < 1e-4F)) return testing::AssertionFailure() << "vector " << i << " is off by " << distance;
    }
    return testing::AssertionSuccess();
}

class Rig : public InterfaceTest {
protected:
    struct Posed {
        Vectors positions;
        Vectors normals;
    };

    Rig() {
        for (size_t i = 0; i < count * kJointsPerVertex; ++i) {
            joints.push_back(static_cast<uint16_t>((i * 7 + i / 5) % kJoints));
            weights.push_back(static_cast<float>(i % kJointsPerVertex + 1) / 21);
        }
        for (size_t joint = 0; joint < kJoints; ++joint) {
            const glm::mat4 moved = glm::translate(glm::mat4(1), scattered(joint));
            matrices.push_back(glm::scale(glm::rotate(moved, 0.6F, scattered(joint + 20)), {1, 2, 0.5F}));
        }
    }

    sunfit_instance addRigged(bool skin, bool morphs) {
        const std::array positionTargets = {&offsets[0][0].x, &offsets[1][0].x, &offsets[2][0].x};
        const std::array<const float*, 3> normalTargets = {nullptr, &offsets[0][0].x, &normalOffsets[0].x};
        sunfit_mesh_desc desc = grid.desc();
        desc.rig = {.normals = &normals[0].x,
                    .joint_count = skin ? kJoints : 0,
                    .joints_per_vertex = kJointsPerVertex,
                    .joints = joints.data(),
                    .weights = weights.data(),
                    .morph_target_count = morphs ? 3U : 0U,
                    .morph_position_offsets = positionTargets.data(),
                    .morph_normal_offsets = normalTargets.data()};
        return casters.add(casters.addMesh(desc), cardOver({0, 0}));
    }

    Posed byArithmetic(bool skin, bool morphs) const {
        Posed posed{grid.positions, normals};
        for (size_t vertex = 0; vertex < count; ++vertex) {
            if (morphs) {
                posed.positions[vertex] +=
                    kMorphWeights[0] * offsets[0][vertex] + kMorphWeights[2] * offsets[2][vertex];
                posed.normals[vertex] += kMorphWeights[2] * normalOffsets[vertex];
            }
            glm::mat4 blend(skin ? 0 : 1);
            for (size_t i = vertex * kJointsPerVertex; skin && i < (vertex + 1) * kJointsPerVertex; ++i) {
                blend += weights[i] * matrices[joints[i]];
            }
            posed.positions[vertex] = blend * glm::vec4(posed.positions[vertex], 1);
            posed.normals[vertex] =
                glm::normalize(glm::transpose(glm::inverse(glm::mat3(blend))) * posed.normals[vertex]);
        }
        return posed;
    }

    void expectVertices(sunfit_instance instance, const Posed& expected) {
        context.run([&](Commands& commands) { sunfit_vk_casters_update(casters.handle, commands.handle()); });
        sunfit_vk_posed_vertices vertices{};
        ASSERT_EQ(sunfit_vk_instance_posed_vertices(casters.handle, instance, &vertices), SUNFIT_OK);
        EXPECT_TRUE(areNear(context.read<glm::vec3>(vertices.positions), expected.positions));
        Vectors posedNormals = context.read<glm::vec3>(vertices.normals);
        for (glm::vec3& normal : posedNormals) normal = glm::normalize(normal);
        EXPECT_TRUE(areNear(posedNormals, expected.normals));
    }

    void setPose(sunfit_instance instance) {
        const sunfit_pose pose{glm::value_ptr(matrices[0]), kMorphWeights.data()};
        sunfit_instance_set_pose(casters.handle, instance, &pose);
    }

    // More vertices than one group of threads takes.
    const Grid grid{12};
    const size_t count = grid.positions.size();
    const Vectors normals = scatteredVectors(count, 1);
    const Vectors normalOffsets = scatteredVectors(count, 2);
    const std::array<Vectors, 3> offsets = {scatteredVectors(count, 3), scatteredVectors(count, 4),
                                            scatteredVectors(count, 5)};
    std::vector<uint16_t> joints;
    std::vector<float> weights;
    std::vector<glm::mat4> matrices;
};

TEST_F(Rig, PosedVerticesAreMorphedAndThenSkinnedBySixJoints) {
    for (const auto& [skin, morphs] : {std::pair(true, false), std::pair(false, true), std::pair(true, true)}) {
        SCOPED_TRACE(testing::Message() << "skin " << skin << ", morphs " << morphs);
        const sunfit_instance instance = addRigged(skin, morphs);
        setPose(instance);
        expectVertices(instance, byArithmetic(skin, morphs));
    }
}

TEST_F(Rig, NormalsStayOnTheirSideUnderMirroringJoints) {
    for (glm::mat4& matrix : matrices) matrix = glm::scale(matrix, {-1, 1, 1});
    const sunfit_instance instance = addRigged(true, false);
    setPose(instance);
    expectVertices(instance, byArithmetic(true, false));
}

TEST_F(Rig, AnInstanceRestsUntilItIsPosedAndKeepsItsPoseWhenTheSetGrows) {
    const sunfit_instance instance = addRigged(true, true);
    expectVertices(instance, byArithmetic(false, false));
    EXPECT_TRUE(shows({cardOver({0, 0})}));
    setPose(instance);
    expectVertices(instance, byArithmetic(true, true));
    casters.addMesh(Grid(60).desc());
    expectVertices(instance, byArithmetic(true, true));
}

TEST_F(Rig, EachInstanceCastsInItsOwnPoseUntilItChangesMesh) {
    const OneJoint rigged(grid);
    const sunfit_mesh mesh = casters.addMesh(rigged.desc);
    const Card resting = cardOver({-3, 0});
    const Card body = cardOver({60, 0});
    casters.add(mesh, resting);
    const sunfit_instance instance = casters.add(mesh, body);
    EXPECT_TRUE(shows({resting}));

    const Card limb = cardOver({3, 0}, 1, 9);
    casters.pose(instance, glm::inverse(body.worldFromCard) * limb.worldFromCard);
    EXPECT_TRUE(shows({resting, limb}));

    const glm::dmat4 step = glm::translate(glm::dmat4(1), {0, 3, 0});
    casters.update(instance, mesh, {step * body.worldFromCard});
    EXPECT_TRUE(shows({resting, {step * limb.worldFromCard}}));

    casters.update(instance, casters.addMesh(rigged.desc), cardOver({2, -2}));
    EXPECT_TRUE(shows({resting, cardOver({2, -2})}));

    sunfit_vk_posed_vertices vertices{};
    sunfit_vk_instance_posed_vertices(casters.handle, instance, &vertices);
    EXPECT_NE(vertices.positions.buffer, VK_NULL_HANDLE);
    EXPECT_EQ(vertices.normals.buffer, VK_NULL_HANDLE);
}

}  // namespace
}  // namespace sunfit::test
