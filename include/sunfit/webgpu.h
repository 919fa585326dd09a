/* sunfit on WebGPU, built with Emscripten. It needs no optional feature and no raised limit. The host owns device and
 * encoders; sunfit records, and writes its constants through the device's queue.
 *
 * Every recording call is made outside a pass. Submit a frame's encoders in the order in which they were recorded,
 * before the next frame begins, or call sunfit_context_discard_frame(). What differs from <sunfit/vulkan.h>, whose
 * comments otherwise hold, is said here; docs/web.md lists what is refused.
 */
#ifndef SUNFIT_WEBGPU_H
#define SUNFIT_WEBGPU_H

#include <sunfit/lights.h>
#include <sunfit/sunfit.h>
#include <webgpu/webgpu.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sunfit_wgpu_context_desc {
    WGPUDevice device;
    bool software;                  /**< The adapter is a CPU, for which sunfit arranges some work differently. */
    sunfit_error_callback on_error; /**< Optional. */
    void* user;
} sunfit_wgpu_context_desc;

SUNFIT_API sunfit_status sunfit_wgpu_context_create(const sunfit_wgpu_context_desc* desc, sunfit_context** context);

/** The buffer needs WGPUBufferUsage_Storage. */
SUNFIT_API sunfit_buffer sunfit_wgpu_buffer(WGPUBuffer buffer);

SUNFIT_API sunfit_status sunfit_wgpu_casters_update(sunfit_casters* casters, WGPUCommandEncoder encoder);

typedef struct sunfit_wgpu_range {
    WGPUBuffer buffer;
    uint64_t offset;
    uint64_t bytes;
} sunfit_wgpu_range;

typedef struct sunfit_wgpu_posed_vertices {
    sunfit_wgpu_range positions;
    sunfit_wgpu_range normals;
} sunfit_wgpu_posed_vertices;

SUNFIT_API sunfit_status sunfit_wgpu_instance_posed_vertices(sunfit_casters* casters, sunfit_instance instance,
                                                             sunfit_wgpu_posed_vertices* vertices);

/** 2D views of textures with WGPUTextureUsage_TextureBinding. WebGPU's first row is at clip Y = +1, so a camera
 *  usually has `flipped_y`. */
typedef struct sunfit_wgpu_surfaces {
    WGPUTextureView depth;
    WGPUTextureView normals;
    sunfit_normal_encoding normal_encoding;
    uint32_t depth_samples;
} sunfit_wgpu_surfaces;

SUNFIT_API sunfit_status sunfit_wgpu_view_fit(sunfit_view* view, WGPUCommandEncoder encoder, const sunfit_frame* frame,
                                              const sunfit_wgpu_surfaces* surfaces);

/** Called for each cascade, with the viewport set. The host's pipelines draw both faces into depth32float, or
 *  depth16unorm with `sixteen_bit_maps`, comparing with "greater". */
typedef void (*sunfit_wgpu_draw_callback)(void* user, WGPURenderPassEncoder pass, uint32_t cascade);

SUNFIT_API sunfit_status sunfit_wgpu_view_draw(sunfit_view* view, WGPUCommandEncoder encoder,
                                               sunfit_wgpu_draw_callback draw_host_casters, void* user);

/** `mask` is an rgba8unorm storage view, since WebGPU stores to nothing narrower, or null for the view's own. `eye` is
 *  1 for the frame's `second_eye`, which needs a mask of the host's. */
SUNFIT_API sunfit_status sunfit_wgpu_view_resolve(sunfit_view* view, WGPUCommandEncoder encoder, uint32_t eye,
                                                  WGPUTextureView mask);

/** There is no word map. Views are 2D arrays, but for the mask, and are bound as unfilterable floats. */
typedef struct sunfit_wgpu_resources {
    sunfit_wgpu_range fit;
    WGPUTextureView depth_map;
    WGPUSampler sampler;
    sunfit_wgpu_range tiles;
    WGPUTextureView soft_map;
    WGPUTextureView mask;
    sunfit_wgpu_range counters;
    uint64_t version;
} sunfit_wgpu_resources;

SUNFIT_API sunfit_status sunfit_wgpu_view_resources(const sunfit_view* view, sunfit_wgpu_resources* resources);

SUNFIT_API sunfit_status sunfit_wgpu_lights_draw(sunfit_lights* lights, WGPUCommandEncoder encoder,
                                                 const sunfit_lights_frame* frame);

typedef struct sunfit_wgpu_lights_resources {
    sunfit_wgpu_range lights;
    WGPUTextureView atlas;
    WGPUSampler sampler;
    sunfit_wgpu_range counters;
    uint64_t version;
} sunfit_wgpu_lights_resources;

SUNFIT_API sunfit_status sunfit_wgpu_lights_get_resources(const sunfit_lights* lights,
                                                          sunfit_wgpu_lights_resources* resources);

#ifdef __cplusplus
}
#endif

#endif
