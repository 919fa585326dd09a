/* Prints the version, and succeeds if a refusal, which is a C++ exception inside the library, comes back as a status.
 */
#include <stdio.h>

#include <sunfit/vulkan.h>

int main(void) {
    const sunfit_vk_context_desc noDevice = {0};
    sunfit_context* context = NULL;
    puts(sunfit_version());
    return sunfit_vk_context_create(&noDevice, &context) == SUNFIT_INVALID_ARGUMENT ? 0 : 1;
}
