/* sunfit on Vulkan 1.1 or later. The host owns instance, device, queue and command buffers; sunfit only records.
 *
 * Every recording call
 * - is made outside a render pass, on a primary command buffer of a queue that does graphics and compute;
 * - waits for earlier writes by attachments, shaders and transfers, and makes its results visible to later shaders,
 *   vertex fetches and transfers, so the host adds no barrier but its own layout transitions;
 * - leaves the host's images in the layouts that they came in;
 * - disturbs the bound compute pipeline and its descriptor sets.
 * Submit the command buffers to one queue, each once, in the order in which they were recorded, or call
 * sunfit_context_discard_frame().
 */
#ifndef SUNFIT_VULKAN_H
#define SUNFIT_VULKAN_H

#include <sunfit/lights.h>
#include <sunfit/sunfit.h>
#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

/** sunfit needs no feature or extension; it uses these where the host says that they are enabled. */
typedef struct sunfit_vk_features {
    /** VkPhysicalDeviceFeatures::depthClamp. Host-drawn casters that leave their box toward the sun still cast. */
    bool depth_clamp;
    /** VK_EXT_shader_viewport_index_layer. All cascades are drawn in one render pass. */
    bool layer_output;
    /** VK_KHR_draw_indirect_count, multiDrawIndirect and drawIndirectFirstInstance. Speeds up SUNFIT_RASTER_HARDWARE.
     */
    bool indirect_count;
    /** Arithmetic subgroup operations in compute shaders; nothing to enable. The depth range takes one dispatch. */
    bool subgroup_arithmetic;
    /** Vulkan 1.3's or VK_KHR_dynamic_rendering's. Set it if the host's caster pipelines have no render pass. */
    bool dynamic_rendering;
    /** The instance's VK_EXT_debug_utils. Passes get labels, and pipelines, buffers and images names, in captures. */
    bool debug_names;
} sunfit_vk_features;

/** What is worth enabling on this device; call before creating it, and declare only what was then enabled.
 * `dynamic_rendering` and `debug_names` are the host's choice, so false.
 */
SUNFIT_API sunfit_vk_features sunfit_vk_useful_features(PFN_vkGetInstanceProcAddr get_instance_proc_addr,
                                                        VkInstance instance, VkPhysicalDevice physical_device);

typedef struct sunfit_vk_allocation {
    VkDeviceMemory memory;
    VkDeviceSize offset;
    void* mapped; /**< The allocation's first byte; needed where host-visible memory was required. */
    void* user;
} sunfit_vk_allocation;

/** Both functions or neither. Without them, each buffer and image gets a vkAllocateMemory of its own. */
typedef struct sunfit_vk_allocator {
    VkResult (*allocate)(void* user, const VkMemoryRequirements* requirements, VkMemoryPropertyFlags required,
                         VkMemoryPropertyFlags preferred, sunfit_vk_allocation* allocation);
    void (*release)(void* user, const sunfit_vk_allocation* allocation);
    void* user;
} sunfit_vk_allocator;

/** Lowers what sunfit takes from the device's limits and its own. Zero: no change. */
typedef struct sunfit_vk_limits {
    uint64_t max_buffer_bytes;    /**< At least 4096. Geometry is spread over buffers no larger. */
    uint32_t max_dispatch_groups; /**< Along one axis; at least 256. */
    uint32_t max_list_entries;    /**< Of each list of surviving clusters and triangles. */
} sunfit_vk_limits;

typedef struct sunfit_vk_context_desc {
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    sunfit_vk_features enabled;
    VkPipelineCache pipeline_cache; /**< Optional. Pipelines are created when a frame first needs them. */
    sunfit_vk_allocator allocator;
    sunfit_vk_limits limits;
    sunfit_error_callback on_error; /**< Optional. Called on the thread of the call that fails. */
    /** Optional, for the host's profiler: called, outside render passes, after each stage has been recorded. */
    void (*on_stage_end)(void* user, VkCommandBuffer commands, const char* stage);
    void* user;
} sunfit_vk_context_desc;

SUNFIT_API sunfit_status sunfit_vk_context_create(const sunfit_vk_context_desc* desc, sunfit_context** context);

/** The buffer needs VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, and a size that is a multiple of four. */
SUNFIT_API sunfit_buffer sunfit_vk_buffer(VkBuffer buffer);

/** Records uploads, copies from the host's buffers and posing for all that changed since the last update. Call it after
 *  the frame's edits and before any view's fit. With no change it records nothing. */
SUNFIT_API sunfit_status sunfit_vk_casters_update(sunfit_casters* casters, VkCommandBuffer commands);

/** Vertex or storage buffer ranges of three floats a vertex, in the mesh's vertex order and before its matrix. */
typedef struct sunfit_vk_posed_vertices {
    VkDescriptorBufferInfo positions;
    VkDescriptorBufferInfo normals; /**< Null without the rig's normals. Not normalised. */
} sunfit_vk_posed_vertices;

/** Lets the host draw the very surface that casts. Ask after each update: edits may move it. */
SUNFIT_API sunfit_status sunfit_vk_instance_posed_vertices(sunfit_casters* casters, sunfit_instance instance,
                                                           sunfit_vk_posed_vertices* vertices);

/** A 2D view, in a layout that compute shaders can sample. */
typedef struct sunfit_vk_image {
    VkImageView view;
    VkImageLayout layout;
} sunfit_vk_image;

