// Many small frames of random settings, sizes and edits, some in flight together and some discarded.
// SUNFIT_SOAK_FRAMES sets how many, and SUNFIT_SOAK_SEED which.
#include <list>
#include <random>

#include "tests/interface/canvas.h"
#include "tests/interface/cpu_memory.h"
#include "tests/interface/host_memory.h"

namespace sunfit::test {
namespace {

uint32_t fromEnvironment(const char* name, uint32_t otherwise) {
    const char* text = std::getenv(name);
    return text != nullptr ? static_cast<uint32_t>(std::stoul(text)) : otherwise;
}

class Soak : public HostMemory {
protected:
    struct Memory {
        uint64_t gpuBytes = 0;
        int64_t cpuBytes = 0;
    };

    void play(uint32_t frames) {
        for (const uint32_t end = played + frames; played < end && !HasFailure();) {
            SCOPED_TRACE(testing::Message() << "from frame " << played);
            context->run([&](Commands& commands) {
                // Frames that share a command buffer are all in flight until it is submitted.
                for (int frame = 0; frame < 3; ++frame, ++played) {
                    change();
                    if (oneIn(8)) {
                        recordAndDiscard(*context, [&](Commands& lost) { record(lost, false); });
                        ++discarded;
                    } else {
                        context->beginFrame();
                        record(commands, true);
                    }
                }
            });
            for (const auto& [picture, cards] : checkpoints_) EXPECT_TRUE(showsShadowsOf(hardened(picture()), cards));
            checked += checkpoints_.size();
            checkpoints_.clear();
            canvases_.clear();
        }
    }

    /// With plain settings, and the pool's idle maps gone.
    Memory memoryAtRest() {
        settings_ = smallMaps();
        size_ = kFullSize;
        for (int frame = 0; frame < 125; ++frame) {
            context->run([&](Commands& commands) {
                if (frame == 0) record(commands, false);
            });
        }
        return {allocator.liveBytes, cpu::liveBytes()};
    }

    void SetUp() override {
        casters_.emplace(*context);
        view_.emplace(*context, settings_);
        casters_->add(casters_->addMesh(Grid().desc()), groundCard());
        editCaster(slots_[0]);
    }

    void TearDown() override {
        view_.reset();
        casters_.reset();
        HostMemory::TearDown();
    }

    uint32_t played = 0;
    uint32_t discarded = 0;
    size_t checked = 0;

private:
    static constexpr glm::uvec2 kFullSize{kWidth, kHeight};

    struct Slot {
        glm::dvec2 home;
        Card card;
        sunfit_mesh mesh = 0;
        sunfit_instance instance = 0;
    };

    // The standard's distributions differ between libraries, and a seed has to mean one thing.
    bool oneIn(uint32_t count) { return random_() % count == 0; }
    double within(double reach) { return reach * (static_cast<double>(random_() % 2001) / 1000 - 1); }
    template <typename Value>
    Value oneOf(std::initializer_list<Value> values) {
        return values.begin()[random_() % values.size()];
    }

    /// From few enough values that a software driver compiles few pipelines.
    sunfit_settings randomSettings() {
        sunfit_settings settings =
            smallMaps(oneOf({SUNFIT_RASTER_AUTO, SUNFIT_RASTER_HARDWARE, SUNFIT_RASTER_COMPUTE}));
        settings.cascade_count = oneOf({2, 3});
        settings.resolution = oneOf({256, 320});
        settings.fit = oneOf({SUNFIT_FIT_TIGHT, SUNFIT_FIT_SPHERE});
        settings.filter = static_cast<sunfit_filter>(random_() % SUNFIT_FILTER_PCSS + 1);
        settings.layout = oneOf({SUNFIT_LAYOUT_ARRAY, SUNFIT_LAYOUT_ATLAS});
        settings.sixteen_bit_maps = settings.raster == SUNFIT_RASTER_HARDWARE && oneIn(3);
        settings.disable_caching = oneIn(6);
        settings.disable_culling = oneIn(6);
        settings.near_distance = oneOf({0.0F, 1.0F});
        return settings;
    }

