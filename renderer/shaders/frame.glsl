// The frame's block, and the camera's geometry.
#include "blocks.h"

layout(binding = 0) uniform Frame { FrameBlock frame; };

// The metallic value that marks an unlit surface in the G-buffer.
const float kUnlit = -1.0;

// Zero, NaN and infinite vectors become `fallback`; very long and very short ones keep their direction.
vec3 unitOr(vec3 vector, vec3 fallback) {
    const float largest = max(max(abs(vector.x), abs(vector.y)), abs(vector.z));
    const vec3 scaled = vector / largest;
    return largest > 1e-37 && largest < 1e37 && dot(scaled, scaled) < 4.0 ? normalize(scaled) : fallback;
}

vec3 towardCameraFrom(vec3 relative) {
    return frame.orthographic != 0 ? frame.cameraBack : unitOr(-relative, frame.cameraBack);
}

vec3 towardSunOf(uint sun) { return sun == 0 ? frame.towardSun : frame.towardSecondSun; }
vec3 colorOfSun(uint sun) { return sun == 0 ? frame.sunColor : frame.secondSunColor; }
uint sunCount() { return frame.secondSunColor == vec3(0) ? 1 : 2; }

// `pixel` counts from the viewport's corner.
vec3 relativeAt(ivec2 pixel, float depth) {
    const vec2 clip = (vec2(pixel) + 0.5) / vec2(frame.viewportSize) * 2.0 - 1.0;
    const vec4 relative = frame.relativeFromClip * vec4(clip, depth, 1);
    return relative.xyz / relative.w;
}

// From 0 to 1, and evenly spread over any few neighbouring pixels: Roberts' R2 sequence.
float ditherAt(vec2 pixel) { return fract(dot(pixel, vec2(0.75487767, 0.56984029))); }

vec3 srgbFromLinear(vec3 color) {
    return mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, greaterThan(color, vec3(0.0031308)));
}
