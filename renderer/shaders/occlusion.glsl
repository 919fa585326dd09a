// Ambient occlusion from the depth buffer. Include after screen.glsl.

// The share of the sky's light that reaches a surface. Each sample of a picture takes other taps, and their average
// needs no blur. The reach is a share of the picture, so no scene needs a radius.
float opennessAt(ivec2 pixel, float depth, vec3 normal) {
    const int kTaps = 8;
    const float kGoldenAngle = 2.39996323;
    const vec3 relative = relativeAt(pixel, depth);
    const float reachPixels = 0.12 * float(frame.viewportSize.y);
    const float metersPerPixel = distance(relativeAt(pixel + ivec2(0, 16), depth), relative) / 16.0;
    const float dither = ditherAt(vec2(pixel));

    float blocked = 0.0;
    for (int tap = 0; tap < kTaps; ++tap) {
        const float index = float(tap * frame.sampleCount + frame.sampleIndex);
        const float along = (index + dither) / float(kTaps * frame.sampleCount);
        const float angle = index * kGoldenAngle + dither * 6.2831853;
        const float radiusPixels = 1.5 + reachPixels * along * along;
        const ivec2 other =
            clamp(pixel + ivec2(round(radiusPixels * vec2(cos(angle), sin(angle)))), ivec2(0), frame.viewportSize - 1);
        const float otherDepth = fetch(depthImage, other).r;
        if (otherDepth == frame.backgroundDepth) continue;

        const vec3 offsetPixels = (relativeAt(other, otherDepth) - relative) / metersPerPixel;
        const float elevation = dot(unitOr(offsetPixels, vec3(0)), normal);
        // Something far in front of the surface is not near enough to darken it.
        const float nearness = 1.0 - smoothstep(1.0, 3.0, length(offsetPixels) / (radiusPixels + 0.25 * reachPixels));
        blocked += max(elevation - 0.08, 0.0) * nearness;
    }
    return clamp(1.0 - 2.3 * blocked / float(kTaps), 0.1, 1.0);
}
