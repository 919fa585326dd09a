// Each allocation of a frame's calls fails in turn. The objects stay usable, or can be destroyed, and nothing leaks.
#include "tests/interface/canvas.h"
#include "tests/interface/cpu_memory.h"
#include "tests/interface/host_memory.h"

namespace sunfit::test {
namespace {

enum class Failing { Gpu, Cpu };
enum class Response { TryAgain, GiveUp };
using Call = std::function<sunfit_status()>;

/// From making a caster set and a view, through one frame, to destroying them.
class Life {
public:
    Life(Context& context, const sunfit_settings& settings) : context_(context), settings_(settings) {}
    Life(const Life&) = delete;
    Life& operator=(const Life&) = delete;
    ~Life() {
        sunfit_view_destroy(view_);
        sunfit_casters_destroy(casters_);
    }

    struct Step {
        Call call;
        size_t stepsBack = 0;  ///< How far before this step the host starts again if it fails.
    };

    std::vector<Step> steps(VkCommandBuffer commands, const sunfit_vk_surfaces& surfaces, VkImageView mask) {
        return {{[this] { return sunfit_casters_create(context_.handle, &casters_); }},
                {[this] { return sunfit_view_create(context_.handle, &settings_, &view_); }},
                {[this] { return sunfit_alpha_image_add(casters_, &kImage, &mesh_.alpha.image); }},
                {[this] { return sunfit_mesh_add(casters_, &mesh_, &placed_.mesh); }},
                {[this] { return sunfit_instance_add(casters_, &placed_, &instance_); }},
                {[this] { return sunfit_instance_set_pose(casters_, instance_, &pose_); }},
                {[this, commands] { return sunfit_vk_casters_update(casters_, commands); }},
                {[this, commands, surfaces] {
                    frame_.casters = casters_;
                    return sunfit_vk_view_fit(view_, commands, &frame_, &surfaces);
                }},
                {[this, commands] { return sunfit_vk_view_draw(view_, commands, nullptr, nullptr); }, 1},
                {[this, commands] { return sunfit_vk_view_resolve(view_, commands, VK_NULL_HANDLE); }},
                {[this, commands, mask] { return sunfit_vk_view_resolve(view_, commands, mask); }}};
    }

    const Card card = cardOver({0, 0});

private:
    static constexpr uint8_t kOpaque = 255;
    static constexpr sunfit_alpha_image_desc kImage{&kOpaque, 1, 1};

    sunfit_mesh_desc cutOutMesh() const {
        sunfit_mesh_desc desc = rigged_.desc;
        desc.alpha = {.cutoff = 0.5F, .uvs = {.data = grid_.positions.data()}};
        return desc;
    }

    Context& context_;
    sunfit_settings settings_;
    Grid grid_{2};
    OneJoint rigged_{grid_};
    sunfit_mesh_desc mesh_ = cutOutMesh();
    sunfit_instance_desc placed_ = instanceOf(0, card);
    glm::mat4 joint_{1};
    sunfit_pose pose_{&joint_[0].x};
    sunfit_frame frame_ = Shot().frame();
    sunfit_casters* casters_ = nullptr;
    sunfit_view* view_ = nullptr;
    sunfit_instance instance_ = 0;
};

class AllocationFailure : public HostMemory {
protected:
    /// Returns whether `call` met the failure and reported it.
    bool fails(const Call& call) {
        const bool armed = countdown >= 0;
        sunfit_status status = SUNFIT_OK;
        const auto watched = [&] {
            const cpu::Watch watch(failing == Failing::Cpu ? &countdown : nullptr);
            if (failing == Failing::Gpu) allocator.allocationsBeforeFailure = countdown;
            status = call();
            if (failing == Failing::Gpu) countdown = std::exchange(allocator.allocationsBeforeFailure, -1);
            return status;
        };
        const testing::AssertionResult refused =
            context->refuses(watched, SUNFIT_OUT_OF_MEMORY, failing == Failing::Gpu ? "allocator" : "memory");
        EXPECT_EQ(static_cast<bool>(refused), armed && countdown < 0) << refused.message();
        EXPECT_TRUE(refused || status == SUNFIT_OK) << refused.message();
        return refused;
    }

    void live(const sunfit_settings& settings, Response response) {
        Life life(*context, settings);
        View::Pending picture;
        context->run([&](Commands& commands) {
            const auto steps =
                life.steps(commands.handle(), canvas.upload(commands, depths), canvas.freshMask(commands));
            for (size_t step = 0; step < steps.size();) {
                const bool failed = fails(steps[step].call);
                if (failed && response == Response::GiveUp) return;
                step = failed ? step - steps[step].stepsBack : step + 1;
            }
            picture = canvas.read(commands, {});
        });
        if (!picture) return;
        EXPECT_TRUE(showsShadowsOf(hardened(picture()), {life.card}));
    }

    /// Returns how many allocations there were.
    int64_t failEachInTurn(const sunfit_settings& settings) {
        for (int64_t successes = 0;; ++successes) {
            for (const Response response : {Response::GiveUp, Response::TryAgain}) {
                SCOPED_TRACE(testing::Message()
                             << "filter " << settings.filter << ", after " << successes << " allocations");
                // Idle maps leave the pool, so that each life allocates its own.
                for (int frame = 0; frame < 125; ++frame) context->beginFrame();
                countdown = successes;
                live(settings, response);
                if (countdown >= 0 || HasFailure()) return successes;
            }
        }
    }

    void failEachOfEveryKindOfFilter(int64_t fewest) {
        for (const sunfit_filter filter :
             {SUNFIT_FILTER_PCF3, SUNFIT_FILTER_EXACT, SUNFIT_FILTER_VSM32, SUNFIT_FILTER_PCSS}) {
            const sunfit_raster raster = filter == SUNFIT_FILTER_PCF3 ? SUNFIT_RASTER_AUTO : SUNFIT_RASTER_HARDWARE;
            EXPECT_GE(failEachInTurn({.cascade_count = 1,
                                      .resolution = 192,
                                      .filter = filter,
                                      .raster = raster,
                                      .compute_max_texels = 16}),
                      fewest);
        }
    }

    void TearDown() override {
        HostMemory::TearDown();
        EXPECT_EQ(cpu::liveBytes(), cpuBytesBefore);
    }

    const int64_t cpuBytesBefore = cpu::liveBytes();
    const Canvas canvas{*context};
    const std::vector<float> depths = Eye().depths();
    Failing failing = Failing::Cpu;
    int64_t countdown = -1;
};

TEST_F(AllocationFailure, OnTheGpu) {
    failing = Failing::Gpu;
    failEachOfEveryKindOfFilter(15);
}

TEST_F(AllocationFailure, OnTheCpu) {
    // The test's allocator would itself be failed.
    context.emplace(headless, headless.contextDesc());
    failEachOfEveryKindOfFilter(80);
}

TEST_F(AllocationFailure, WhileAContextIsMade) {
    const sunfit_vk_context_desc desc = context->reportingHere(headless.contextDesc());
    sunfit_context* made = nullptr;
    int64_t successes = 0;
    for (countdown = 0; fails([&] { return sunfit_vk_context_create(&desc, &made); }); countdown = ++successes)
        EXPECT_EQ(made, nullptr);
    EXPECT_GE(successes, 3);
    sunfit_context_destroy(made);
}

}  // namespace
}  // namespace sunfit::test