    void editCaster(Slot& slot) {
        slot.card = cardOver(slot.home + glm::dvec2{within(0.4), within(0.4)}, 1, 2 + within(0.5));
        if (slot.instance != 0 && oneIn(2)) {
            casters_->update(slot.instance, slot.mesh, slot.card);
            return;
        }
        if (slot.instance != 0) {
            sunfit_instance_remove(casters_->handle, std::exchange(slot.instance, 0));
            sunfit_mesh_remove(casters_->handle, slot.mesh);
            // A checkpoint needs a shadow.
            if (&slot != slots_.data() && oneIn(2)) return;
        }
        slot.mesh = casters_->addMesh(Grid(oneOf({1, 5, 20})).desc());
        slot.instance = casters_->add(slot.mesh, slot.card);
    }

    void change() {
        if (oneIn(8)) settings_ = randomSettings();
        if (oneIn(6)) size_ = oneOf<glm::uvec2>({kFullSize, kFullSize, {64, 48}, {37, 29}, {1, 1}});
        if (oneIn(6)) frozenCascades_ = oneOf({0, 0, 0, 1, 2, 7});
        if (oneIn(6)) cover_ = oneOf({0, 0, 1, 2});
        if (oneIn(2)) eye_.target = {within(1), within(1)};
        const cpu::Watch watch;
        while (oneIn(2)) editCaster(slots_[random_() % slots_.size()]);
    }

    void record(Commands& commands, bool mayCheck) {
        std::vector<float> depths;
        for (uint32_t row = 0; row < size_.y; ++row)
            depths.insert(depths.end(), size_.x,
                          groundDepthAt((static_cast<float>(row) + 0.5F) * kHeight / static_cast<float>(size_.y)));
        const Canvas& canvas = canvases_.emplace_back(*context, size_);
        const sunfit_vk_surfaces surfaces = canvas.upload(commands, depths);
        VkImageView mask = canvas.freshMask(commands);

        const sunfit_box glass{{-2, -1, 0}, {1, 2, 3}};
        sunfit_frame frame = Shot{&*casters_, eye_}.frame();
        frame.camera.viewport = {0, 0, size_.x, size_.y};
        frame.frozen_cascades = frozenCascades_;
        frame.cover_boxes = &glass;
        frame.cover_box_count = cover_ == 1 ? 1 : 0;
        if (cover_ == 2) std::ranges::copy(std::array{8.0, 12.0}, frame.cover_distances);
        {
            const cpu::Watch watch;
            sunfit_view_configure(view_->handle, &settings_);
            recordMaps(commands, *view_, frame, &surfaces);
            sunfit_vk_view_resolve(view_->handle, commands.handle(), mask);
        }

        // Frozen cascades keep old shadows on purpose.
        if (!mayCheck || size_ != kFullSize || frozenCascades_ != 0) return;
        std::vector<Card> cards;
        for (const Slot& slot : slots_) {
            if (slot.instance != 0) cards.push_back(slot.card);
        }
        checkpoints_.emplace_back(canvas.read(commands, eye_), cards);
    }

    std::mt19937 random_{fromEnvironment("SUNFIT_SOAK_SEED", 1)};
    sunfit_settings settings_ = smallMaps();
    glm::uvec2 size_ = kFullSize;
    uint32_t frozenCascades_ = 0;
    int cover_ = 0;
    Eye eye_;
    std::array<Slot, 4> slots_ = {{{{-2, -1.5}}, {{2, -1.5}}, {{-2, 2.5}}, {{2, 2.5}}}};
    std::optional<Casters> casters_;
    std::optional<View> view_;
    std::list<Canvas> canvases_;
    std::vector<std::pair<View::Pending, std::vector<Card>>> checkpoints_;
};

TEST_F(Soak, MasksStayRightAndMemoryFlat) {
    const uint32_t frames = fromEnvironment("SUNFIT_SOAK_FRAMES", 300);
    // By then the lists and the pages have been as large as they get.
    const uint32_t warmUp = std::min(frames / 2, 1000U);
    play(warmUp);
    const Memory early = memoryAtRest();
    play(frames - warmUp);
    const Memory late = memoryAtRest();

    std::cout << played << " frames, " << discarded << " discarded, " << checked << " checked; GPU bytes "
              << early.gpuBytes << " then " << late.gpuBytes << "; CPU bytes " << early.cpuBytes << " then "
              << late.cpuBytes << '\n';
    EXPECT_GT(discarded, frames / 20);
    EXPECT_GT(checked, frames / 20);
    EXPECT_LE(late.gpuBytes, early.gpuBytes + early.gpuBytes / 10);
    // The cache of pipelines may still grow.
    EXPECT_LE(late.cpuBytes, early.cpuBytes + early.cpuBytes / 2);
}

}  // namespace
}  // namespace sunfit::test
