/* sunfit on WebGL2, built with Emscripten. It needs EXT_color_buffer_float, and reads nothing back.
 *
 * Every call, also one that destroys, is made with the context's WebGL context current. The sunfit_gl_ calls disturb
 * all bindings, the program, the viewport, and the depth, blending, culling, scissor and unpacking state; they leave no
 * sampler, vertex array, framebuffer or unpack buffer bound. What differs from <sunfit/vulkan.h>, whose comments
 * otherwise hold, is said here; docs/web.md lists what is refused.
 */
#ifndef SUNFIT_WEBGL2_H
#define SUNFIT_WEBGL2_H

#include <GLES3/gl3.h>
#include <sunfit/lights.h>
#include <sunfit/sunfit.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sunfit_gl_context_desc {
    /** The host has set EXT_clip_control's ZERO_TO_ONE_EXT, and keeps it so. Otherwise clip depth runs from -1 to 1,
     *  which costs the maps some precision. A camera's `clip_from_view` gives depth from 0 to 1 either way. */
    bool zero_to_one_depth;
    sunfit_error_callback on_error; /**< Optional. */
    void* user;
} sunfit_gl_context_desc;

SUNFIT_API sunfit_status sunfit_gl_context_create(const sunfit_gl_context_desc* desc, sunfit_context** context);

SUNFIT_API sunfit_status sunfit_gl_casters_update(sunfit_casters* casters);

/** For GL_ARRAY_BUFFER. */
typedef struct sunfit_gl_range {
    GLuint buffer;
    uint32_t offset;
    uint32_t bytes;
} sunfit_gl_range;

typedef struct sunfit_gl_posed_vertices {
    sunfit_gl_range positions;
    sunfit_gl_range normals;
} sunfit_gl_posed_vertices;

SUNFIT_API sunfit_status sunfit_gl_instance_posed_vertices(sunfit_casters* casters, sunfit_instance instance,
                                                           sunfit_gl_posed_vertices* vertices);

/** GL_TEXTURE_2D textures. */
typedef struct sunfit_gl_surfaces {
    GLuint depth;
    GLuint normals;
    sunfit_normal_encoding normal_encoding;
} sunfit_gl_surfaces;

SUNFIT_API sunfit_status sunfit_gl_view_fit(sunfit_view* view, const sunfit_frame* frame,
                                            const sunfit_gl_surfaces* surfaces);

/** Called for each cascade, with framebuffer, viewport and depth test set, which the host must leave so. */
typedef void (*sunfit_gl_draw_callback)(void* user, uint32_t cascade);

SUNFIT_API sunfit_status sunfit_gl_view_draw(sunfit_view* view, sunfit_gl_draw_callback draw_host_casters, void* user);

/** `mask` is a GL_TEXTURE_2D that can be drawn to, or zero for the view's own. `eye` is 1 for the frame's `second_eye`,
 *  which needs a mask of the host's. */
SUNFIT_API sunfit_status sunfit_gl_view_resolve(sunfit_view* view, uint32_t eye, GLuint mask);

/** Textures, and the sampler objects to bind with them. Ask after each draw: the fit moves between two textures. */
typedef struct sunfit_gl_resources {
    GLuint fit;       /**< GL_TEXTURE_2D: the fit buffer's words, four a texel. */
    GLuint depth_map; /**< GL_TEXTURE_2D_ARRAY, like the next. */
    GLuint soft_map;
    GLuint mask; /**< GL_TEXTURE_2D; zero before a resolve has used it. */
    GLuint sampler;
    GLuint shadow_sampler; /**< For the depth map as a sampler2DArrayShadow. */
} sunfit_gl_resources;

SUNFIT_API sunfit_status sunfit_gl_view_resources(const sunfit_view* view, sunfit_gl_resources* resources);

SUNFIT_API sunfit_status sunfit_gl_lights_draw(sunfit_lights* lights, const sunfit_lights_frame* frame);

typedef struct sunfit_gl_lights_resources {
    GLuint lights; /**< GL_TEXTURE_2D: the table's words, four a texel. */
    GLuint atlas;  /**< GL_TEXTURE_2D_ARRAY. */
    GLuint sampler;
} sunfit_gl_lights_resources;

SUNFIT_API sunfit_status sunfit_gl_lights_get_resources(const sunfit_lights* lights,
                                                        sunfit_gl_lights_resources* resources);

#ifdef __cplusplus
}
#endif

#endif
