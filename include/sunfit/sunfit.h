/* sunfit: sun shadows fitted, on the GPU, to what the camera sees.
 *
 * This header holds what is the same on every graphics API; <sunfit/vulkan.h>, <sunfit/webgpu.h> and <sunfit/webgl2.h>
 * create the context and record.
 *
 * - Zero asks for the default, where there is one; matrices and viewports have none. Nothing that a call is given is
 * kept by pointer, unless it says so.
 * - Matrices are column-major and multiply column vectors. No handedness, up axis or unit is assumed.
 * - World positions are doubles. A host that moves its origin adds that origin to the matrices that it passes.
 * - A call that fails tells the context's `on_error` why. One refused for its arguments has changed nothing.
 * - Calls on one context and its objects must not overlap, except the two that say "any thread".
 */
#ifndef SUNFIT_SUNFIT_H
#define SUNFIT_SUNFIT_H

#include <stdbool.h>
#include <stdint.h>

/* Only the shared library's own build defines SUNFIT_EXPORTS; a host defines nothing, however it links. */
#if !defined(SUNFIT_EXPORTS)
#define SUNFIT_API
#elif defined(_WIN32)
#define SUNFIT_API __declspec(dllexport)
#else
#define SUNFIT_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define SUNFIT_MAX_CASCADES 8
#define SUNFIT_MIN_RESOLUTION 64
#define SUNFIT_MAX_RESOLUTION 16384
#define SUNFIT_MAX_COVER_BOXES 16384

typedef enum sunfit_status {
    SUNFIT_OK = 0,
    SUNFIT_INVALID_ARGUMENT,
    SUNFIT_INVALID_ORDER,  /**< The call is right, but not at this point of the frame. */
    SUNFIT_LIMIT_EXCEEDED, /**< More than the device, or sunfit, can hold. */
    SUNFIT_OUT_OF_MEMORY,
    SUNFIT_DEVICE_ERROR,
    SUNFIT_UNSUPPORTED /**< The context's graphics API cannot do it. */
} sunfit_status;

/** `message` is one sentence and lasts until the callback returns. */
typedef void (*sunfit_error_callback)(void* user, sunfit_status status, const char* message);

/** "MAJOR.MINOR.PATCH". */
SUNFIT_API const char* sunfit_version(void);

/** The enumerator's name. */
SUNFIT_API const char* sunfit_status_name(sunfit_status status);

/* ---- Context: one a device ---- */

typedef struct sunfit_context sunfit_context;

/** Call before recording a frame. `frame` starts above zero and never falls; the GPU has finished every frame up to
 *  `completed_frame` (zero: none). sunfit frees or reuses nothing that a later frame than that can read. */
SUNFIT_API sunfit_status sunfit_context_begin_frame(sunfit_context* context, uint64_t frame, uint64_t completed_frame);

/** Call, before the next frame begins, if none of this frame's commands will be submitted. The next update of each
 * caster set records the lost edits again, reading the host's buffers anew, and each view starts afresh. */
SUNFIT_API sunfit_status sunfit_context_discard_frame(sunfit_context* context);

/** The context's views and caster sets must be destroyed, and the GPU done with them. Null is allowed. */
SUNFIT_API void sunfit_context_destroy(sunfit_context* context);

/* ---- Casters: geometry that sunfit culls and draws, shared between views ---- */

typedef struct sunfit_casters sunfit_casters;

/** Names within one caster set. Zero is none; a removed name is refused from then on. */
typedef uint64_t sunfit_alpha_image;
typedef uint64_t sunfit_mesh;
typedef uint64_t sunfit_instance;

/** A buffer of the host's, as the per-API header wraps it. Zero is none. */
typedef uint64_t sunfit_buffer;

typedef enum sunfit_format {
    SUNFIT_FORMAT_DEFAULT = 0, /**< FLOAT32, or UINT32 for indices. */
    SUNFIT_FORMAT_FLOAT32,
    SUNFIT_FORMAT_UINT32,
    SUNFIT_FORMAT_UINT16,
    SUNFIT_FORMAT_FLOAT16, /**< This and the next two: from a buffer only. */
    SUNFIT_FORMAT_SNORM16,
    SUNFIT_FORMAT_UNORM16
} sunfit_format;

/** An array in CPU memory (`data`), copied during the call, or in a storage buffer of the host's (`buffer`), copied by
 *  the next update that is recorded. With neither, the array is absent. */
typedef struct sunfit_stream {
    const void* data;
    sunfit_buffer buffer;
    uint64_t offset; /**< Bytes, from `data` or the buffer's start; a multiple of the component's size. */
    uint32_t stride; /**< Bytes between elements, a multiple of the component's size. Zero: packed. */
    sunfit_format format;
} sunfit_stream;

