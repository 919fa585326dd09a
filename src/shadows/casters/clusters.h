// Groups a mesh's triangles into clusters: runs of the index list that are culled as one.
#pragma once

#include <vector>

#include "src/shadows/layouts.h"

namespace sunfit::shadows {

/// Runs in the order in which the triangles stand. Boxes are left to the GPU.
std::vector<glsl::Cluster> clustersInOrder(uint32_t triangleCount);

/// Reorders the triangles so that each run is compact. With `weld`, vertices are also merged by position, and put in
/// the order of their first use.
std::vector<glsl::Cluster> compactClusters(std::vector<float>& positions, std::vector<uint32_t>& indices, bool weld);

}  // namespace sunfit::shadows
