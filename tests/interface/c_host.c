#include "tests/interface/c_host.h"

sunfit_status add_triangle_from_c(sunfit_casters* casters) {
    static const float kCorners[] = {0, 0, 2, 4, 0, 2, 0, 4, 2};
    const sunfit_mesh_desc mesh = {.vertex_count = 3, .triangle_count = 1, .positions.data = kCorners};
    sunfit_instance_desc placement = {.world_from_mesh = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    sunfit_instance instance = 0;
    const sunfit_status status = sunfit_mesh_add(casters, &mesh, &placement.mesh);
    return status != SUNFIT_OK ? status : sunfit_instance_add(casters, &placement, &instance);
}

sunfit_status record_from_c(sunfit_view* view, sunfit_casters* casters, VkCommandBuffer commands,
                            const sunfit_camera* camera, sunfit_vk_image depth) {
    const sunfit_frame frame = {.camera = *camera, .toward_sun = {0, 0, 1}, .casters = casters};
    const sunfit_vk_surfaces surfaces = {.depth = depth};
    sunfit_status status = sunfit_vk_casters_update(casters, commands);
    if (status == SUNFIT_OK) status = sunfit_vk_view_fit(view, commands, &frame, &surfaces);
    if (status == SUNFIT_OK) status = sunfit_vk_view_draw(view, commands, NULL, NULL);
    return status;
}
