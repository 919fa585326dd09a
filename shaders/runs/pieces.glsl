// A thread takes a part of a column of blocks. Comes after `blockImage`, `depthImage` and take(Piece).
layout(local_size_x = 8) in;

void takePiecesOfRun() {
    uint next = gl_GlobalInvocationID.y * kRunBlocks;
    uint end = min(next + kRunBlocks, frame.regions.y * kRegionBlocks);
    vec4 block = vec4(0.0);
    uint pieces = 0u;
    do {
        for (; pieces == 0u && next < end; ++next) {
            block = texelFetch(blockImage, ivec2(gl_GlobalInvocationID.x, next), 0);
            pieces = piecesOf(block);
        }
        if (pieces != 0u) take(takePiece(depthImage, uvec2(gl_GlobalInvocationID.x, next - 1u), block, pieces));
    } while (pieces != 0u || next < end);
}
