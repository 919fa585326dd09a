// A fragment's depth, where the rasteriser's will not do; Backend::hasExactDepth says where. With OWN_DEPTH,
// keepDepth() writes it, at the cost of the early depth test. Include after triangle_normal.glsl.

// Snapping vertices to a sixteenth of a pixel moves a fragment by less than this.
const float kStrayPixels = 0.05;

// Call both before any discard.
float depthHere() {
    const vec4 clip = frame.clipFromRelative * vec4(relative, 1);
    const vec3 place = vec3((clip.xy / clip.w * 0.5 + 0.5) * vec2(frame.viewportSize), clip.z / clip.w);
    // Even a position that was interpolated for the wrong pixel lies on the triangle's plane, which leads to the right
    // one.
    const vec3 plane = cross(dFdx(place), dFdy(place));
    const vec2 stray = place.xy - (gl_FragCoord.xy - vec2(frame.viewportOrigin));
    const bool strayed = all(bvec2(length(stray) > kStrayPixels, abs(plane.z) > 0.01));
    return place.z + mix(0.0, dot(plane.xy, stray) / plane.z, strayed);
}

void keepDepth() {
#ifdef OWN_DEPTH
    gl_FragDepth = depthHere();
#endif
}
