// The JSON files that the program writes; docs/command-line.md lists their keys.
#pragma once

#include <span>

#include "bench/results.h"

namespace sunfit::apps {

/// Each frame comes with its view's name.
std::string statisticsJson(const std::string& device,
                           std::span<const std::pair<std::string, renderer::Statistics>> frames);

std::string compareJson(const std::string& device, std::span<const bench::Row> rows);

std::string benchJson(const std::string& device, std::span<const bench::Row> rows);

}  // namespace sunfit::apps
