/* Shadows of spot and point lights, in one atlas. The conventions of <sunfit/sunfit.h> hold; <sunfit/vulkan.h> records,
 * and <sunfit/lights.glsl> looks up.
 */
#ifndef SUNFIT_LIGHTS_H
#define SUNFIT_LIGHTS_H

#include <sunfit/sunfit.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SUNFIT_MAX_LIGHTS 1024
#define SUNFIT_MIN_TILE_RESOLUTION 16

/** The atlas, and the sizes of its tiles, for one viewport. */
typedef struct sunfit_lights sunfit_lights;

/** Any of these may change between frames. */
typedef struct sunfit_lights_settings {
    uint32_t atlas_resolution;    /**< Texels along its side: a power of two, at least 64. Zero: 4096. */
    uint32_t max_tile_resolution; /**< A power of two, at least 16. Zero: a quarter of the atlas' side. */
    sunfit_filter filter;         /**< One of the PCF filters. */
    uint32_t view_bit;            /**< 0 to 31; see `hidden_views`. */
} sunfit_lights_settings;

typedef struct sunfit_light {
    double position[3];
    float range; /**< It lights nothing farther away. */
    /** Casters within a cube of this half-width around the light, such as its bulb, cast nothing. Zero: range / 4096.
     */
    float clearance;
    float direction[3]; /**< Of a spot's axis; any length but zero. */
    float cone_radians; /**< From a spot's axis to its edge, at most pi. Zero: a point light. */
} sunfit_light;

typedef struct sunfit_lights_frame {
    sunfit_camera camera;
    /** Shaders name a light by its place here. One that keeps its place keeps its tiles' size while it can. */
    const sunfit_light* lights;
    uint32_t light_count;                   /**< At most SUNFIT_MAX_LIGHTS. */
    sunfit_casters* casters;                /**< Optional. */
    float surface_error;                    /**< As in sunfit_frame. */
    sunfit_normal_encoding normal_encoding; /**< Says how exact the normals are that lookups will be given. */
    bool forget_history;                    /**< Size the tiles as if this were the first frame. */
} sunfit_lights_frame;

/** Of the last draw. */
typedef struct sunfit_lights_info {
    uint64_t atlas_bytes;
    uint64_t working_bytes;
    uint32_t render_passes;
    uint32_t lights_drawn; /**< Those that can reach the view. */
    uint32_t tiles;
    uint32_t smallest_tile; /**< Texels along its side; zero with no tile. */
    uint32_t largest_tile;
} sunfit_lights_info;

/** What the GPU counted in the last draw. */
typedef struct sunfit_lights_counters {
    uint32_t parts_drawn;  /**< Of up to 16 triangles, once for each tile. */
    uint32_t runs_spilled; /**< A tile's opaque or alpha-tested casters that found the list full, and went unculled. */
} sunfit_lights_counters;

/** `settings` may be null. */
SUNFIT_API sunfit_status sunfit_lights_create(sunfit_context* context, const sunfit_lights_settings* settings,
                                              sunfit_lights** lights);

/** Before its context. Frames in flight may still be using it. Null is allowed. */
SUNFIT_API void sunfit_lights_destroy(sunfit_lights* lights);

/** Takes effect at the next draw. */
SUNFIT_API sunfit_status sunfit_lights_configure(sunfit_lights* lights, const sunfit_lights_settings* settings);

SUNFIT_API sunfit_status sunfit_lights_get_info(const sunfit_lights* lights, sunfit_lights_info* info);

#ifdef __cplusplus
}
#endif

#endif
