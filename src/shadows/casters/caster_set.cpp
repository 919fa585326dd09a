#include "src/shadows/casters/caster_set.h"

namespace sunfit::shadows {
namespace {

Matrix checkedTransform(const sunfit_instance_desc& desc) {
    require(allFinite(desc.world_from_mesh, 16), "world_from_mesh is not finite, or holds a number past ",
            kLargestNumber);
    const Matrix matrix = Matrix::from(desc.world_from_mesh);
    require(std::abs(matrix.at(3, 0)) + std::abs(matrix.at(3, 1)) + std::abs(matrix.at(3, 2)) < 1e-4,
            "world_from_mesh's last row does not start with 0, 0, 0; matrices are column-major");
    return matrix;
}

void setTransform(glsl::Instance& instance, const Matrix& worldFromMesh) {
    const SplitPosition translation(worldFromMesh.column(3));
    for (size_t row = 0; row < 3; ++row) {
        instance.rows[row] = toVec4({worldFromMesh.at(row, 0), worldFromMesh.at(row, 1), worldFromMesh.at(row, 2)},
                                    translation.high[row]);
        instance.translationLow[row] = translation.low[row];
    }
}

void requireHostBuffers(const gpu::Device& device) {
    requireSupport(device.capabilities().compute, device.capabilities(), "reading from a buffer of the host's");
}

}  // namespace

CasterSet::CasterSet(gpu::Device& device, uint64_t number)
    : device_(device),
      geometry_(
          static_cast<uint32_t>(device.capabilities().maxBufferBytes / 4 / kSpanAlignmentWords * kSpanAlignmentWords)),
      images_(1, number, "alpha image"),
      meshes_(2, number, "mesh"),
      instances_(3, number, "instance"),
      buffers_(std::make_shared<CasterBuffers>()) {
    buffers_->version.set = number;
}

sunfit_alpha_image CasterSet::addAlphaImage(const sunfit_alpha_image_desc& desc) {
    auto image = std::make_shared<AlphaImage>(desc, geometry_.pageWords());
    const std::scoped_lock lock(mutex_);
    return images_.add(std::move(image));
}

void CasterSet::removeAlphaImage(sunfit_alpha_image name) {
    const std::scoped_lock lock(mutex_);
    images_.remove(name);
}

sunfit_mesh CasterSet::addMesh(const sunfit_mesh_desc& desc) {
    PackedMesh packed(desc, geometry_.pageWords());
    if (!packed.reads.empty()) requireHostBuffers(device_);
    const std::scoped_lock lock(mutex_);
    AlphaImage* image = desc.alpha.cutoff > 0 && desc.alpha.image != 0 ? images_.at(desc.alpha.image).get() : nullptr;
    return meshes_.add(geometry_.place(std::move(packed), image, pending_));
}

void CasterSet::removeMesh(sunfit_mesh name) {
    const std::scoped_lock lock(mutex_);
    meshes_.remove(name);
}

CasterSet::Edit& CasterSet::editOf(uint32_t slot) {
    if (slot >= editOfSlot_.size()) editOfSlot_.resize(size_t{slot} + 1, glsl::kAbsent);
    if (editOfSlot_[slot] == glsl::kAbsent) {
        edits_.push_back({.slot = slot});
        editOfSlot_[slot] = static_cast<uint32_t>(edits_.size() - 1);
    }
    return edits_[editOfSlot_[slot]];
}

void CasterSet::count(const Shape& shape, int sign) {
    const MeshLayout& layout = shape.mesh->layout;
    // Unsigned arithmetic wraps, so this subtracts too.
    const auto factor = static_cast<uint64_t>(int64_t{sign});
    totals_.triangles += factor * layout.triangleCount;
    totals_.clusters += factor * layout.clusterCount;
    totals_.bundles += factor * gpu::groupsFor(layout.clusterCount, glsl::kBundleClusters);
    totals_.alphaTested += layout.alphaTest != glsl::kAbsent ? factor : 0;
}

sunfit_instance CasterSet::addInstance(const sunfit_instance_desc& desc) {
    const Matrix worldFromMesh = checkedTransform(desc);
    const std::scoped_lock lock(mutex_);
    const uint64_t most = device_.capabilities().maxBufferBytes / sizeof(glsl::InstanceEdit);
    if (instances_.nextSlot() >= most)
        fail(SUNFIT_LIMIT_EXCEEDED, "a caster set holds ", most, " instances on this device");

    const Shape shape = Geometry::shapeForInstance(meshes_.at(desc.mesh));
    Edit& edit = editOf(instances_.nextSlot());
    const sunfit_instance name = instances_.add({shape, desc.hidden_views});
    edit = {.slot = edit.slot, .worldFromMesh = worldFromMesh};
    if (shape.copy) edit.bend = PendingGeometry::Pose{shape};
    count(shape, 1);
    return name;
}

void CasterSet::updateInstance(sunfit_instance name, const sunfit_instance_desc& desc) {
    const Matrix worldFromMesh = checkedTransform(desc);
    const std::scoped_lock lock(mutex_);
    Instance& instance = instances_.at(name);
    const std::shared_ptr<const Mesh>& mesh = meshes_.at(desc.mesh);
    std::optional<Shape> shape;
    if (mesh != instance.shape.mesh) shape = Geometry::shapeForInstance(mesh);

    Edit& edit = editOf(Names<Instance>::slotOf(name));
    edit.worldFromMesh = worldFromMesh;
    edit.transformRead = glsl::kAbsent;
    instance.hiddenViews = desc.hidden_views;
    if (!shape) return;
    edit.bend = shape->copy ? Bend(PendingGeometry::Pose{*shape}) : Bend();
    count(instance.shape, -1);
    count(*shape, 1);
    instance.shape = std::move(*shape);
}

void CasterSet::removeInstance(sunfit_instance name) {
    const std::scoped_lock lock(mutex_);
    const Shape& shape = instances_.at(name).shape;
    Edit& edit = editOf(Names<Instance>::slotOf(name));
    edit = {.slot = edit.slot};
    count(shape, -1);
    instances_.remove(name);
}

void CasterSet::setPose(sunfit_instance name, const sunfit_pose& pose) {
    const std::scoped_lock lock(mutex_);
    PendingGeometry::Pose bend{instances_.at(name).shape};
    const MeshLayout& layout = bend.shape.mesh->layout;
    require(layout.rigged(), "the instance's mesh has no rig to pose");
    require(layout.jointCount == 0 || pose.joint_matrices != nullptr, "the rig has joints, but joint_matrices is null");
    require(layout.morphCount == 0 || pose.morph_weights != nullptr,
            "the rig has morph targets, but morph_weights is null");
    require(allFinite(pose.joint_matrices, size_t{16} * layout.jointCount),
            "joint_matrices holds a number that is not finite");
    require(allFinite(pose.morph_weights, layout.morphCount), "morph_weights holds a number that is not finite");

    bend.jointRows.reserve(size_t{3} * layout.jointCount);
    for (size_t row = 0; row < size_t{3} * layout.jointCount; ++row) {
        const float* first = pose.joint_matrices + row / 3 * 16 + row % 3;
        bend.jointRows.push_back({first[0], first[4], first[8], first[12]});
    }
    for (uint32_t target = 0; target < layout.morphCount; ++target) {
        if (pose.morph_weights[target] != 0)
            bend.morphs.push_back({static_cast<float>(target), pose.morph_weights[target]});
    }
    editOf(Names<Instance>::slotOf(name)).bend = std::move(bend);
}

void CasterSet::setPositions(sunfit_instance name, const sunfit_stream& positions) {
    const std::scoped_lock lock(mutex_);
    const Shape& shape = instances_.at(name).shape;
    require(shape.mesh->layout.hostDeforms, "the instance's mesh was added without host_deforms");
    const Stream stream(positions, Stream::Holds::Floats, shape.mesh->layout.vertexCount, 3, "positions");
    require(stream.present(), "positions has neither data nor a buffer");
    if (!stream.onCpu()) requireHostBuffers(device_);

    Bend bend = PendingGeometry::Read{shape.copy, stream.bufferRead(0)};
    if (stream.onCpu()) {
        auto words = std::make_shared<std::vector<uint32_t>>(stream.words());
        std::memcpy(words->data(), stream.floats().data(), words->size() * sizeof(uint32_t));
        bend = PendingGeometry::Upload{shape.copy, std::move(words)};
    }
    editOf(Names<Instance>::slotOf(name)).bend = std::move(bend);
}

void CasterSet::readTransforms(std::span<const sunfit_instance> names, const sunfit_stream& rows,
                               const Vector& origin) {
    const Stream stream(rows, Stream::Holds::Floats, static_cast<uint32_t>(names.size()), 12, "rows");
    require(stream.present() && !stream.onCpu(),
            "rows must be in a buffer; sunfit_instance_update takes matrices from the CPU");
    requireHostBuffers(device_);
    require(std::abs(origin.x) + std::abs(origin.y) + std::abs(origin.z) <= kLargestNumber, "origin is not finite");
    if (names.empty()) return;

    const std::scoped_lock lock(mutex_);
    TransformRead transforms{stream.bufferRead(0)};
    transforms.read.layout.originHigh = SplitPosition(origin).high;
    transforms.read.layout.originLow = SplitPosition(origin).low;
    for (const sunfit_instance name : names) {
        instances_.at(name);
        transforms.slots.push_back(Names<Instance>::slotOf(name));
    }
    transformReads_.push_back(std::move(transforms));
    for (const uint32_t slot : transformReads_.back().slots)
        editOf(slot).transformRead = static_cast<uint32_t>(transformReads_.size() - 1);
}

/// Leaves the set as it is, so that an update that fails can be made again.
CasterUpdate CasterSet::gatherUpdate() {
    CasterUpdate update{.geometry = pending_, .slotCount = static_cast<uint32_t>(editOfSlot_.size())};
    update.edits.reserve(edits_.size());
    for (const Edit& edit : edits_) {
        glsl::InstanceEdit& record = update.edits.emplace_back();
        record.slot = edit.slot;
        record.instance.page = glsl::kAbsent;
        const Instance* instance = edit.slot < instances_.slotCount() ? instances_.inSlot(edit.slot) : nullptr;
        if (instance == nullptr) continue;

        const Shape& shape = instance->shape;
        const Mesh& mesh = *shape.mesh;
        record.instance = {.page = mesh.page(),
                           .hiddenViews = instance->hiddenViews,
                           .clusterCount = mesh.layout.clusterCount,
                           .positions = shape.positions,
                           .indices = mesh.placed(mesh.layout.indices),
                           .clusters = shape.clusters,
                           .alphaTest = mesh.placed(mesh.layout.alphaTest)};
        record.keepTransform = edit.worldFromMesh ? 0 : 1;
        if (edit.worldFromMesh) setTransform(record.instance, *edit.worldFromMesh);

        if (std::holds_alternative<std::monostate>(edit.bend)) continue;
        if (const auto* pose = std::get_if<PendingGeometry::Pose>(&edit.bend)) update.geometry.poses.push_back(*pose);
        if (const auto* upload = std::get_if<PendingGeometry::Upload>(&edit.bend))
            update.geometry.uploads.push_back(*upload);
        if (const auto* read = std::get_if<PendingGeometry::Read>(&edit.bend)) update.geometry.reads.push_back(*read);
        update.geometry.unbounded.push_back(shape);
    }
    for (uint32_t number = 0; number < transformReads_.size(); ++number) {
        BufferRead& read = update.transformReads.emplace_back(transformReads_[number].read);
        read.layout.destination = static_cast<uint32_t>(update.editOfTransform.size());
        for (const uint32_t slot : transformReads_[number].slots) {
            // A later call for the same instance wins.
            const uint32_t edit = editOfSlot_[slot];
            update.editOfTransform.push_back(edits_[edit].transformRead == number ? edit : glsl::kAbsent);
        }
    }
    return update;
}

void CasterSet::settleLastFrame() {
    if (fate_ == device_.fate()) return;
    if (gpu::isDiscarded(fate_)) {
        lost_.insert(lost_.begin(), std::make_move_iterator(recorded_.begin()),
                     std::make_move_iterator(recorded_.end()));
        static_cast<CasterStores&>(*buffers_) = std::move(storesBefore_);
    }
    recorded_.clear();
    storesBefore_ = {};
    fate_.reset();
}

/// Takes `update` only once it is recorded.
void CasterSet::record(gpu::Commands& commands, CasterUpdate& update) {
    if (!fate_) storesBefore_ = *buffers_;
    fate_ = device_.fate();
    recorded_.reserve(recorded_.size() + 1);
    recordUpdate(device_, commands, geometry_, update, *buffers_);
    recorded_.push_back(std::move(update));
}

void CasterSet::update(gpu::Commands& commands) {
    const std::scoped_lock lock(mutex_);
    settleLastFrame();
    for (; !lost_.empty(); lost_.pop_front()) record(commands, lost_.front());
    if (edits_.empty() && pending_.empty()) return;
    CasterUpdate gathered = gatherUpdate();
    record(commands, gathered);
    buffers_->totals = totals_;

    for (const Edit& edit : edits_) editOfSlot_[edit.slot] = glsl::kAbsent;
    edits_.clear();
    transformReads_.clear();
    pending_ = {};
}

void CasterSet::requireUpdated() const {
    if (gpu::isDiscarded(fate_) || !lost_.empty())
        fail(SUNFIT_INVALID_ORDER, "the casters' last update was discarded, so they need another");
    if (!edits_.empty()) fail(SUNFIT_INVALID_ORDER, "instances have been edited since the casters' last update");
}

std::shared_ptr<const CasterBuffers> CasterSet::buffers() {
    const std::scoped_lock lock(mutex_);
    requireUpdated();
    return buffers_;
}

std::array<gpu::BufferRange, 2> CasterSet::posedVertices(sunfit_instance name) {
    const std::scoped_lock lock(mutex_);
    const Shape& shape = instances_.at(name).shape;
    require(shape.copy != nullptr, "the instance's mesh has no rig, and the host does not deform it");
    requireUpdated();
    const auto range = [&](uint32_t offset) {
        if (offset == glsl::kAbsent) return gpu::BufferRange();
        return gpu::BufferRange(*buffers_->pages[shape.mesh->page()], uint64_t{offset} * 4,
                                uint64_t{12} * shape.mesh->layout.vertexCount);
    };
    return {range(shape.positions), range(shape.normals)};
}

}  // namespace sunfit::shadows
