// sunfit's C interface, with ownership and exceptions.
#pragma once

#include "renderer/backend.h"

namespace sunfit::renderer {

template <typename Object>
using Handle = std::unique_ptr<Object, void (*)(Object*)>;

Handle<sunfit_context> createContext(Backend& backend, bool layerOutput = true);

/// Throws std::runtime_error with sunfit's message, unless the call, on a context from above, succeeded.
void require(sunfit_status status);

}  // namespace sunfit::renderer
