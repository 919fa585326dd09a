#include "renderer/library.h"

#include <utility>

namespace sunfit::renderer {
namespace {

// sunfit reports on the thread of the call that fails, just before that call returns.
thread_local std::string lastMessage;

}  // namespace

Handle<sunfit_context> createContext(Backend& backend, bool layerOutput) {
    const auto onError = [](void*, sunfit_status, const char* message) { lastMessage = message; };
    sunfit_context* context = nullptr;
    require(backend.createContext(onError, layerOutput, context));
    return {context, sunfit_context_destroy};
}

void require(sunfit_status status) {
    if (status == SUNFIT_OK) return;
    throw std::runtime_error(lastMessage.empty() ? sunfit_status_name(status) : std::exchange(lastMessage, {}));
}

}  // namespace sunfit::renderer
