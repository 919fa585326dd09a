// Where the slices of the light shafts lie along a view ray. Include after frame.glsl.
//
// A slice holds the share of the fog's scattering, from the camera to the slice's end, that a sun reaches. Slices are
// spaced by opacity, so that none is spent on fog that cannot be seen, and are thinner near the camera.

// The series keeps thin fog from rounding to none.
float fogOpacityOver(float meters) {
    const float depth = meters * frame.fogPerMeter;
    return depth < 0.01 ? depth * (1.0 - 0.5 * depth) : 1.0 - exp(-depth);
}

float fogMetersAt(float opacity) {
    return (opacity < 0.01 ? opacity * (1.0 + 0.5 * opacity) : -log(1.0 - opacity)) / frame.fogPerMeter;
}

// Of all the slices' opacity, and back.
float opacityShareAt(float slice) { return slice * slice / float(kShaftSlices * kShaftSlices); }
float shaftSliceAt(float opacityShare) { return sqrt(opacityShare) * float(kShaftSlices); }

// An orthographic camera's rays start on the plane through its eye.
float metersAlongRay(vec3 relative) { return -dot(relative, towardCameraFrom(relative)); }
