#version 450
// The host's own alpha test.

layout(location = 0) in vec2 onDisc;

void main() {
    if (length(onDisc) > 1.0) discard;
}
