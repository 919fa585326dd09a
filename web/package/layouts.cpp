// Tells JavaScript, in JSON, how the compiler has laid out the C interface's structs. src/structs.ts reads it.
#include <emscripten/emscripten.h>
#include <sunfit/webgl2.h>
#include <sunfit/webgpu.h>

#include <cstddef>
#include <initializer_list>
#include <string>
#include <type_traits>
#include <typeinfo>

namespace {

/// A struct's member, or an enumerator.
struct Member {
    const char* name;
    size_t offsetOrValue;
    const char* type = "";
    size_t length = 0;    ///< Of an array.
    size_t pointers = 0;  ///< Levels of them.
};

template <typename Type>
Member memberOf(Member member) {
    using Bare = std::remove_cv_t<Type>;
    if constexpr (std::is_array_v<Bare>) {
        member.length = std::extent_v<Bare>;
        return memberOf<std::remove_extent_t<Bare>>(member);
    } else if constexpr (std::is_pointer_v<Bare> && std::is_const_v<std::remove_pointer_t<Bare>>) {
        // The other pointers are handles.
        ++member.pointers;
        return memberOf<std::remove_pointer_t<Bare>>(member);
    } else {
        member.type = typeid(std::conditional_t<std::is_pointer_v<Bare>, void*, Bare>).name();
        return member;
    }
}

class Json {
public:
    template <typename Type>
    void add(const char* name, std::initializer_list<Member> members = {}) {
        const char* kind = std::is_enum_v<Type> ? "enum" : std::is_class_v<Type> ? "struct" : "plain";
        open(name, typeid(Type).name(), kind, sizeof(std::conditional_t<std::is_void_v<Type>, char, Type>), members);
    }

    const char* finish() {
        text_.back() = ']';
        return text_.c_str();
    }

private:
    void open(const char* name, const char* type, const char* kind, size_t bytes,
              std::initializer_list<Member> members) {
        text_ += '[';
        put({name, type, kind}, {bytes});
        for (const Member& member : members) {
            text_ += '[';
            put({member.name, member.type}, {member.offsetOrValue, member.length, member.pointers});
            close();
        }
        close();
    }

    void put(std::initializer_list<const char*> words, std::initializer_list<size_t> numbers) {
        for (const char* word : words) text_.append("\"").append(word).append("\",");
        for (const size_t number : numbers) text_.append(std::to_string(number)).append(",");
    }

    void close() { text_.replace(text_.size() - 1, 1, "],"); }

