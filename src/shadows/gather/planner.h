// What shaders/passes/plan.comp does in one dispatch, as a chain of kernels that need no shared memory.
#pragma once

#include "src/shadows/eye.h"

namespace sunfit::shadows {

class Planner {
public:
    explicit Planner(gpu::Device& device);

    /// `plan` is that kernel, and `bindings` are its own.
    void record(gpu::Commands& commands, const gpu::ComputeProgram& plan, gpu::Bindings bindings) const;

private:
    ImagePointer points_;
    BufferPointer survey_;
    BufferPointer placed_;
    BufferPointer parts_;
    BufferPointer boxes_;
    std::array<ImagePointer, 3> splits_;  ///< Each one's score, and the rectangles below and above it.
};

}  // namespace sunfit::shadows
