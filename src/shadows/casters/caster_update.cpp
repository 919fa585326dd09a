#include "src/shadows/casters/caster_update.h"

#include "shadow_shaders.h"
#include "src/shadows/gather/roster.h"

namespace sunfit::shadows {
namespace {

using gpu::storage;
using gpu::uniform;

// With more edits than this, views redraw everything sooner than they find what was touched.
constexpr size_t kMostListedChanges = 4096;

gpu::Groups groupsOfTasks(size_t items) { return linearGroups(gpu::groupsFor(items, glsl::kTaskSize)); }

class Recorder {
public:
    Recorder(gpu::Device& device, gpu::Commands& commands, CasterBuffers& buffers)
        : device_(device), commands_(commands), buffers_(buffers) {}

    void makeRoom(const Geometry& geometry, uint32_t slotCount);
    void upload(const PendingGeometry& pending);
    void pose(const std::vector<PendingGeometry::Pose>& poses);
    void bound(const std::vector<Shape>& shapes);
    void editInstances(const CasterUpdate& update);

private:
    void capturePose(const gpu::Buffer& page, const glsl::PoseTask& task, const gpu::Binding& poseData);
    void grow(CasterStores::Buffer& buffer, uint64_t bytes, uint32_t fillWord);
    template <typename Bind>
    void readFromHost(const BufferRead& read, Bind dispatch);
    template <typename Task, typename Dispatch>
    void forEachBatch(const std::map<uint32_t, std::vector<Task>>& tasksByPage, Dispatch dispatch);
    const gpu::Buffer& pageOf(const Span& span) const { return *buffers_.pages[span.page().number()]; }

