// The bake command.
#pragma once

#include "apps/session.h"

namespace sunfit::apps {

void bakeMesh(Session& session);

}  // namespace sunfit::apps
