#version 450
// Removes the last frame's marks. A transfer would do it too, but would make the GPU wait between kinds of work.
layout(local_size_x = 128) in;

layout(binding = 0, std430) writeonly buffer MarkBlock { uvec4 marks[]; };

void main() { marks[gl_GlobalInvocationID.x] = uvec4(0u); }
