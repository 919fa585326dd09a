// What a graphics debugger would be told, heard by standing between sunfit and the loader.
#include <gmock/gmock.h>

#include "tests/interface/host.h"

namespace sunfit::test {
namespace {

using testing::Contains;
using testing::IsEmpty;
using testing::IsSupersetOf;

struct Debugger {
    VkInstance instance = VK_NULL_HANDLE;
    std::map<uint64_t, std::string> names;
    std::vector<std::string> openLabels;
    /// Each as "outer/inner".
    std::vector<std::string> labels;
} debugger;

#define LOADERS(name) reinterpret_cast<PFN_##name>(vkGetInstanceProcAddr(debugger.instance, #name))

VKAPI_ATTR VkResult VKAPI_CALL setName(VkDevice device, const VkDebugUtilsObjectNameInfoEXT* info) {
    debugger.names[info->objectHandle] = info->pObjectName;
    return LOADERS(vkSetDebugUtilsObjectNameEXT)(device, info);
}

VKAPI_ATTR void VKAPI_CALL beginLabel(VkCommandBuffer commands, const VkDebugUtilsLabelEXT* label) {
    const std::string outer = debugger.openLabels.empty() ? "" : debugger.openLabels.back() + "/";
    debugger.labels.push_back(debugger.openLabels.emplace_back(outer + label->pLabelName));
    LOADERS(vkCmdBeginDebugUtilsLabelEXT)(commands, label);
}

VKAPI_ATTR void VKAPI_CALL endLabel(VkCommandBuffer commands) {
    ASSERT_FALSE(debugger.openLabels.empty());
    debugger.openLabels.pop_back();
    LOADERS(vkCmdEndDebugUtilsLabelEXT)(commands);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL withDebugger(VkInstance instance, const char* name) {
    const std::string_view wanted = name;
    if (wanted == "vkSetDebugUtilsObjectNameEXT") return reinterpret_cast<PFN_vkVoidFunction>(setName);
    if (wanted == "vkCmdBeginDebugUtilsLabelEXT") return reinterpret_cast<PFN_vkVoidFunction>(beginLabel);
    if (wanted == "vkCmdEndDebugUtilsLabelEXT") return reinterpret_cast<PFN_vkVoidFunction>(endLabel);
    return vkGetInstanceProcAddr(instance, name);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL withoutExtension(VkInstance instance, const char* name) {
    return std::strstr(name, "DebugUtils") != nullptr ? nullptr : vkGetInstanceProcAddr(instance, name);
}

class DebugNames : public testing::Test {
protected:
    DebugNames() { debugger = {.instance = headless.contextDesc().instance}; }

    sunfit_vk_context_desc desc(bool debugNames, PFN_vkGetInstanceProcAddr loader = withDebugger) const {
        sunfit_vk_context_desc result = headless.contextDesc();
        result.get_instance_proc_addr = loader;
        result.enabled.debug_names = debugNames;
        return result;
    }

    template <typename Handle>
    static std::string nameOf(Handle handle) {
        return debugger.names[std::bit_cast<uint64_t>(handle)];
    }

    static void failAFit(Context& context) {
        const View view(context, smallMaps());
        context.run([&](Commands& commands) {
            const auto fit = [&] { return sunfit_vk_view_fit(view.handle, commands.handle(), nullptr, nullptr); };
            EXPECT_TRUE(context.refuses(fit, SUNFIT_INVALID_ARGUMENT, "frame"));
        });
    }

    renderer::Headless& headless = sharedContext().headless;
};

TEST_F(DebugNames, LabelEachPassWithinItsCallAndNameResources) {
    Context context(headless, desc(true));
    Casters casters(context);
    casters.add(casters.addMesh(Grid().desc()), cardOver({0, 0}));
    View view(context, smallMaps());
    view.shoot({&casters});

    EXPECT_THAT(debugger.labels, IsSupersetOf({"sunfit casters update", "sunfit view fit/sunfit fit",
                                               "sunfit view draw/sunfit render pass", "sunfit view resolve"}));
    EXPECT_THAT(debugger.openLabels, IsEmpty());
    EXPECT_EQ(nameOf(view.resources().fit.buffer), "sunfit fit");
    EXPECT_EQ(nameOf(view.resources().depth_map.imageView), "sunfit depth map");
    EXPECT_THAT(debugger.names, Contains(testing::Pair(testing::_, "sunfit cullClusters")));
}

TEST_F(DebugNames, ACallThatFailsClosesItsLabel) {
    Context context(headless, desc(true));
    failAFit(context);
    EXPECT_THAT(debugger.labels, Contains("sunfit view fit"));
    EXPECT_THAT(debugger.openLabels, IsEmpty());
}

TEST_F(DebugNames, AreOffUnlessAskedFor) {
    Context context(headless, desc(false));
    failAFit(context);
    EXPECT_THAT(debugger.labels, IsEmpty());
    EXPECT_THAT(debugger.names, IsEmpty());
}

TEST_F(DebugNames, NeedTheExtension) {
    const sunfit_vk_context_desc lacking = sharedContext().reportingHere(desc(true, withoutExtension));
    sunfit_context* context = nullptr;
    EXPECT_TRUE(sharedContext().refuses([&] { return sunfit_vk_context_create(&lacking, &context); },
                                        SUNFIT_DEVICE_ERROR, "VK_EXT_debug_utils"));
}

}  // namespace
}  // namespace sunfit::test
