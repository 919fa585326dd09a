#include "src/shadows/gather/roster.h"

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

void Roster::update(gpu::Commands& commands, const CasterUpdate& update, const CasterBuffers& buffers) {
    outlineShapes(update.geometry);
    if (update.edits.empty()) return;
    instances_.resize(update.slotCount, {.page = glsl::kAbsent});
    std::set<ShapeKey> editedShapes;
    std::vector<glsl::Instance> states;
    for (const glsl::InstanceEdit& each : update.edits) {
        edit(each, editedShapes);
        states.push_back(instances_[each.slot]);
    }
    const gpu::BufferRange uploaded = uploadAll(commands, states);
    constexpr uint64_t kBytes = sizeof(glsl::Instance);
    for (size_t i = 0; i < states.size(); ++i) {
        commands.copy({*uploaded.buffer, uploaded.offset + i * kBytes, kBytes}, *buffers.instances,
                      update.edits[i].slot * kBytes);
    }

    for (const ShapeKey& shape : editedShapes) {
        Crowd& crowd = groups_.at(shape).crowd;
        crowd.settle();
        if (crowd.size() == 0) groups_.erase(shape);
    }
    box_ = {};
    for (const auto& [shape, group] : groups_) box_.grow(group.crowd.box());
    if (groups_.empty()) return;
    const auto [low, high] = box_;
    const std::array keys = {keyOf(-low.x), keyOf(-low.y), keyOf(-low.z), keyOf(high.x), keyOf(high.y), keyOf(high.z)};
    commands.copy(commands.uploadValue(keys), *buffers.box, 0);
}

std::vector<const Roster::Group*> Roster::groupsTouching(const Volume& volume) const {
    std::vector<const Group*> found;
    for (const auto& [shape, group] : groups_) {
        if (touches(volume, group.crowd.box())) found.push_back(&group);
    }
    return found;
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

void Roster::edit(const glsl::InstanceEdit& edit, std::set<ShapeKey>& editedShapes) {
    glsl::Instance& instance = instances_[edit.slot];
    const glsl::Instance old = std::exchange(instance, edit.instance);
    const ShapeKey shape(instance.page, instance.positions);
    if (const ShapeKey oldShape(old.page, old.positions); old.page != glsl::kAbsent && oldShape != shape) {
        groups_.at(oldShape).crowd.remove(edit.slot);
        editedShapes.insert(oldShape);
    }
    if (instance.page == glsl::kAbsent) return;
    if (edit.keepTransform != 0) {
        std::copy_n(old.rows, 3, instance.rows);
        instance.translationLow = old.translationLow;
    }
    Group& group = groups_[shape];
    group.outline = outlines_.at(shape);
    instance.center = toVec3(group.outline->box.center());
    instance.halfSize = toVec3(group.outline->box.halfSize());
    group.crowd.set({placedBox(instance, group.outline->box), edit.slot, instance.hiddenViews});
    editedShapes.insert(shape);
}

}  // namespace sunfit::shadows
