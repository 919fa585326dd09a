// The cases of pass_cases.h in a browser, for web/tests/passes.test.js to read back.
#include <emscripten/bind.h>

#include "renderer/web_backend.h"
#include "tests/gpu/pass_cases.h"

namespace sunfit::test {
namespace {

using emscripten::val;

val drawCases(const std::string& api, bool zeroToOneDepth, bool software) {
    static const auto backend = renderer::createWebBackend(api, zeroToOneDepth, software);
    static std::vector<Drawn> kept;
    val results = val::array();
    for (const gpu::Format format : kPassFormats) {
        for (const PassCase& passCase : passCases()) {
            if (passCase.needsLayerOutput() && !backend->device().capabilities().layerOutput) continue;
            val expected = val::array();
            for (const Layer& layer : passCase.expected)
                expected.call<void>("push", val::array(layer.begin(), layer.end()));
            val result = val::object();
            result.set("name", (gpu::isDepth(format) ? "Depth_" : "Color_") + passCase.name);
            result.set("texture", backend->textureOf(*kept.emplace_back(draw(*backend, passCase, format)).bytes));
            result.set("expected", expected);
            results.call<void>("push", result);
        }
    }
    return results;
}

}  // namespace

EMSCRIPTEN_BINDINGS(passes) { emscripten::function("drawCases", &drawCases); }

}  // namespace sunfit::test
