#include "src/shadows/gather/roster.h"

#include <numeric>
#include <utility>

namespace sunfit::shadows {
namespace {

/// As keyOf() in shaders/common/keys.glsl.
uint32_t keyOf(double value) {
    const auto bits = std::bit_cast<uint32_t>(static_cast<float>(value));
    return bits ^ (bits >> 31 == 0 ? 0x80000000U : 0xFFFFFFFFU);
}

}  // namespace

Box placedBox(const glsl::Instance& instance, const Box& box) {
    const Box placed = transformed(box, instance.rows);
    return {placed.low + toVector(instance.translationLow), placed.high + toVector(instance.translationLow)};
}

bool touches(const Volume& volume, const Box& box) {
    const Vector center = box.center() - volume.origin;
    return std::ranges::all_of(volume.planes, [&](const Plane& plane) {
        return dot(plane.inward, center) + plane.offset + dot(magnitudes(plane.inward), box.halfSize()) >= 0;
    });
}

void Roster::update(gpu::Commands& commands, const CasterUpdate& update, const CasterBuffers& buffers) {
    outlineShapes(update.geometry);
    if (update.edits.empty()) return;
    entries_.resize(update.slotCount);
    edit(commands, update.edits, *buffers.instances);

    box_ = {};
    for (const uint32_t slot : order_) box_.grow(entries_[slot].box);
    if (order_.empty()) return;
    const auto [low, high] = box_;
    const std::array keys = {keyOf(-low.x), keyOf(-low.y), keyOf(-low.z), keyOf(high.x), keyOf(high.y), keyOf(high.z)};
    commands.copy(commands.uploadValue(keys), *buffers.box, 0);
}

void Roster::outlineShapes(const PendingGeometry& geometry) {
    if (outlines_.size() > 2 * outlinesAfterPruning_) {
        std::erase_if(outlines_, [](const auto& entry) { return entry.second->span.expired(); });
        outlinesAfterPruning_ = outlines_.size();
    }
    std::map<const Span*, std::span<const uint32_t>> uploads;
    for (const PendingGeometry::Upload& upload : geometry.uploads) uploads[upload.span.get()] = *upload.words;
    const auto restOf = [&](const Shape& shape) -> const Outline& {
        return *outlines_.at({shape.mesh->page(), shape.mesh->placed(shape.mesh->layout.positions)});
    };
    const auto keep = [&](const Shape& shape, Outline outline) {
        outlines_[{shape.mesh->page(), shape.positions}] = std::make_shared<Outline>(std::move(outline));
    };
    // Meshes come before their copies.
    for (const Shape& shape : geometry.unbounded) {
        if (!shape.copy) {
            keep(shape, restOutline(*shape.mesh, uploads.at(shape.mesh->span.get())));
        } else if (uploads.contains(shape.copy.get())) {
            keep(shape, deformedOutline(restOf(shape), shape, uploads.at(shape.copy.get())));
        }
    }
    for (const PendingGeometry::Pose& pose : geometry.poses) keep(pose.shape, posedOutline(restOf(pose.shape), pose));
}

void Roster::edit(gpu::Commands& commands, std::span<const glsl::InstanceEdit> edits, const gpu::Buffer& instances) {
    const auto shapeOf = [&](uint32_t slot) {
        return ShapeKey(entries_[slot].instance.page, entries_[slot].instance.positions);
    };
    bool regrouped = false;
    std::array<uint32_t, 2> edited{UINT32_MAX, 0};
    for (const glsl::InstanceEdit& edit : edits) {
        Entry& entry = entries_[edit.slot];
        const ShapeKey oldShape = shapeOf(edit.slot);
        const glsl::Instance old = std::exchange(entry, {edit.instance}).instance;
        regrouped |= oldShape != shapeOf(edit.slot);
        edited = {std::min(edited[0], edit.slot), std::max(edited[1], edit.slot + 1)};
        if (entry.instance.page == glsl::kAbsent) continue;
        if (edit.keepTransform != 0) {
            std::copy_n(old.rows, 3, entry.instance.rows);
            entry.instance.translationLow = old.translationLow;
        }
        entry.outline = outlines_.at(shapeOf(edit.slot));
        entry.instance.center = toVec3(entry.outline->box.center());
        entry.instance.halfSize = toVec3(entry.outline->box.halfSize());
        entry.box = placedBox(entry.instance, entry.outline->box);
    }
    std::vector<glsl::Instance> states;
    for (uint32_t slot = edited[0]; slot < edited[1]; ++slot) states.push_back(entries_[slot].instance);
    commands.copy(uploadAll(commands, states), instances, uint64_t{edited[0]} * sizeof(glsl::Instance));

    if (!regrouped) return;
    order_.resize(entries_.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::erase_if(order_, [&](uint32_t slot) { return entries_[slot].outline == nullptr; });
    std::ranges::sort(order_, {}, shapeOf);
}

}  // namespace sunfit::shadows