typedef struct sunfit_alpha_image_desc {
    const uint8_t* alpha; /**< The first texel's alpha; rows follow each other without padding. */
    uint32_t width;
    uint32_t height;
    uint32_t texel_stride; /**< Bytes between texels: 4 for RGBA. Zero: 1. */
} sunfit_alpha_image_desc;

typedef enum sunfit_wrap { SUNFIT_WRAP_REPEAT = 0, SUNFIT_WRAP_CLAMP, SUNFIT_WRAP_MIRROR } sunfit_wrap;

/** The mesh casts where the vertex alpha, times one bilinear sample of the image, is at least `cutoff`. */
typedef struct sunfit_alpha_test {
    float cutoff;             /**< Zero: the mesh is opaque, and the rest is ignored. */
    sunfit_alpha_image image; /**< Optional. */
    sunfit_stream uvs;        /**< Two components; needed with an image. */
    sunfit_stream alphas;     /**< One component; optional. */
    float uv_transform[6];    /**< Three columns of two: U axis, V axis, offset. Zeros: none. */
    sunfit_wrap wrap_u;
    sunfit_wrap wrap_v;
} sunfit_alpha_test;

/** What sunfit's own morphing and skinning pass needs. All arrays are packed, in CPU memory. */
typedef struct sunfit_rig {
    const float* normals;       /**< Optional, three a vertex: posed with the positions for the host to draw with. */
    uint32_t joint_count;       /**< Zero: no skin. */
    uint32_t joints_per_vertex; /**< Any number from 1 up. */
    const uint16_t* joints;
    const float* weights;
    uint32_t morph_target_count;
    const float* const* morph_position_offsets; /**< For each target, three a vertex. */
    const float* const* morph_normal_offsets;   /**< The same; the list or any entry may be null. */
} sunfit_rig;

/** A triangle list; both sides cast. Positions and indices in CPU memory are regrouped into compact clusters, which
 * cull best. If either is in a buffer, triangles stay in the host's order. */
typedef struct sunfit_mesh_desc {
    uint32_t vertex_count;
    uint32_t triangle_count;
    sunfit_stream positions; /**< Three components. */
    sunfit_stream indices;   /**< One component, three elements a triangle. Absent: 0, 1, 2 and so on. */
    sunfit_alpha_test alpha;
    sunfit_rig rig;
    bool host_deforms; /**< Instances will get positions from sunfit_instance_set_positions(). */
} sunfit_mesh_desc;

typedef struct sunfit_instance_desc {
    sunfit_mesh mesh;
    double world_from_mesh[16]; /**< Affine. May mirror, shear or flatten. */
    uint32_t hidden_views;      /**< Bit N set: casts nothing in views whose `view_bit` is N. */
} sunfit_instance_desc;

/** Morphing comes first, then skinning, then the instance's own matrix. */
typedef struct sunfit_pose {
    const float* joint_matrices; /**< 16 for each of the rig's joints. */
    const float* morph_weights;  /**< One for each of its targets. */
} sunfit_pose;

SUNFIT_API sunfit_status sunfit_casters_create(sunfit_context* context, sunfit_casters** casters);

/** Frames in flight may still be using it. Null is allowed. */
SUNFIT_API void sunfit_casters_destroy(sunfit_casters* casters);

/** Any thread. */
SUNFIT_API sunfit_status sunfit_alpha_image_add(sunfit_casters* casters, const sunfit_alpha_image_desc* desc,
                                                sunfit_alpha_image* image);

/** Meshes that use the image keep it. */
SUNFIT_API sunfit_status sunfit_alpha_image_remove(sunfit_casters* casters, sunfit_alpha_image image);

/** Any thread; clustering takes about a second for a million triangles. */
SUNFIT_API sunfit_status sunfit_mesh_add(sunfit_casters* casters, const sunfit_mesh_desc* desc, sunfit_mesh* mesh);

/** Instances of the mesh keep it. */
SUNFIT_API sunfit_status sunfit_mesh_remove(sunfit_casters* casters, sunfit_mesh mesh);

SUNFIT_API sunfit_status sunfit_instance_add(sunfit_casters* casters, const sunfit_instance_desc* desc,
                                             sunfit_instance* instance);

/** Moves the instance, or changes its views or its mesh (a level of detail). Another mesh starts in its rest pose. */
SUNFIT_API sunfit_status sunfit_instance_update(sunfit_casters* casters, sunfit_instance instance,
                                                const sunfit_instance_desc* desc);

