// A scene's solid instances, merged into a few meshes in the world's space.
#pragma once

#include "scene/pose.h"

namespace sunfit::bench {

struct Group {
    scene::Mesh mesh;  ///< Positions and indices alone.
    bool doubleSided = false;
};

/// Filament 1.9 takes descriptor sets for each renderable in each pass from one pool of fixed size, which a few hundred
/// renderables exhaust. Each group is of neighbours, so that culling still works.
std::vector<Group> groupsOf(const scene::Scene& scene, const scene::Pose& pose);

}  // namespace sunfit::bench
