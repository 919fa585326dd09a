// Parts of a building's outside. Each is made in its wall's space: X along the wall, Y up, and +Z out of it.
#pragma once

#include "scene/builtin/model.h"

namespace sunfit::scene {

struct Rectangle {
    glm::vec2 min;
    glm::vec2 max;
};

/// One window's share of a wall.
struct Bay {
    int side = 0;  ///< 0 is the front, which faces +Z; then the right, the back and the left.
    int floor = 0;
    int column = 0;
    int columns = 1;
    Rectangle area;

    /// Centred, and `sillMeters` above the floor.
    Rectangle opening(float sillMeters, const glm::vec2& size) const;
};

struct Storeys {
    glm::vec2 footprintMeters;  ///< Along X and Z, centred on the origin.
    int floors = 1;
    float floorMeters = 3;
    float bayMeters = 3;

    float heightMeters() const { return static_cast<float>(floors) * floorMeters; }
};

/// Four walls with no top; `buildBay` must cover the bay's area.
Model walls(const Storeys& storeys, const std::function<void(Model& wall, const Bay&)>& buildBay);

/// The bay's wall, with `opening` sunk into it and closed by `infill`.
void addRecess(Model& wall, const Bay& bay, const Rectangle& opening, const Paint& paint, const Paint& infill);

/// A frame with crossed bars inside a recess.
void addWindowFrame(Model& wall, const Rectangle& opening, const Paint& paint);

/// A strip that stands out along the opening's bottom when `thickness` is negative, else along its top.
void addLedge(Model& wall, const Rectangle& opening, const Paint& paint, float thickness);

/// A slab under `opening` with a railing around it.
void addBalcony(Model& wall, const Rectangle& opening, const Paint& slab, const Paint& railing, float barSpacingMeters);

/// Striped cloth with a scalloped edge, sloping out from above `opening`.
void addAwning(Model& wall, const Rectangle& opening, const glm::vec3& color, float reachMeters);

}  // namespace sunfit::scene
