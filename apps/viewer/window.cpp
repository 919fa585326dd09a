#include "apps/viewer/window.h"

#include <imgui.h>

#include "apps/program.h"
#include "scene/input.h"

namespace sunfit::viewer {
namespace {

constexpr int kLeastSidePixels = 16;

/// The keys that text fields need.
constexpr std::pair<ImGuiKey, int> kEditingKeys[] = {{ImGuiKey_Tab, GLFW_KEY_TAB},
                                                     {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
                                                     {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
                                                     {ImGuiKey_Home, GLFW_KEY_HOME},
                                                     {ImGuiKey_End, GLFW_KEY_END},
                                                     {ImGuiKey_Delete, GLFW_KEY_DELETE},
                                                     {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
                                                     {ImGuiKey_Enter, GLFW_KEY_ENTER},
                                                     {ImGuiKey_KeyPadEnter, GLFW_KEY_KP_ENTER},
                                                     {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
                                                     {ImGuiKey_A, GLFW_KEY_A},
                                                     {ImGuiKey_C, GLFW_KEY_C},
                                                     {ImGuiKey_V, GLFW_KEY_V},
                                                     {ImGuiKey_X, GLFW_KEY_X},
                                                     {ImGuiKey_Z, GLFW_KEY_Z}};

void setKey(int key, bool down) {
    ImGuiIO& io = ImGui::GetIO();
    io.KeysDown[key] = down;
    io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL] || io.KeysDown[GLFW_KEY_RIGHT_CONTROL];
    io.KeyShift = io.KeysDown[GLFW_KEY_LEFT_SHIFT] || io.KeysDown[GLFW_KEY_RIGHT_SHIFT];
}

ImVec2 pixelOf(GLFWwindow* handle, const glm::dvec2& cursor) {
    glm::ivec2 points;
    glm::ivec2 pixels;
    glfwGetWindowSize(handle, &points.x, &points.y);
    glfwGetFramebufferSize(handle, &pixels.x, &pixels.y);
    const glm::vec2 pixel = cursor * glm::dvec2(pixels) / glm::dvec2(glm::max(points, 1));
    return {pixel.x, pixel.y};
}

}  // namespace

Window::Window(uint32_t width, uint32_t height) {
    if (glfwInit() == GLFW_FALSE) throw std::runtime_error(apps::kNoDisplay);
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    handle_ = glfwCreateWindow(static_cast<int>(width), static_cast<int>(height), "sunfit", nullptr, nullptr);
    if (handle_ == nullptr) {
        glfwTerminate();
        scene::fail("the display refuses a window of {}x{}", width, height);
    }
    glfwSetWindowSizeLimits(handle_, kLeastSidePixels, kLeastSidePixels, GLFW_DONT_CARE, GLFW_DONT_CARE);
    configureImGui();
    listen();
}

Window::~Window() {
    ImGui::DestroyContext();
    glfwTerminate();
}

void Window::configureImGui() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    for (const auto& [meaning, key] : kEditingKeys) io.KeyMap[meaning] = key;
    io.GetClipboardTextFn = [](void*) { return glfwGetClipboardString(nullptr); };
    io.SetClipboardTextFn = [](void*, const char* text) { glfwSetClipboardString(nullptr, text); };

    // The built-in font is sharp only at whole multiples of its size.
    float scale = 1;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    scale = std::max(std::round(scale), 1.0F);
    ImFontConfig font;
    font.SizePixels = 13 * scale;
    font.OversampleH = 1;
    font.PixelSnapH = true;
    io.Fonts->AddFontDefault(&font);
    ImGuiStyle& style = ImGui::GetStyle();
    style.FrameRounding = style.GrabRounding = 3;
    style.FramePadding.y = 2;
    style.ItemSpacing.y = 3;
    style.WindowBorderSize = 0;
    style.Colors[ImGuiCol_WindowBg].w = 0.88F;
    style.ScaleAllSizes(scale);
}

void Window::enqueue(GLFWwindow* handle, Event event) {
    static_cast<Window*>(glfwGetWindowUserPointer(handle))->events_.push_back(std::move(event));
}

void Window::listen() {
    glfwSetWindowUserPointer(handle_, this);
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        enqueue(handle, {false, [=] { ImGui::GetIO().MousePos = pixelOf(handle, {x, y}); }});
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double, double steps) {
        enqueue(handle, {false, [=] { ImGui::GetIO().MouseWheel += static_cast<float>(steps); }});
    });
    glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned character) {
        enqueue(handle, {false, [=] { ImGui::GetIO().AddInputCharacter(character); }});
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int) {
        if (button >= ImGuiMouseButton_COUNT) return;
        enqueue(handle, {true, [=] { ImGui::GetIO().MouseDown[button] = action == GLFW_PRESS; }});
    });
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int, int action, int) {
        if (key == GLFW_KEY_UNKNOWN) return;
        enqueue(handle, {action != GLFW_REPEAT, [=] { setKey(key, action != GLFW_RELEASE); }});
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        if (count == 0) return;
        auto* window = static_cast<Window*>(glfwGetWindowUserPointer(handle));
        enqueue(handle, {true, [window, path = std::string(paths[0])] { window->droppedFile_ = path; }});
    });
    // These need nothing but a frame.
    glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* handle) { enqueue(handle, {false, [] {}}); });
    glfwSetFramebufferSizeCallback(handle_, [](GLFWwindow* handle, int, int) { enqueue(handle, {false, [] {}}); });
}

renderer::HeadlessOptions Window::deviceOptions() const {
    uint32_t count = 0;
    const char** extensions = glfwGetRequiredInstanceExtensions(&count);
    if (extensions == nullptr) scene::fail("no Vulkan driver can draw on this display; try: sunfit render");
    return {.surfaceExtensions = {extensions, extensions + count},
            .canPresent = glfwGetPhysicalDevicePresentationSupport};
}

glm::uvec2 Window::sizePixels() const {
    glm::ivec2 size(0);
    if (glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_FALSE) glfwGetFramebufferSize(handle_, &size.x, &size.y);
    return size;
}

double Window::collectEvents(double seconds) {
    const double startSeconds = glfwGetTime();
    if (seconds > 0) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
    return glfwGetTime() - startSeconds;
}

void Window::beginFrame() {
    for (bool first = true; !events_.empty() && (first || !events_.front().needsOwnFrame); first = false) {
        const Event event = std::move(events_.front());
        events_.pop_front();
        event.apply();
        if (event.needsOwnFrame) break;
    }
    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 size = sizePixels();
    io.DisplaySize = {size.x, size.y};
    const double nowSeconds = glfwGetTime();
    io.DeltaTime = std::max(static_cast<float>(nowSeconds - std::exchange(frameStartSeconds_, nowSeconds)), 1e-6F);
    ImGui::NewFrame();
}

}  // namespace sunfit::viewer
