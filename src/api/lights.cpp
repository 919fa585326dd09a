// <sunfit/lights.h>: the calls that are the same on every graphics API.
#include "src/api/objects.h"

using sunfit::api::guarded;
using sunfit::api::output;

sunfit_status sunfit_lights_create(sunfit_context* context, const sunfit_lights_settings* settings,
                                   sunfit_lights** lights) {
    return guarded(context, [&] {
        sunfit_lights*& made = output(lights, "lights");
        made = new sunfit_lights(*context, settings != nullptr ? *settings : sunfit_lights_settings{});
    });
}

void sunfit_lights_destroy(sunfit_lights* lights) { delete lights; }

sunfit_status sunfit_lights_configure(sunfit_lights* lights, const sunfit_lights_settings* settings) {
    return guarded(lights, [&] { lights->lights.configure(sunfit::shadows::required(settings, "settings")); });
}

sunfit_status sunfit_lights_get_info(const sunfit_lights* lights, sunfit_lights_info* info) {
    return guarded(lights, [&] { output(info, "info") = lights->lights.info(); });
}
