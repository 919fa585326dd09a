#include "renderer/web_backend.h"

namespace sunfit::renderer {

std::unique_ptr<WebBackend> createWebBackend(const std::string& api, [[maybe_unused]] bool zeroToOneDepth,
                                             [[maybe_unused]] bool software) {
#ifdef SUNFIT_WITH_webgl2
    if (api == "webgl2") return createWebGl2Backend(zeroToOneDepth, software);
#endif
#ifdef SUNFIT_WITH_webgpu
    if (api == "webgpu") return createWebGpuBackend(software);
#endif
    throw std::runtime_error("this page was built without " + api);
}

}  // namespace sunfit::renderer
