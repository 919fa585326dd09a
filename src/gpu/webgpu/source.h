// A shader as web/translate/webgpu.ts writes it.
#pragma once

#include "src/gpu/gpu.h"

namespace sunfit::gpu::webgpu {

/// What a shader declares at one binding.
struct Slot {
    enum Kind : uint8_t {
        Unused,
        Uniform,
        ReadStorage,
        Storage,
        Sampler,
        Texture,
        UintTexture,
        MultisampledTexture,
        StorageImage,
    };
    Kind kind = Unused;
    bool layered = false;
    Format format = Format::None;  ///< Of a storage image.
};

using Slots = std::array<Slot, kMaxBindings>;

struct Source {
    /// WGSL, with the entry point `main`. It reads specialisation constant N as `constantN`, which it does not declare.
    const char* code = nullptr;
    Slots slots{};
};

}  // namespace sunfit::gpu::webgpu
