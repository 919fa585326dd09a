// The greatest of many values, without atomics: ping-pong passes that each take 8 x 8 texels to one.
#pragma once

#include "src/shadows/eye.h"
#include "src/shadows/gather/layouts.h"

namespace sunfit::shadows {

class Maxima {
public:
    /// Runs `kernel`, a variant of shaders/gather/pieces.glsl, over an eye's blocks, or with `covers` over the frame's
    /// covers. Its own binding is `chooser`. Returns the bindings of shaders/gather/maxima.glsl for `layers` results.
    std::array<gpu::Binding, 2> gather(gpu::Device& device, gpu::Commands& commands, const gpu::ComputeProgram& kernel,
                                       gpu::Binding chooser, const Eye& eye, const gpu::BufferRange* covers,
                                       uint32_t layers);

    uint64_t bytes() const;

private:
    std::array<ImagePointer, 2> pingPong_;
};

}  // namespace sunfit::shadows