    gpu::Device& device_;
    gpu::Commands& commands_;
    CasterBuffers& buffers_;
};

/// Keeps the contents.
void Recorder::grow(CasterStores::Buffer& buffer, uint64_t bytes, uint32_t fillWord) {
    const uint64_t oldBytes = buffer ? buffer->bytes() : 0;
    if (buffer && oldBytes >= bytes) return;
    const uint64_t roomy = gpu::roundUp(oldBytes + oldBytes / 2, 256);
    BufferPointer larger =
        device_.createBuffer(std::max(bytes, std::min(roomy, device_.capabilities().maxBufferBytes / 4 * 4)),
                             gpu::Memory::Device, "casters");
    if (buffer) commands_.copy(*buffer, *larger, 0);
    commands_.fill({*larger, oldBytes}, fillWord);
    buffer = std::move(larger);
}

void Recorder::makeRoom(const Geometry& geometry, uint32_t slotCount) {
    buffers_.pages.resize(geometry.pages().size());
    for (const Page& page : geometry.pages()) grow(buffers_.pages[page.number()], uint64_t{page.endWords()} * 4, 0);
    grow(buffers_.instances, uint64_t{std::max(slotCount, 1U)} * sizeof(glsl::Instance), glsl::kAbsent);
    grow(buffers_.box, glsl::kBoxWords * sizeof(uint32_t), 0);
    commands_.barrier(gpu::kTransfer, gpu::kTransfer);
}

/// Binds no more of the host's buffer at once than the device allows.
template <typename Bind>
void Recorder::readFromHost(const BufferRead& read, Bind dispatch) {
    const gpu::Capabilities& limits = device_.capabilities();
    const BufferPointer source = device_.borrowBuffer(read.buffer);
    const uint64_t most =
        std::clamp<uint64_t>((limits.maxBufferBytes - limits.bindingAlignmentBytes - 4) / read.layout.strideBytes, 1,
                             uint64_t{limits.maxDispatchGroups} * glsl::kGroupsPerRow * glsl::kTaskSize);
    for (uint64_t first = 0; first < read.layout.count; first += most) {
        BufferRead part = read;
        const uint64_t start = read.offsetBytes + first * read.layout.strideBytes;
        part.layout.count = static_cast<uint32_t>(std::min<uint64_t>(most, read.layout.count - first));
        part.layout.offsetBytes = static_cast<uint32_t>(start % limits.bindingAlignmentBytes);
        const gpu::BufferRange range(*source, start - part.layout.offsetBytes,
                                     gpu::roundUp(part.layout.offsetBytes + part.bytes(), 4));
        dispatch(part.layout, static_cast<uint32_t>(first), storage(range));
    }
}

void Recorder::upload(const PendingGeometry& pending) {
    for (const PendingGeometry::Upload& entry : pending.uploads) {
        commands_.copy(uploadAll(commands_, *entry.words), pageOf(*entry.span), uint64_t{entry.span->offset()} * 4);
    }
    commands_.barrier(gpu::kTransfer, gpu::kCompute);
    for (const PendingGeometry::Read& entry : pending.reads) {
        readFromHost(entry.read, [&](glsl::Import part, uint32_t first, const gpu::Binding& source) {
            // Each import binds only what it writes, so that they need no barriers between them.
            const uint64_t start = uint64_t{4} * (entry.span->offset() + part.destination + first * part.components);
            const uint64_t slack = start % device_.capabilities().bindingAlignmentBytes;
            part.destination = static_cast<uint32_t>(slack / 4);
            const gpu::BufferRange target(pageOf(*entry.span), start - slack,
                                          slack + uint64_t{4} * part.count * part.components);
            if (slack != 0) computeBarrier(commands_);
            commands_.dispatch({&shaders::importStream},
                               {uniform(commands_.uploadValue(part)), source, storage(target)},
                               groupsOfTasks(part.count));
        });
    }
    if (!pending.reads.empty()) computeBarrier(commands_);
}

template <typename Task, typename Dispatch>
void Recorder::forEachBatch(const std::map<uint32_t, std::vector<Task>>& tasksByPage, Dispatch dispatch) {
    const gpu::Capabilities& limits = device_.capabilities();
    const uint64_t most =
        std::min(limits.maxBufferBytes / sizeof(Task), uint64_t{limits.maxDispatchGroups} * glsl::kGroupsPerRow);
    for (const auto& [page, tasks] : tasksByPage) {
        for (size_t first = 0; first < tasks.size(); first += most) {
            const auto batch = std::span(tasks).subspan(first, std::min<size_t>(most, tasks.size() - first));
            dispatch(storage(*buffers_.pages[page]), storage(commands_.upload(std::as_bytes(batch))),
                     linearGroups(static_cast<uint32_t>(batch.size())));
            computeBarrier(commands_);
        }
    }
}

void Recorder::pose(const std::vector<PendingGeometry::Pose>& poses) {
    if (poses.empty()) return;
    std::map<uint32_t, std::vector<glsl::PoseTask>> tasks;
    std::vector<glsl::vec4> data(1);
    for (const auto& [shape, jointRows, morphs] : poses) {
        const Mesh& mesh = *shape.mesh;
        glsl::PoseTask task{.vertexCount = mesh.layout.vertexCount,
                            .restPositions = mesh.placed(mesh.layout.positions),
                            .restNormals = mesh.placed(mesh.layout.normals),
                            .positions = shape.positions,
                            .normals = shape.normals,
                            .jointsPerVertex = jointRows.empty() ? 0 : mesh.layout.jointsPerVertex,
                            .influences = mesh.placed(mesh.layout.influences),
                            .morphOffsets = mesh.placed(mesh.layout.morphOffsets),
                            .morphCount = static_cast<uint32_t>(morphs.size()),
                            .morphs = static_cast<uint32_t>(data.size()),
                            .matrices = static_cast<uint32_t>(data.size() + morphs.size())};
        data.insert(data.end(), morphs.begin(), morphs.end());
        data.insert(data.end(), jointRows.begin(), jointRows.end());
        std::vector<glsl::PoseTask>& list = tasks[mesh.page()];
        const uint32_t step = device_.capabilities().compute ? glsl::kTaskSize : task.vertexCount;
        for (; task.firstVertex < task.vertexCount; task.firstVertex += step) list.push_back(task);
    }
    const gpu::Binding poseData = storage(uploadAll(commands_, data));
    if (!device_.capabilities().compute) {
        for (const auto& [page, list] : tasks) {
            for (const glsl::PoseTask& task : list) capturePose(*buffers_.pages[page], task, poseData);
        }
        return;
    }
    forEachBatch(tasks, [&](const gpu::Binding& page, const gpu::Binding& batch, gpu::Groups groups) {
        commands_.dispatch({&shaders::poseVertices}, {page, batch, poseData}, groups);
    });
}

void Recorder::capturePose(const gpu::Buffer& page, const glsl::PoseTask& task, const gpu::Binding& poseData) {
    const gpu::Binding constants = uniform(commands_.uploadValue(task));
    for (const uint32_t offset : {task.positions, task.normals}) {
        if (offset == glsl::kAbsent) continue;
        commands_.capture({.vertex = &shaders::capturePose, .constants = {offset == task.normals}},
                          {storage(page), constants, poseData}, task.vertexCount,
                          {page, uint64_t{4} * offset, sizeof(glsl::vec3) * task.vertexCount});
    }
}

void Recorder::bound(const std::vector<Shape>& shapes) {
    std::map<uint32_t, std::vector<glsl::BoundsTask>> tasks;
    for (const Shape& shape : shapes) {
        const Mesh& mesh = *shape.mesh;
        for (uint32_t first = 0; first < mesh.layout.clusterCount; first += glsl::kTaskSize) {
            tasks[mesh.page()].push_back({first, mesh.layout.clusterCount, mesh.placed(mesh.layout.clusters),
                                          shape.clusters, shape.positions, mesh.placed(mesh.layout.indices)});
        }
    }
    forEachBatch(tasks, [&](const gpu::Binding& page, const gpu::Binding& batch, gpu::Groups groups) {
        commands_.dispatch({&shaders::boundClusters, {true}}, {page, batch}, groups);
        computeBarrier(commands_);
        commands_.dispatch({&shaders::boundClusters, {false}}, {page, batch}, groups);
    });
}

void Recorder::editInstances(const CasterUpdate& update) {
    const gpu::Binding edits = storage(uploadAll(commands_, update.edits));
    if (!update.transformReads.empty()) {
        const gpu::Binding targets = storage(uploadAll(commands_, update.editOfTransform));
        for (const BufferRead& read : update.transformReads) {
            readFromHost(read, [&](glsl::Import part, uint32_t first, const gpu::Binding& source) {
                part.destination += first;
                commands_.dispatch({&shaders::importTransforms},
                                   {uniform(commands_.uploadValue(part)), source, targets, edits},
                                   groupsOfTasks(part.count));
                computeBarrier(commands_);
            });
        }
    }

    const uint64_t changeBytes = 2 * update.edits.size() * sizeof(glsl::Instance);
    const bool listed =
        update.edits.size() <= kMostListedChanges && changeBytes <= device_.capabilities().maxBufferBytes;
    buffers_.changes.reset();
    ensureBuffer(device_, buffers_.changeBuffer, listed ? changeBytes : sizeof(glsl::Instance));
    const gpu::BufferRange changes(*buffers_.changeBuffer, 0, listed ? changeBytes : sizeof(glsl::Instance));
    for (uint32_t page = 0; page < buffers_.pages.size(); ++page) {
        commands_.dispatch({&shaders::editInstances},
                           {storage(*buffers_.pages[page]), uniform(commands_.uploadValue(glsl::uvec4{page})), edits,
                            storage(*buffers_.instances), storage(changes)},
                           groupsOfTasks(update.edits.size()));
        computeBarrier(commands_);
    }
    const gpu::BufferRange used(*buffers_.instances, 0, uint64_t{update.slotCount} * sizeof(glsl::Instance));
    commands_.dispatch({&shaders::boundInstances}, {storage(used), storage(*buffers_.box)},
                       groupsOfTasks(update.slotCount));

    if (listed) buffers_.changes = changes;
}

}  // namespace

void recordUpdate(gpu::Device& device, gpu::Commands& commands, const Geometry& geometry, const CasterUpdate& update,
                  CasterBuffers& buffers) {
    Recorder recorder(device, commands, buffers);
    commands.barrier(gpu::kAnyGpu, gpu::kTransfer | gpu::kCompute);
    recorder.makeRoom(geometry, update.slotCount);
    if (!update.edits.empty()) commands.fill(*buffers.box, 0);
    recorder.upload(update.geometry);
    recorder.pose(update.geometry.poses);
    if (device.capabilities().compute) {
        recorder.bound(update.geometry.unbounded);
        if (!update.edits.empty()) recorder.editInstances(update);
    } else {
        if (!buffers.roster) buffers.roster = std::make_shared<Roster>();
        buffers.roster->update(commands, update, buffers);
    }
    if (!update.edits.empty()) {
        buffers.slotCount = update.slotCount;
        ++buffers.version.edits;
    }
    commands.barrier(gpu::kCompute | gpu::kTransfer, gpu::kAnyGpu);
}

}  // namespace sunfit::shadows