typedef struct sunfit_vk_surfaces {
    /** The depth aspect, or a colour image with depth in its first channel. Null, as for baking: the fit is to the
     * frame's `cover_boxes` alone, of the camera only the position counts, and there is no mask. */
    sunfit_vk_image depth;
    /** Optional: the triangles' own normals, toward the camera; never shading normals. Without them planes are rebuilt
     *  from depth, which is less exact on detail under three pixels wide. */
    sunfit_vk_image normals;
    sunfit_normal_encoding normal_encoding;
    /** Of `depth`: 1, 2, 4, 8 or 16; zero is 1. Every sample is covered, and the mask is for the first. `normals` has
     * one. */
    uint32_t depth_samples;
} sunfit_vk_surfaces;

/** Analyses the depth buffer and fits the cascades. Afterwards shaders can read the fit and ask it what to draw. With a
 * `second_eye`, `surfaces` points to two, one for each. */
SUNFIT_API sunfit_status sunfit_vk_view_fit(sunfit_view* view, VkCommandBuffer commands, const sunfit_frame* frame,
                                            const sunfit_vk_surfaces* surfaces);

/** What the host's caster pipelines are built with; of the settings, which may be null, only `sixteen_bit_maps` changes
 * it. They draw both faces, with no depth bias, no colour attachment, one sample, and dynamic viewport and scissor. */
typedef struct sunfit_vk_pass_info {
    VkRenderPass render_pass; /**< Null with dynamic rendering. */
    VkFormat depth_format;
    VkCompareOp depth_compare;
    bool depth_clamp;
    bool layered; /**< Compile the vertex shader with SUNFIT_LAYERED defined. */
} sunfit_vk_pass_info;

SUNFIT_API sunfit_status sunfit_vk_context_pass_info(sunfit_context* context, const sunfit_settings* settings,
                                                     sunfit_vk_pass_info* info);

/** Called inside each of sunfit's render passes, with viewport and scissor set: draw into each of these cascades. */
typedef void (*sunfit_vk_draw_callback)(void* user, VkCommandBuffer commands, uint32_t first_cascade,
                                        uint32_t cascade_count);

/** Culls and draws the casters, after the fit. `draw_host_casters` is needed if the frame has `host_casters`, and is
 *  otherwise not called. Also disturbs the graphics pipeline, its descriptor sets, vertex buffers, viewport and
 * scissor. */
SUNFIT_API sunfit_status sunfit_vk_view_draw(sunfit_view* view, VkCommandBuffer commands,
                                             sunfit_vk_draw_callback draw_host_casters, void* user);

/** Optional, after the draw, with the fit's surfaces still in their layouts: writes each pixel's visibility, at the
 * same coordinates as in the depth image. `mask` is a VK_FORMAT_R8_UNORM storage view in VK_IMAGE_LAYOUT_GENERAL, or
 * null for the view's own. */
SUNFIT_API sunfit_status sunfit_vk_view_resolve(sunfit_view* view, VkCommandBuffer commands, VkImageView mask);

/** The same for the frame's `second_eye`, into an image of the host's. */
SUNFIT_API sunfit_status sunfit_vk_view_resolve_second_eye(sunfit_view* view, VkCommandBuffer commands,
                                                           VkImageView mask);

/** What the host's shaders bind; <sunfit/bindings.glsl> declares the first six in this order. */
typedef struct sunfit_vk_resources {
    VkDescriptorBufferInfo fit;      /**< Uniform buffer. */
    VkDescriptorImageInfo depth_map; /**< Sampled image: what the hardware rasteriser drew. */
    VkDescriptorImageInfo word_map;  /**< Sampled image: what the compute rasteriser drew. */
    VkDescriptorImageInfo sampler;   /**< Sampler. */
    VkDescriptorBufferInfo tiles;    /**< Storage buffer, for hosts that cull their own casters. */
    VkDescriptorImageInfo soft_map;  /**< Sampled image, for the soft filters. */
    VkDescriptorImageInfo mask;      /**< The view's own, with a sampler; null before a resolve has used it. */
    VkDescriptorBufferInfo counters; /**< Transfer source; holds a sunfit_counters. */
    uint64_t version;                /**< Changes when any of the above does, in a fit or a resolve. */
} sunfit_vk_resources;

/** Valid from the view's first fit. A fit may change them, so keep them out of sets that are bound before it. */
SUNFIT_API sunfit_status sunfit_vk_view_resources(const sunfit_view* view, sunfit_vk_resources* resources);

/** Sizes the tiles of the frame's lights, and culls and draws the casters into them, after the casters' update. It
 * needs no depth buffer. Also disturbs the graphics pipeline, its descriptor sets, vertex buffers, viewport and
 * scissor. */
SUNFIT_API sunfit_status sunfit_vk_lights_draw(sunfit_lights* lights, VkCommandBuffer commands,
                                               const sunfit_lights_frame* frame);

/** <sunfit/lights.glsl> declares the first four in this order. */
typedef struct sunfit_vk_lights_resources {
    VkDescriptorBufferInfo lights;   /**< Storage buffer. */
    VkDescriptorImageInfo atlas;     /**< Sampled image. */
    VkDescriptorImageInfo words;     /**< Sampled image: one texel, in the place of the filter's word map. */
    VkDescriptorImageInfo sampler;   /**< Sampler. */
    VkDescriptorBufferInfo counters; /**< Transfer source; holds a sunfit_lights_counters. */
    uint64_t version;                /**< Changes when any of the above does: in a draw with a new atlas size. */
} sunfit_vk_lights_resources;

/** Valid from the first draw. */
SUNFIT_API sunfit_status sunfit_vk_lights_get_resources(const sunfit_lights* lights,
                                                        sunfit_vk_lights_resources* resources);

#ifdef __cplusplus
}
#endif

#endif
