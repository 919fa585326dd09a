// Instanced draws of the casters that the CPU has culled. The GPU places each instance once, by a capture, and its
// vertices then need only their attributes.
#pragma once

#include "src/shadows/gather/roster.h"

namespace sunfit::shadows {

class DrawList {
public:
    /// Some of the list's draws.
    struct Range {
        size_t first = 0;
        size_t end = 0;
    };

    DrawList(gpu::Commands& commands, const CasterBuffers& casters, uint32_t viewMask)
        : commands_(commands), casters_(casters), viewMask_(viewMask) {}

    /// Lists the groups' instances that touch `volume`. The placing shader is told of `target`.
    Range add(std::span<const Roster::Group* const> groups, const Volume& volume, uint32_t target);

    /// Outside a pass, after all is added: places each listed instance `copies` times, into `placements`. The shader
    /// is gather/place_instances.vert, whose first binding is `targets`.
    void place(gpu::Device& device, const gpu::Shader& shader, gpu::Binding targets, const glsl::SunfitLookup& lookup,
               uint32_t copies, BufferPointer& placements);

    void draw(Range range, uint32_t copy, bool perspective) const;

private:
    struct Draw {
        const Outline* outline = nullptr;
        uint32_t slot = 0;  ///< Of any of its instances.
        uint32_t firstInstance = 0;
        uint32_t instanceCount = 0;
        uint32_t firstIndex = 0;
        uint32_t indexCount = 0;
    };

    void addChunks(const Outline& outline, uint32_t slot, const Volume& volume);

    gpu::Commands& commands_;
    const CasterBuffers& casters_;
    uint32_t viewMask_;
    std::vector<glsl::uvec2> listed_;  ///< Slot and target.
    std::vector<Draw> draws_;
    const gpu::Buffer* placements_ = nullptr;
    std::map<const Outline*, gpu::BufferRange> alphaTests_;
};

}  // namespace sunfit::shadows
