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

// The share that is lit up to each of a layer's four slices, from each step's visibility. `litSoFar` is carried from
// layer to layer. A step's opacity grows with its number.
vec4 litSharesIn(uint layer, vec4 visibilities, inout float litSoFar) {
    const vec4 steps = float(4 * layer) + vec4(0, 1, 2, 3);
    const vec4 lit = (steps + 0.5) * visibilities;
    const vec4 sums = litSoFar + lit + vec4(0, lit.xyz) + vec4(0, 0, lit.xy) + vec4(0, 0, 0, lit.x);
    litSoFar = sums.w;
    return sums / (0.5 * (steps + 1.0) * (steps + 1.0));
}

// An orthographic camera's rays start on the plane through its eye.
float metersAlongRay(vec3 relative) { return -dot(relative, towardCameraFrom(relative)); }
