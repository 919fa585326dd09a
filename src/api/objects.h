// What the C interface's handles point to, and the boundary that no exception crosses.
#pragma once

#include "src/shadows/casters/caster_set.h"
#include "src/shadows/lights/lights.h"
#include "src/shadows/view.h"

// NOLINTBEGIN(readability-identifier-naming): the C interface's names.
struct sunfit_context {
    std::unique_ptr<sunfit::gpu::Device> device;
    std::unique_ptr<sunfit::shadows::ImagePool> pool;
    sunfit_error_callback onError = nullptr;
    void* user = nullptr;
    uint32_t maxListEntries = 0;
    uint64_t frame = 0;
    uint64_t casterSetsMade = 0;
};

struct sunfit_casters {
    explicit sunfit_casters(sunfit_context& owner) : context(&owner), set(*owner.device, ++owner.casterSetsMade) {}

    sunfit_context* context;
    sunfit::shadows::CasterSet set;
};

struct sunfit_view {
    sunfit_view(sunfit_context& owner, const sunfit_settings& settings)
        : context(&owner), view(*owner.device, *owner.pool, settings, owner.maxListEntries) {}

    sunfit_context* context;
    sunfit::shadows::View view;
    /// The host's depth and normals for each eye, as the last fit was given them.
    std::array<sunfit::shadows::ImagePointer, 4> surfaces;
};

struct sunfit_lights {
    sunfit_lights(sunfit_context& owner, const sunfit_lights_settings& settings)
        : context(&owner), lights(*owner.device, settings, owner.maxListEntries) {}

    sunfit_context* context;
    sunfit::shadows::Lights lights;
};
// NOLINTEND(readability-identifier-naming)

namespace sunfit::api {

/// Call while an exception is being handled: tells the host, and returns the status for it.
sunfit_status reportException(sunfit_error_callback onError, void* user) noexcept;

inline const sunfit_context& contextOf(const sunfit_context& context) { return context; }
template <typename Object>
const sunfit_context& contextOf(const Object& object) {
    return *object.context;
}

/// Runs `call`. With a null object there is no callback to tell.
template <typename Object, typename Call>
sunfit_status guarded(Object* object, Call call) noexcept {
    if (object == nullptr) return SUNFIT_INVALID_ARGUMENT;
    try {
        call();
        return SUNFIT_OK;
    } catch (...) {
        return reportException(contextOf(*object).onError, contextOf(*object).user);
    }
}

/// Zeroes an output, so that the host finds nothing stale in it after a failure.
template <typename Output>
Output& output(Output* pointer, const char* name) {
    return shadows::required(pointer, name) = Output{};
}

/// Gives a new context its device, and hands it to the host.
template <typename MakeDevice>
sunfit_status createContext(sunfit_context unmade, sunfit_context** context, MakeDevice makeDevice) {
    return guarded(&unmade, [&] {
        sunfit_context*& made = output(context, "context");
        unmade.device = makeDevice();
        unmade.pool = std::make_unique<shadows::ImagePool>(*unmade.device);
        made = new sunfit_context(std::move(unmade));
    });
}

void requireFrame(const sunfit_context& context);

/// One eye's images, as the per-API header gave them.
struct HostSurfaces {
    shadows::ImagePointer depth;
    shadows::ImagePointer normals;
    const sunfit_normal_encoding& normalEncoding;
    uint32_t depthSamples = 0;
};

/// `borrow` is called with each eye's number.
void fit(sunfit_view& view, gpu::Commands& commands, const sunfit_frame* frame,
         const std::function<HostSurfaces(size_t eye)>& borrow);
void resolve(sunfit_view& view, gpu::Commands& commands, uint32_t eye, const shadows::ImagePointer& mask);
void drawLights(sunfit_lights& lights, gpu::Commands& commands, const sunfit_lights_frame* frame);

}  // namespace sunfit::api