    std::string text_ = "[";
};

// Only a macro can give a name both as text and as a member.
#define MEMBER(name) memberOf<decltype(Struct::name)>({#name, offsetof(Struct, name)})
#define STRUCT(name, ...)                       \
    {                                           \
        using Struct = sunfit_##name;           \
        json.add<Struct>(#name, {__VA_ARGS__}); \
    }

void addPlainTypes(Json& json) {
    json.add<void>("void");
    json.add<bool>("bool");
    json.add<uint8_t>("uint8");
    json.add<uint16_t>("uint16");
    json.add<uint32_t>("uint32");
    json.add<uint64_t>("uint64");
    json.add<float>("float");
    json.add<double>("double");
    json.add<void*>("handle");
}

void addEnums(Json& json) {
    json.add<sunfit_format>("format", {{"float32", SUNFIT_FORMAT_FLOAT32},
                                       {"uint32", SUNFIT_FORMAT_UINT32},
                                       {"uint16", SUNFIT_FORMAT_UINT16},
                                       {"float16", SUNFIT_FORMAT_FLOAT16},
                                       {"snorm16", SUNFIT_FORMAT_SNORM16},
                                       {"unorm16", SUNFIT_FORMAT_UNORM16}});
    json.add<sunfit_wrap>(
        "wrap", {{"repeat", SUNFIT_WRAP_REPEAT}, {"clamp", SUNFIT_WRAP_CLAMP}, {"mirror", SUNFIT_WRAP_MIRROR}});
    json.add<sunfit_fit>("fit", {{"tight", SUNFIT_FIT_TIGHT}, {"sphere", SUNFIT_FIT_SPHERE}});
    json.add<sunfit_filter>("filter", {{"pcf1", SUNFIT_FILTER_PCF1},
                                       {"pcf3", SUNFIT_FILTER_PCF3},
                                       {"pcf5", SUNFIT_FILTER_PCF5},
                                       {"exact", SUNFIT_FILTER_EXACT},
                                       {"vsm16", SUNFIT_FILTER_VSM16},
                                       {"vsm32", SUNFIT_FILTER_VSM32},
                                       {"pcss", SUNFIT_FILTER_PCSS}});
    json.add<sunfit_layout>("layout", {{"array", SUNFIT_LAYOUT_ARRAY}, {"atlas", SUNFIT_LAYOUT_ATLAS}});
    json.add<sunfit_raster>(
        "raster",
        {{"auto", SUNFIT_RASTER_AUTO}, {"hardware", SUNFIT_RASTER_HARDWARE}, {"compute", SUNFIT_RASTER_COMPUTE}});
    json.add<sunfit_depth_precision>(
        "depth_precision",
        {{"float32", SUNFIT_DEPTH_FLOAT32}, {"unorm24", SUNFIT_DEPTH_UNORM24}, {"unorm16", SUNFIT_DEPTH_UNORM16}});
    json.add<sunfit_normal_encoding>(
        "normal_encoding",
        {{"unorm10", SUNFIT_NORMALS_UNORM10}, {"unorm8", SUNFIT_NORMALS_UNORM8}, {"signed", SUNFIT_NORMALS_SIGNED}});
}

void addCasters(Json& json) {
    STRUCT(stream, MEMBER(data), MEMBER(buffer), MEMBER(offset), MEMBER(stride), MEMBER(format));
    STRUCT(alpha_image_desc, MEMBER(alpha), MEMBER(width), MEMBER(height), MEMBER(texel_stride));
    STRUCT(alpha_test, MEMBER(cutoff), MEMBER(image), MEMBER(uvs), MEMBER(alphas), MEMBER(uv_transform), MEMBER(wrap_u),
           MEMBER(wrap_v));
    STRUCT(rig, MEMBER(normals), MEMBER(joint_count), MEMBER(joints_per_vertex), MEMBER(joints), MEMBER(weights),
           MEMBER(morph_target_count), MEMBER(morph_position_offsets), MEMBER(morph_normal_offsets));
    STRUCT(mesh_desc, MEMBER(vertex_count), MEMBER(triangle_count), MEMBER(positions), MEMBER(indices), MEMBER(alpha),
           MEMBER(rig), MEMBER(host_deforms));
    STRUCT(instance_desc, MEMBER(mesh), MEMBER(world_from_mesh), MEMBER(hidden_views));
    STRUCT(pose, MEMBER(joint_matrices), MEMBER(morph_weights));
}

void addViews(Json& json) {
    STRUCT(settings, MEMBER(cascade_count), MEMBER(resolution), MEMBER(fit), MEMBER(filter), MEMBER(raster),
           MEMBER(compute_max_texels), MEMBER(max_distance), MEMBER(view_bit), MEMBER(cover_back_faces),
           MEMBER(disable_caching), MEMBER(disable_culling), MEMBER(edge_samples), MEMBER(mask_only), MEMBER(layout),
           MEMBER(sixteen_bit_maps), MEMBER(sun_degrees), MEMBER(blur_distance), MEMBER(near_distance));
    STRUCT(rect, MEMBER(x), MEMBER(y), MEMBER(width), MEMBER(height));
    STRUCT(camera, MEMBER(world_from_view), MEMBER(clip_from_view), MEMBER(reversed_depth), MEMBER(flipped_y),
           MEMBER(depth_precision), MEMBER(viewport));
    STRUCT(box, MEMBER(min), MEMBER(max));
    STRUCT(frame, MEMBER(camera), MEMBER(toward_sun), MEMBER(casters), MEMBER(host_casters),
           MEMBER(host_casters_unchanged), MEMBER(forget_history), MEMBER(surface_error), MEMBER(surface_error_pixels),
           MEMBER(cover_boxes), MEMBER(cover_box_count), MEMBER(cover_distances), MEMBER(frozen_cascades),
           MEMBER(second_eye));
    STRUCT(view_info, MEMBER(map_bytes), MEMBER(working_bytes), MEMBER(render_passes));
}

void addLights(Json& json) {
    STRUCT(lights_settings, MEMBER(atlas_resolution), MEMBER(max_tile_resolution), MEMBER(filter), MEMBER(view_bit));
    STRUCT(light, MEMBER(position), MEMBER(range), MEMBER(clearance), MEMBER(direction), MEMBER(cone_radians));
    STRUCT(lights_frame, MEMBER(camera), MEMBER(lights), MEMBER(light_count), MEMBER(casters), MEMBER(surface_error),
           MEMBER(normal_encoding), MEMBER(forget_history));
    STRUCT(lights_info, MEMBER(atlas_bytes), MEMBER(working_bytes), MEMBER(render_passes), MEMBER(lights_drawn),
           MEMBER(tiles), MEMBER(smallest_tile), MEMBER(largest_tile));
}

void addWebGl2(Json& json) {
    STRUCT(gl_context_desc, MEMBER(zero_to_one_depth), MEMBER(on_error));
    STRUCT(gl_range, MEMBER(buffer), MEMBER(offset), MEMBER(bytes));
    STRUCT(gl_posed_vertices, MEMBER(positions), MEMBER(normals));
    STRUCT(gl_surfaces, MEMBER(depth), MEMBER(normals), MEMBER(normal_encoding));
    STRUCT(gl_resources, MEMBER(fit), MEMBER(depth_map), MEMBER(soft_map), MEMBER(mask), MEMBER(sampler),
           MEMBER(shadow_sampler));
    STRUCT(gl_lights_resources, MEMBER(lights), MEMBER(atlas), MEMBER(sampler));
}

void addWebGpu(Json& json) {
    STRUCT(wgpu_context_desc, MEMBER(device), MEMBER(software), MEMBER(on_error));
    STRUCT(wgpu_range, MEMBER(buffer), MEMBER(offset), MEMBER(bytes));
    STRUCT(wgpu_posed_vertices, MEMBER(positions), MEMBER(normals));
    STRUCT(wgpu_surfaces, MEMBER(depth), MEMBER(normals), MEMBER(normal_encoding), MEMBER(depth_samples));
    STRUCT(wgpu_resources, MEMBER(fit), MEMBER(depth_map), MEMBER(sampler), MEMBER(tiles), MEMBER(soft_map),
           MEMBER(mask), MEMBER(counters), MEMBER(version));
    STRUCT(wgpu_lights_resources, MEMBER(lights), MEMBER(atlas), MEMBER(sampler), MEMBER(counters), MEMBER(version));
}

}  // namespace

/// An array of [name, type, kind, bytes, ...members]; a member is [name, type, offset or value, length, pointers].
extern "C" EMSCRIPTEN_KEEPALIVE const char* sunfitLayouts() {
    static Json json;
    json = {};
    addPlainTypes(json);
    addEnums(json);
    addCasters(json);
    addViews(json);
    addLights(json);
    addWebGl2(json);
    addWebGpu(json);
    return json.finish();
}
