#include "apps/web/stage.h"

#include "page_shaders.h"
#include "scene/input.h"
#include "scene/png.h"

namespace sunfit::web {
namespace {

apps::Options parse(const std::vector<std::string>& given) {
    constexpr const char* kNoOutput = "(none)";
    std::vector<const char*> arguments = {"sunfit", "render", "scene", "-o", kNoOutput};
    for (const std::string& argument : given) arguments.push_back(argument.c_str());
    const auto options = apps::parseCommandLine(static_cast<int>(arguments.size()), arguments.data());
    if (!options) scene::fail("--help and --version give no picture; their text is on the console");

    const auto refuse = [](bool asked, const char* option, const char* reason) {
        if (asked) scene::fail("{} is not available on a page: {}", option, reason);
    };
    refuse(options->output != kNoOutput, "--output", "the picture is returned");
    refuse(options->statisticsFile.has_value(), "--stats", "nothing is timed or read back");
    refuse(!options->deviceName.empty(), "--device", "the browser chooses it");
    refuse(options->validate, "--validate", "the browser always validates");
    return *options;
}

}  // namespace

Stage::Stage(std::unique_ptr<renderer::WebBackend> backend)
    : backend_(std::move(backend)), context_(renderer::createContext(*backend_)) {}

void Stage::configure(const std::vector<std::string>& options) {
    apps::Options parsed = parse(options);
    if (const std::string refusal = refusalOf(parsed.settings); !refusal.empty()) scene::fail("{}", refusal);
    options_ = std::move(parsed);
}

std::string Stage::refusalOf(const renderer::Settings& settings) const {
    sunfit_view* view = nullptr;
    try {
        renderer::require(sunfit_view_create(context_.get(), &settings.shadows, &view));
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    sunfit_view_destroy(view);
    return {};
}

void Stage::open(const std::string& scene, const std::string& viewsFile) {
    apps::Options options = options_;
    options.scene = scene;
    if (options.viewsFile) options.viewsFile = viewsFile;
    auto next = std::make_unique<Opened>();
    next->subject = apps::loadSubject(options);
    next->renderer = std::make_unique<renderer::Renderer>(*backend_, next->subject.scene, context_);
    opened_ = std::move(next);
}

void Stage::close() {
    opened_.reset();
    // Each device frees what it has retired as its next frame begins.
    backend_->runFrame([&](gpu::Commands&) {
        renderer::require(sunfit_context_begin_frame(context_.get(), backend_->frame(), backend_->frame() - 1));
    });
}

Stage::Opened& Stage::opened() const {
    if (!opened_) scene::fail("no scene is open");
    return *opened_;
}

uintptr_t Stage::draw(const scene::View& view, glm::uvec2 size, uint32_t sample) {
    renderer::Settings& settings = options_.settings;
    settings.width = size.x;
    settings.height = size.y;
    opened().renderer->renderSample(view, settings, sample, opened().targets);
    return backend_->textureOf(settings.show == renderer::Show::Mask ? maskAsPicture() : *opened().targets.picture);
}

const gpu::Image& Stage::maskAsPicture() {
    renderer::Targets& targets = opened().targets;
    gpu::ImageDesc desc = targets.mask->desc();
    desc.format = gpu::Format::Rgba8Unorm;
    if (!targets.picture || targets.picture->desc() != desc) targets.picture = backend_->device().createImage(desc);
    backend_->runFrame([&](gpu::Commands& commands) {
        commands.dispatch({&kGreyCompute}, {gpu::texture(*targets.mask), gpu::storageImage(*targets.picture)},
                          renderer::groupsOver(*targets.picture));
    });
    return *targets.picture;
}

std::vector<uint8_t> Stage::encodePng(std::span<const uint8_t> texels) const {
    const renderer::Settings& settings = options_.settings;
    const uint32_t channels = renderer::channelsOf(settings.show);
    const gpu::Rect whole{0, 0, settings.width, settings.height};
    return scene::encodePng(whole.width, whole.height, channels,
                            renderer::pixelsWithin(texels, whole.width, 4, whole, channels));
}

}  // namespace sunfit::web
