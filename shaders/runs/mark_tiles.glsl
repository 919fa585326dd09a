void raiseExtent(uint cascade, uint which, float value) {
    atomicMax(states.extents[frame.marks / kTileStates][cascade][which], keyOf(value));
}

#define take markPiece
#include "runs/pieces.glsl"

void main() { takePiecesOfRun(); }
