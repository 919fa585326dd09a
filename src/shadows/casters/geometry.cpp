#include "src/shadows/casters/geometry.h"

#include <algorithm>

#include "src/gpu/gpu.h"
#include "src/shadows/misuse.h"

namespace sunfit::shadows {
namespace {

Shape restShape(const std::shared_ptr<const Mesh>& mesh) {
    return {.mesh = mesh,
            .positions = mesh->placed(mesh->layout.positions),
            .clusters = mesh->placed(mesh->layout.clusters)};
}

}  // namespace

AlphaImage::AlphaImage(const sunfit_alpha_image_desc& desc, uint32_t maxWords) : size{desc.width, desc.height} {
    required(desc.alpha, "alpha");
    const uint64_t count = uint64_t{desc.width} * desc.height;
    require(count > 0, "the alpha image's width and height must be above zero");
    if (count > uint64_t{maxWords} * 4) {
        fail(SUNFIT_LIMIT_EXCEEDED, "the alpha image has ", count, " texels; this device's largest buffer holds ",
             uint64_t{maxWords} * 4);
    }
    texels = std::make_shared<std::vector<uint32_t>>((count + 3) / 4);
    const uint64_t stride = std::max(desc.texel_stride, 1U);
    for (uint64_t i = 0; i < count; ++i) (*texels)[i / 4] |= uint32_t{desc.alpha[i * stride]} << (i % 4 * 8);
}

bool Geometry::tryPage(Page& page, const PackedMesh& packed, AlphaImage* image, Mesh& mesh) const {
    // Posed copies must share their mesh's page, so meshes leave room for them.
    const uint64_t limit = packed.layout.deforms() ? pageWords_ / 4 : pageWords_ / 4 * 3;
    if (page.usedWords() > 0 && page.usedWords() + packed.words.size() > limit) return false;
    mesh.span = page.allocate(packed.words.size());
    if (mesh.span == nullptr || image == nullptr) return mesh.span != nullptr;
    mesh.alphaTexels = image->copyByPage[page.number()].lock();
    if (mesh.alphaTexels == nullptr) mesh.alphaTexels = page.allocate(image->texels->size());
    return mesh.alphaTexels != nullptr;
}

std::shared_ptr<const Mesh> Geometry::place(PackedMesh packed, AlphaImage* image, PendingGeometry& pending) {
    auto mesh = std::make_shared<Mesh>(Mesh{.layout = packed.layout});
    const auto fits = [&](Page& page) { return tryPage(page, packed, image, *mesh); };
    if (std::none_of(pages_.begin(), pages_.end(), fits) &&
        !fits(pages_.emplace_back(static_cast<uint32_t>(pages_.size()), pageWords_))) {
        mesh.reset();
        pages_.pop_back();
        fail(SUNFIT_LIMIT_EXCEEDED, "the mesh and its alpha image do not fit this device's largest buffer together");
    }

    if (packed.layout.alphaTest != glsl::kAbsent) {
        glsl::AlphaTest test = packed.alphaTest;
        test.uvs = mesh->placed(test.uvs);
        test.alphas = mesh->placed(test.alphas);
        if (image != nullptr) {
            test.size = image->size;
            test.texels = mesh->alphaTexels->offset();
            if (image->copyByPage[mesh->page()].expired())
                pending.uploads.push_back({mesh->alphaTexels, image->texels});
            image->copyByPage[mesh->page()] = mesh->alphaTexels;
        }
        std::memcpy(&packed.words[packed.layout.alphaTest], &test, sizeof test);
    }
    pending.uploads.push_back({mesh->span, std::make_shared<std::vector<uint32_t>>(std::move(packed.words))});
    for (const BufferRead& read : packed.reads) pending.reads.push_back({mesh->span, read});
    pending.unbounded.push_back(restShape(mesh));
    return mesh;
}

Shape Geometry::shapeForInstance(const std::shared_ptr<const Mesh>& mesh) {
    const MeshLayout& layout = mesh->layout;
    if (!layout.deforms()) return restShape(mesh);

    const auto vectorWords = static_cast<uint32_t>(gpu::roundUp(uint64_t{3} * layout.vertexCount, kSpanAlignmentWords));
    const bool normals = layout.normals != glsl::kAbsent;
    const uint32_t beforeClusters = (normals ? 2 : 1) * vectorWords + glsl::kBoxWords;
    std::shared_ptr<Span> copy =
        mesh->span->page().allocate(beforeClusters + uint64_t{layout.clusterCount} * glsl::kClusterWords);
    if (copy == nullptr) {
        fail(SUNFIT_LIMIT_EXCEEDED,
             "the mesh's buffer has no room for another posed copy; add the mesh again for more instances");
    }
    const uint32_t start = copy->offset();
    return {mesh, std::move(copy), start, normals ? start + vectorWords : glsl::kAbsent, start + beforeClusters};
}

}  // namespace sunfit::shadows
