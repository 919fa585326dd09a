// A mesh's vertex in one cascade.
#ifndef PLACED_VERTEX_GLSL
#define PLACED_VERTEX_GLSL

// From the mesh's space to texel coordinates and depth.
struct Placement {
    mat3 axes;
    vec3 origin;
    float sinkPerUnit;
};

// Spelled out, and precise, so that every shader puts a shared vertex at the very same place.
vec3 product(mat3 matrix, vec3 vector, vec3 offset) {
    precise vec3 result = fma(matrix[0], vector.xxx, fma(matrix[1], vector.yyy, fma(matrix[2], vector.zzz, offset)));
    return result;
}

vec3 placeVertex(Placement placement, vec3 position) {
    vec3 place = product(placement.axes, position, placement.origin);
    return vec3(place.xy, place.z - dot(abs(position), vec3(placement.sinkPerUnit)));
}

// Half the size of the box around a placed one, widened by what rounding can add.
vec3 reachOfBox(Placement placement, vec3 center, vec3 halfSize) {
    mat3 spans = mat3(abs(placement.axes[0]), abs(placement.axes[1]), abs(placement.axes[2]));
    return spans * (halfSize + 1e-6 * (abs(center) + halfSize)) + 1e-6 * abs(placement.origin);
}

// To the hardware's own steps, a power of two, so that it moves no vertex again.
vec3 snapVertex(vec3 place, float stepTexels) {
    return vec3(roundEven(place.xy * (1.0 / stepTexels)) * stepTexels, place.z);
}

#endif
