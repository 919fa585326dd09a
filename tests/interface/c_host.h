/* A host written in C99. */
#ifndef SUNFIT_TESTS_C_HOST_H
#define SUNFIT_TESTS_C_HOST_H

#include <sunfit/vulkan.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Adds one triangle to `casters`, with corners at (0, 0), (4, 0) and (0, 4), two metres up. */
sunfit_status add_triangle_from_c(sunfit_casters* casters);

/** Records a frame with the sun overhead and nothing else set but the camera and the casters. */
sunfit_status record_from_c(sunfit_view* view, sunfit_casters* casters, VkCommandBuffer commands,
                            const sunfit_camera* camera, sunfit_vk_image depth);

#ifdef __cplusplus
}
#endif

#endif
