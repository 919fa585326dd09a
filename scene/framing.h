// What to show when the user names no camera and no sun.
#pragma once

#include "scene/pose.h"
#include "scene/view.h"

namespace sunfit::scene {

/// The scene's camera, else one that frames all of it from +Z and above in a picture of `aspect` (width over height).
/// The scene's sun, else one high on the left. A camera or sun whose node is scaled to nothing counts as absent.
View defaultView(const Scene& scene, const Pose& pose, double aspect);

}  // namespace sunfit::scene