SUNFIT_API sunfit_status sunfit_instance_remove(sunfit_casters* casters, sunfit_instance instance);

/** Poses an instance of a rigged mesh, on the GPU, in the next update. */
SUNFIT_API sunfit_status sunfit_instance_set_pose(sunfit_casters* casters, sunfit_instance instance,
                                                  const sunfit_pose* pose);

/** Gives an instance of a `host_deforms` mesh positions of its own, one for each vertex. Call again when they change.
 */
SUNFIT_API sunfit_status sunfit_instance_set_positions(sunfit_casters* casters, sunfit_instance instance,
                                                       const sunfit_stream* positions);

/** The next update reads the instances' matrices from a buffer of the host's, one element each: twelve components, the
 *  three top rows one after another, with translations counted from `origin` (null: zero). Call again when they change.
 */
SUNFIT_API sunfit_status sunfit_instances_read_transforms(sunfit_casters* casters, const sunfit_instance* instances,
                                                          uint32_t count, const sunfit_stream* rows,
                                                          const double origin[3]);

/* ---- View: the maps and the fit's history for one viewport ---- */

typedef struct sunfit_view sunfit_view;

typedef enum sunfit_fit {
    SUNFIT_FIT_TIGHT = 0, /**< Boxes around the visible samples. */
    SUNFIT_FIT_SPHERE     /**< A sphere around each slice of the visible depth range. */
} sunfit_fit;

typedef enum sunfit_filter {
    SUNFIT_FILTER_DEFAULT = 0, /**< PCF3. */
    SUNFIT_FILTER_PCF1,        /**< One bilinear comparison. */
    SUNFIT_FILTER_PCF3,
    SUNFIT_FILTER_PCF5,
    /** The mask is what rays to the sun would find among the managed casters. Lookups in the maps use PCF3. */
    SUNFIT_FILTER_EXACT,
    /** Exponential variance maps, in half or full floats: one softness everywhere. Lookups: <sunfit/soft.glsl>. */
    SUNFIT_FILTER_VSM16,
    SUNFIT_FILTER_VSM32,
    /** Penumbras that grow with the caster's distance and the sun's size. Lookups: <sunfit/soft.glsl>. */
    SUNFIT_FILTER_PCSS
} sunfit_filter;

typedef enum sunfit_layout {
    SUNFIT_LAYOUT_ARRAY = 0, /**< A layer for each cascade. */
    SUNFIT_LAYOUT_ATLAS      /**< One layer and one render pass: a row of cascades, or two rows of 4, 6 or 8. */
} sunfit_layout;

typedef enum sunfit_raster {
    SUNFIT_RASTER_AUTO = 0, /**< Chosen for each triangle, by its size and the device. */
    SUNFIT_RASTER_HARDWARE,
    SUNFIT_RASTER_COMPUTE
} sunfit_raster;

/** Any of these may change between frames. */
typedef struct sunfit_settings {
    uint32_t cascade_count; /**< 1 to 8. Zero: 4. */
    uint32_t resolution;    /**< Texels along one side of each cascade. Zero: 2048. */
    sunfit_fit fit;
    sunfit_filter filter;
    sunfit_raster raster;
    /** With SUNFIT_RASTER_AUTO, triangles whose box is wider or taller than this many texels go to the hardware. Zero:
     *  the device's default. */
    uint32_t compute_max_texels;
    float max_distance; /**< Shadows fade out over the last tenth of this view distance. Zero: no limit. */
    uint32_t view_bit;  /**< 0 to 31; see `hidden_views`. */
    /** Also cover surfaces that face away from the sun, for hosts that shade translucent leaves or cloth. */
    bool cover_back_faces;
    bool disable_caching; /**< Redraw everything in every frame. */
    bool disable_culling; /**< Draw all that lies over each cascade. The result is the same; for diagnosis. */
    /** With SUNFIT_FILTER_EXACT, 2 to 16 samples of each pixel's footprint give smooth edges, each at nearly the cost
     * of the first. Zero: its centre. */
    uint32_t edge_samples;
    /** With SUNFIT_FILTER_EXACT, managed casters are drawn into no map, so they shadow the mask alone. */
    bool mask_only;
    sunfit_layout layout;
    /** 16-bit depth, at half the memory and more bias. Only the hardware rasteriser can draw it. */
    bool sixteen_bit_maps;
    float sun_degrees; /**< The sun's angular diameter, for the soft filters; at most 20. Zero: 0.53. */
    /** Variance maps are as soft as the shadow of a caster this far away. Zero: 4. */
    float blur_distance;
    /** What is nearer than this view distance, such as a weapon, still receives shadows, but draws no cascade to
     * itself. */
    float near_distance;
} sunfit_settings;

