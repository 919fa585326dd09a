// A thread takes a part of a row.
layout(local_size_x = 1, local_size_y = 8) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.x * kRunPixels, gl_GlobalInvocationID.y) - ivec2(1, 0);
    if (pixel.y >= int(frame.camera.viewport.w)) return;
    ivec2 origin = ivec2(frame.camera.viewport.xy);
    int last = min(pixel.x + int(kRunPixels), int(frame.camera.viewport.z) - 1);
    do {
        float nearness;
        vec4 normalTexel = vec4(0.0);
        bool settled;
        do {
            ++pixel.x;
            nearness = nearnessOf(texelFetch(depthImage, pixel + origin, 0).x);
            if (kHasNormals && nearness > 0.0) normalTexel = normalTexelAt(pixel);
            bool averted = dot(normalOfTexel(normalTexel), sunfit.lookup.towardSun.xyz) < 0.0;
            settled = nearness == 0.0 || (kHasNormals && averted);
            if (settled) imageStore(mask, pixel + origin, vec4(nearness == 0.0));
        } while (settled && pixel.x < last);
        if (!settled) imageStore(mask, pixel + origin, vec4(visibilityAt(pixel, nearness, normalTexel)));
    } while (pixel.x < last);
}
