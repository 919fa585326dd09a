// All that the user has chosen. The controls and the panel change it, and the rest of the viewer only reads it.
#pragma once

#include "bench/baseline.h"

namespace sunfit::viewer {

/// What decides the scene's picture; any change to it starts the picture again.
struct Shot {
    scene::View view;
    renderer::Settings settings;
    /// The camera that the cascades stay fitted to. Sun and time are still those of `view`.
    std::optional<scene::View> frozenCamera;
    bool withClassic = false;
    bench::Tuning classicTuning;
    bool withMaps = false;
    bool withTiles = false;

    /// The baseline has no fit to freeze.
    bool wipes() const { return withClassic && !frozenCamera; }
    glm::vec2 sizePixels() const { return {settings.width, settings.height}; }

    /// Thawing returns to the camera that was frozen.
    void toggleFrozen() {
        if (frozenCamera) view = seenFrom(*frozenCamera);
        frozenCamera = frozenCamera ? std::nullopt : std::optional(view);
    }

    scene::View seenFrom(scene::View camera) const {
        camera.towardSun = view.towardSun;
        camera.seconds = view.seconds;
        return camera;
    }
};

/// A scene to load.
struct Opening {
    std::string scene;
    bool addGround = false;
};

/// Things to do once.
struct Requests {
    bool screenshot = false;
    bool copyCommand = false;
    bool quit = false;
    std::optional<Opening> opening;
};

struct State {
    Shot shot;
    /// How much of the width, from the left, is sunfit's.
    float wipeShare = 0.5F;
    std::optional<size_t> enlargedMapCell;
    bool showPanel = true;
    /// How much of the window's left the panel takes; zero while it is hidden.
    float panelPixels = 0;
    bool playing = false;
    bool keepDrawing = false;
    Requests requests;
};

}  // namespace sunfit::viewer
