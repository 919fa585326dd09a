// A triangle, counter-clockwise in the picture, over the first two texels of the first row of a 4 x 2 target.
// Instance N lies at depth (N + 1) / 8.
#version 450
#ifdef LAYERED
#extension GL_ARB_shader_viewport_layer_array : require
#endif

const vec2 kCorners[3] = vec2[](vec2(-1, -1), vec2(-1, 0), vec2(1, -1));

void main() {
    gl_Position = vec4(kCorners[gl_VertexIndex], float(gl_InstanceIndex + 1) / 8.0, 1);
#ifdef LAYERED
    gl_Layer = gl_InstanceIndex;
#endif
}
