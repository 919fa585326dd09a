// The model's vertices and materials on the GPU.
#pragma once

#include <map>

#include "renderer/model.h"
#include "renderer/shaders/blocks.h"
#include "renderer/uploads.h"

namespace sunfit::renderer {

/// An attribute that the mesh lacks, or that no picture has needed yet, has no buffer.
struct PartBuffers {
    gpu::BufferRange indices;
    gpu::BufferRange positions;
    gpu::BufferRange uvs;  ///< The set that the base colour reads.
    gpu::BufferRange colors;
    gpu::BufferRange otherUvs;
    gpu::BufferRange normals;
    gpu::BufferRange tangents;
};

struct MaterialBindings {
    gpu::Binding block;
    std::array<gpu::Binding, kTextureSlots> images;  ///< White where the material has none.
    std::array<gpu::Binding, kTextureSlots> samplers;
    uint32_t slotsInUse = 0;  ///< One bit a slot.
};

/// One input of a vertex shader.
struct VertexStream {
    gpu::VertexAttribute attribute;
    gpu::BufferRange range;
};

class Assets {
public:
    /// Uploads what a mask needs.
    Assets(Backend& backend, const Model& model);

    /// Uploads the rest, the first time.
    void prepareForColor();

    const PartBuffers& buffers(uint32_t part) const { return parts_[part]; }
    const MaterialBindings& material(const Part& part) const { return materials_.at(part.material); }

    /// Vertices of `Vector`'s size from `range`; where that has no buffer, all are zero, or one if `onesIfAbsent`.
    template <typename Vector>
    VertexStream stream(gpu::BufferRange range, bool onesIfAbsent = false) const {
        constexpr std::array kFormats = {gpu::Format::Rg32Float, gpu::Format::Rgb32Float, gpu::Format::Rgba32Float};
        const gpu::Format format = kFormats[Vector::length() - 2];
        if (range.buffer == nullptr) return {{format}, onesIfAbsent ? ones_ : zeros_};
        return {{format, sizeof(Vector)}, range};
    }

private:
    void addMaterial(const scene::Material& material);
    void addTexture(const scene::Material& material, uint32_t slot);
    void addAlphaInputs(uint32_t part);

    const Model& model_;
    Uploads uploads_;
    gpu::BufferRange zeros_;
    gpu::BufferRange ones_;
    const gpu::Image& white_;
    std::vector<PartBuffers> parts_;
    std::map<const scene::Material*, MaterialBindings> materials_;
    std::map<std::pair<uint32_t, gpu::Format>, const gpu::Image*> images_;
    bool readyForColor_ = false;
};

/// The three top rows of an instance's matrix, which vertex shaders read at locations 1 to 3.
using InstanceRows = glm::mat3x4;
inline constexpr uint32_t kFirstOtherStream = 4;

/// Puts `positions` at location 0, `instances` (an array of InstanceRows) at 1 to 3 and `others` from 4 on, both in
/// `program` and in `commands`.
void bindStreams(gpu::Commands& commands, gpu::DrawProgram& program, gpu::BufferRange positions,
                 gpu::BufferRange instances, std::span<const VertexStream> others);

}  // namespace sunfit::renderer