typedef enum sunfit_depth_precision {
    SUNFIT_DEPTH_FLOAT32 = 0,
    SUNFIT_DEPTH_UNORM24,
    SUNFIT_DEPTH_UNORM16
} sunfit_depth_precision;

/** How an image holds world-space normals in its first three channels. */
typedef enum sunfit_normal_encoding {
    SUNFIT_NORMALS_UNORM10 = 0, /**< As 0.5 * n + 0.5, in ten bits or more. */
    SUNFIT_NORMALS_UNORM8,      /**< The same in eight bits. */
    SUNFIT_NORMALS_SIGNED       /**< As they are, in half floats or better. */
} sunfit_normal_encoding;

typedef struct sunfit_rect {
    uint32_t x;
    uint32_t y;
    uint32_t width;
    uint32_t height;
} sunfit_rect;

typedef struct sunfit_camera {
    double world_from_view[16];
    /** The projection that drew the depth buffer, jitter included: perspective or orthographic, finite or infinite.
     *  Clip depth runs from 0 to 1, and clip Y = -1 is the viewport's first row. */
    float clip_from_view[16];
    bool reversed_depth; /**< 1 is near, and the background is 0. Otherwise the background is 1. */
    bool flipped_y;      /**< Clip Y = +1 is the first row, as with a viewport of negative height. */
    sunfit_depth_precision depth_precision;
    sunfit_rect viewport; /**< The part of the depth image that the projection covers. */
} sunfit_camera;

/** A world-space box. */
typedef struct sunfit_box {
    double min[3];
    double max[3];
} sunfit_box;

typedef struct sunfit_frame {
    sunfit_camera camera;
    double toward_sun[3];    /**< Any length. Zeros: no sun, and everything is lit. */
    sunfit_casters* casters; /**< Optional. Must last until the frame's draw and resolve are recorded. */
    /** Set, the host draws casters of its own in this frame, and this box holds them. It only says how far the maps'
     *  depth range reaches toward the sun. */
    const sunfit_box* host_casters;
    /** The host's own casters are as they were in the last frame, so cached parts of the maps stay valid. The host
     * still draws them: other parts may need them anew. */
    bool host_casters_unchanged;
    /** Fit afresh, as if this were the view's first frame. Cuts are found without it. */
    bool forget_history;
    /** How far the visible surfaces may lie from their casters, as with another level of detail or biased depth: this
     * many world units plus this many pixels' widths. Lookups rise by as much. */
    float surface_error;
    float surface_error_pixels;
    /** Receivers that the depth buffer does not hold, such as glass and particles: lookups within these are whole too.
     */
    const sunfit_box* cover_boxes;
    uint32_t cover_box_count;
    /** The same for all that the camera sees between two view distances, as for fog. Zeros: none. */
    double cover_distances[2];
    /** Bit N: cascade N keeps its grid and its contents, and the others cover what leaves it. It holds only what its
     *  receivers needed when it was drawn, unless that was with `disable_culling`. Ignored after a change of settings.
     */
    uint32_t frozen_cascades;
    /** Optional, for stereo: the fit covers this camera's depth too. Positions in shaders still count from `camera`. */
    const sunfit_camera* second_eye;
} sunfit_frame;

/** What the last recorded frame asked of the GPU. */
typedef struct sunfit_view_info {
    uint64_t map_bytes;
    uint64_t working_bytes; /**< Lists and tiles: the view's memory beside its maps and mask. */
    uint32_t render_passes;
} sunfit_view_info;

/** The start of the view's counter buffer, which a host may copy out after the draw. sunfit reads nothing back. */
typedef struct sunfit_counters {
    uint32_t triangles_rasterized; /**< Of the clusters that survive culling, once for each cascade. */
    uint32_t triangles_in_compute; /**< Those of them that the hardware rasteriser does not get. */
    uint32_t clusters_spilled;     /**< Drawn by a slower path because a list was full. */
    uint32_t tiles_drawn;
} sunfit_counters;

/** `settings` may be null. */
SUNFIT_API sunfit_status sunfit_view_create(sunfit_context* context, const sunfit_settings* settings,
                                            sunfit_view** view);

/** Takes effect at the next fit. */
SUNFIT_API sunfit_status sunfit_view_configure(sunfit_view* view, const sunfit_settings* settings);

SUNFIT_API sunfit_status sunfit_view_get_info(const sunfit_view* view, sunfit_view_info* info);

/** Frames in flight may still be using it. Null is allowed. */
SUNFIT_API void sunfit_view_destroy(sunfit_view* view);

#ifdef __cplusplus
}
#endif

#endif
