// <sunfit/sunfit.h>: the calls that are the same on every graphics API.
#include "src/api/objects.h"

using sunfit::api::guarded;
using sunfit::api::output;
using sunfit::shadows::require;
using sunfit::shadows::required;

sunfit_status sunfit::api::reportException(sunfit_error_callback onError, void* user) noexcept {
    const auto report = [&](sunfit_status status, const char* message) {
        if (onError != nullptr) onError(user, status, message);
        return status;
    };
    try {
        throw;
    } catch (const shadows::Misuse& misuse) {
        return report(misuse.status, misuse.what());
    } catch (const gpu::Error& error) {
        constexpr std::array kByKind = {SUNFIT_OUT_OF_MEMORY, SUNFIT_LIMIT_EXCEEDED, SUNFIT_DEVICE_ERROR};
        return report(kByKind[static_cast<size_t>(error.kind)], error.what());
    } catch (const std::bad_alloc&) {
        return report(SUNFIT_OUT_OF_MEMORY, "the CPU's memory ran out");
    } catch (const std::exception& other) {
        return report(SUNFIT_DEVICE_ERROR, other.what());
    } catch (...) {
        return report(SUNFIT_DEVICE_ERROR, "a callback of the host's threw an exception");
    }
}

const char* sunfit_version(void) { return SUNFIT_VERSION; }

const char* sunfit_status_name(sunfit_status status) {
    constexpr std::array kNames = {"SUNFIT_OK",
                                   "SUNFIT_INVALID_ARGUMENT",
                                   "SUNFIT_INVALID_ORDER",
                                   "SUNFIT_LIMIT_EXCEEDED",
                                   "SUNFIT_OUT_OF_MEMORY",
                                   "SUNFIT_DEVICE_ERROR",
                                   "SUNFIT_UNSUPPORTED"};
    return static_cast<size_t>(status) < kNames.size() ? kNames[status] : "not a sunfit_status";
}

sunfit_status sunfit_context_begin_frame(sunfit_context* context, uint64_t frame, uint64_t completed_frame) {
    return guarded(context, [&] {
        require(frame > 0 && frame >= context->frame, "frame is ", frame, " after ", context->frame,
                "; it starts above zero and never falls");
        require(completed_frame < frame, "completed_frame is ", completed_frame, ", but frame ", frame,
                " is only beginning");
        context->device->beginFrame(frame, completed_frame);
        context->pool->beginFrame(frame);
        context->frame = frame;
    });
}

sunfit_status sunfit_context_discard_frame(sunfit_context* context) {
    return guarded(context, [&] { context->device->discardFrame(); });
}

void sunfit_context_destroy(sunfit_context* context) { delete context; }

sunfit_status sunfit_casters_create(sunfit_context* context, sunfit_casters** casters) {
    return guarded(context, [&] {
        sunfit_casters*& made = output(casters, "casters");
        made = new sunfit_casters(*context);
    });
}

void sunfit_casters_destroy(sunfit_casters* casters) { delete casters; }

sunfit_status sunfit_alpha_image_add(sunfit_casters* casters, const sunfit_alpha_image_desc* desc,
                                     sunfit_alpha_image* image) {
    return guarded(casters, [&] {
        sunfit_alpha_image& name = output(image, "image");
        name = casters->set.addAlphaImage(required(desc, "desc"));
    });
}

sunfit_status sunfit_alpha_image_remove(sunfit_casters* casters, sunfit_alpha_image image) {
    return guarded(casters, [&] { casters->set.removeAlphaImage(image); });
}

sunfit_status sunfit_mesh_add(sunfit_casters* casters, const sunfit_mesh_desc* desc, sunfit_mesh* mesh) {
    return guarded(casters, [&] {
        sunfit_mesh& name = output(mesh, "mesh");
        name = casters->set.addMesh(required(desc, "desc"));
    });
}

sunfit_status sunfit_mesh_remove(sunfit_casters* casters, sunfit_mesh mesh) {
    return guarded(casters, [&] { casters->set.removeMesh(mesh); });
}

sunfit_status sunfit_instance_add(sunfit_casters* casters, const sunfit_instance_desc* desc,
                                  sunfit_instance* instance) {
    return guarded(casters, [&] {
        sunfit_instance& name = output(instance, "instance");
        name = casters->set.addInstance(required(desc, "desc"));
    });
}

sunfit_status sunfit_instance_update(sunfit_casters* casters, sunfit_instance instance,
                                     const sunfit_instance_desc* desc) {
    return guarded(casters, [&] { casters->set.updateInstance(instance, required(desc, "desc")); });
}

sunfit_status sunfit_instance_remove(sunfit_casters* casters, sunfit_instance instance) {
    return guarded(casters, [&] { casters->set.removeInstance(instance); });
}

sunfit_status sunfit_instance_set_pose(sunfit_casters* casters, sunfit_instance instance, const sunfit_pose* pose) {
    return guarded(casters, [&] { casters->set.setPose(instance, required(pose, "pose")); });
}

sunfit_status sunfit_instance_set_positions(sunfit_casters* casters, sunfit_instance instance,
                                            const sunfit_stream* positions) {
    return guarded(casters, [&] { casters->set.setPositions(instance, required(positions, "positions")); });
}

sunfit_status sunfit_instances_read_transforms(sunfit_casters* casters, const sunfit_instance* instances,
                                               uint32_t count, const sunfit_stream* rows, const double origin[3]) {
    return guarded(casters, [&] {
        require(count == 0 || instances != nullptr, "instances is null");
        casters->set.readTransforms(
            {instances, count}, required(rows, "rows"),
            origin != nullptr ? sunfit::shadows::Vector{origin[0], origin[1], origin[2]} : sunfit::shadows::Vector{});
    });
}

sunfit_status sunfit_view_create(sunfit_context* context, const sunfit_settings* settings, sunfit_view** view) {
    return guarded(context, [&] {
        sunfit_view*& made = output(view, "view");
        made = new sunfit_view(*context, settings != nullptr ? *settings : sunfit_settings{});
    });
}

sunfit_status sunfit_view_configure(sunfit_view* view, const sunfit_settings* settings) {
    return guarded(view, [&] { view->view.configure(required(settings, "settings")); });
}

sunfit_status sunfit_view_get_info(const sunfit_view* view, sunfit_view_info* info) {
    return guarded(view, [&] { output(info, "info") = view->view.info(); });
}

void sunfit_view_destroy(sunfit_view* view) { delete view; }
