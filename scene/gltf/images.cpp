#include "scene/gltf/images.h"

#include <stb_image.h>
#include <webp/decode.h>

#include "scene/gltf/parallel.h"
#include "scene/png.h"

namespace sunfit::scene::gltf {
namespace {

struct ImageJob {
    uint32_t indexInFile = 0;
    std::vector<Texture*> users;
    std::vector<uint8_t> fileBytes;
    Bytes encoded;
    bool webp = false;
    Image image;
    std::string problem;

    template <typename Step>
    void attempt(const Step& step) {
        try {
            if (problem.empty()) step();
        } catch (const std::runtime_error& error) {
            problem = error.what();
        }
    }
};

std::vector<ImageJob> listUsedImages(std::vector<Material>& materials) {
    std::map<uint32_t, std::vector<Texture*>> usersByImage;
    for (Material& material : materials) {
        for (Texture* texture : {&material.baseColorTexture, &material.metallicRoughnessTexture,
                                 &material.normalTexture, &material.occlusionTexture, &material.emissiveTexture}) {
            if (texture->image != kNone) usersByImage[texture->image].push_back(texture);
        }
    }
    std::vector<ImageJob> jobs;
    jobs.reserve(usersByImage.size());
    for (auto& [image, users] : usersByImage) jobs.push_back({.indexInFile = image, .users = std::move(users)});
    return jobs;
}

void readEncoded(const ImageSource& source, Buffers& buffers, ImageJob& job) {
    if (source.bufferView >= 0) {
        job.encoded = buffers.view(source.bufferView);
        return;
    }
    job.attempt([&] {
        if (source.uri.empty()) fail("it has no uri and no bufferView");
        job.fileBytes = buffers.readUri(source.uri);
        job.encoded = job.fileBytes;
    });
}

/// Reads the header alone, so that sizes are checked before any pixel is allocated.
void measure(ImageJob& job, Budget& imageBytes) {
    int width = 0;
    int height = 0;
    job.webp = WebPGetInfo(job.encoded.data(), job.encoded.size(), &width, &height) != 0;
    const auto size = static_cast<int>(std::min<size_t>(job.encoded.size(), std::numeric_limits<int>::max()));
    job.attempt([&] {
        if (!job.webp && stbi_info_from_memory(job.encoded.data(), size, &width, &height, nullptr) == 0) {
            fail("it is not a PNG, JPEG or WebP image of a size that can be decoded");
        }
    });
    if (!job.problem.empty()) return;
    job.image = {.width = static_cast<uint32_t>(width), .height = static_cast<uint32_t>(height)};
    requireWithin(kImageSide, std::max(job.image.width, job.image.height));
    imageBytes.spend(uint64_t{job.image.width} * job.image.height, 4);
}

void decode(ImageJob& job) {
    Image& image = job.image;
    if (!job.webp) {
        image = decodeImage(job.encoded);
        return;
    }
    image.rgba.resize(size_t{4} * image.width * image.height);
    if (WebPDecodeRGBAInto(job.encoded.data(), job.encoded.size(), image.rgba.data(), image.rgba.size(),
                           static_cast<int>(4 * image.width)) == nullptr) {
        fail("the WebP image is damaged");
    }
}

}  // namespace

void readImages(const Document& document, Buffers& buffers, Scene& scene) {
    std::vector<ImageJob> jobs = listUsedImages(scene.materials);
    const auto label = [&](const ImageJob& job) {
        const ImageSource& source = document.images[job.indexInFile];
        const std::string fileName = describeUri(source.uri);
        return describe("image", job.indexInFile, fileName.empty() ? source.name : fileName);
    };
    Budget imageBytes(kImageBytes);
    for (ImageJob& job : jobs) {
        withContext(label(job), [&] {
            readEncoded(document.images[job.indexInFile], buffers, job);
            measure(job, imageBytes);
        });
    }
    forEachInParallel(jobs.size(), [&](size_t i) { jobs[i].attempt([&] { decode(jobs[i]); }); });

    for (ImageJob& job : jobs) {
        for (Texture* user : job.users)
            user->image = job.problem.empty() ? static_cast<uint32_t>(scene.images.size()) : kNone;
        if (job.problem.empty()) {
            scene.images.push_back(std::move(job.image));
        } else {
            scene.warnings.push_back(
                fmt::format("{} is replaced by its material's factor: {}", label(job), job.problem));
        }
    }
}

}  // namespace sunfit::scene::gltf
