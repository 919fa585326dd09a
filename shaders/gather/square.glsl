// The texels of a ping-pong's source that one thread takes: 8 x 8 of them, or what is left at the edge.
#ifndef GATHER_SQUARE_GLSL
#define GATHER_SQUARE_GLSL

layout(binding = 0, std140) uniform SizeBlock { uvec2 sourceSize; };

#define FOR_TEXELS(texel, square)                                                                                  \
    for (ivec2 first = 8 * ivec2(square), end = min(first + 8, ivec2(sourceSize)), texel = first; texel.y < end.y; \
         texel = texel.x + 1 < end.x ? texel + ivec2(1, 0) : ivec2(first.x, texel.y + 1))

#endif
