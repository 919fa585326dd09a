// Where meshes, alpha images and posed copies lie in the pages, and what still has to be sent there.
#pragma once

#include <deque>

#include "src/shadows/casters/mesh.h"
#include "src/shadows/casters/page.h"

namespace sunfit::shadows {

/// A draw binds one page, so each page whose meshes use the image gets a copy.
struct AlphaImage {
    /// Throws Misuse.
    AlphaImage(const sunfit_alpha_image_desc& desc, uint32_t maxWords);

    glsl::uvec2 size;
    std::shared_ptr<std::vector<uint32_t>> texels;
    std::map<uint32_t, std::weak_ptr<Span>> copyByPage;
};

struct Mesh {
    MeshLayout layout;
    std::shared_ptr<Span> span;
    std::shared_ptr<Span> alphaTexels;

    uint32_t page() const { return span->page().number(); }
    /// From an offset of the layout's to one within the page.
    uint32_t placed(uint32_t offset) const { return offset == glsl::kAbsent ? offset : span->offset() + offset; }
};

/// The vertices and cluster boxes that an instance is drawn from: its mesh's, or a copy of its own that can bend.
struct Shape {
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<Span> copy;
    uint32_t positions = 0;
    uint32_t normals = glsl::kAbsent;
    uint32_t clusters = 0;
};

/// Work for the next update. Each entry holds its span, so that no two of them write the same words.
struct PendingGeometry {
    struct Upload {
        std::shared_ptr<Span> span;  ///< Filled from its start.
        std::shared_ptr<const std::vector<uint32_t>> words;
    };
    struct Read {
        std::shared_ptr<Span> span;
        BufferRead read;  ///< Its destination counts from the span's start.
    };
    struct Pose {
        Shape shape;
        std::vector<glsl::vec4> jointRows;  ///< Empty in the rest pose.
        std::vector<glsl::vec4> morphs;     ///< Target and weight.
    };

    std::vector<Upload> uploads;
    std::vector<Read> reads;
    std::vector<Pose> poses;
    std::vector<Shape> unbounded;

    bool empty() const { return unbounded.empty(); }
};

class Geometry {
public:
    explicit Geometry(uint32_t pageWords) : pageWords_(pageWords) {}

    uint32_t pageWords() const { return pageWords_; }
    const std::deque<Page>& pages() const { return pages_; }

    /// These throw Misuse when there is no room.
    std::shared_ptr<const Mesh> place(PackedMesh packed, AlphaImage* image, PendingGeometry& pending);
    static Shape shapeForInstance(const std::shared_ptr<const Mesh>& mesh);

private:
    bool tryPage(Page& page, const PackedMesh& packed, AlphaImage* image, Mesh& mesh) const;

    uint32_t pageWords_;
    std::deque<Page> pages_;
};

}  // namespace sunfit::shadows
