// The scene and the views of it that the options name.
#pragma once

#include "apps/options.h"
#include "scene/view.h"

namespace sunfit::apps {

struct Subject {
    scene::Scene scene;
    std::vector<scene::View> views;  ///< At least one; each is valid and has a name.
    bool isBuiltIn = false;
};

/// Throws, with a line that lists the names, if there is none.
scene::View viewNamed(const std::vector<scene::View>& views, const std::string& name);

/// Throws std::runtime_error with one line that names what is wrong.
Subject loadSubject(const Options& options);

}  // namespace sunfit::apps
