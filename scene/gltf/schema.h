// The checks on a glTF file's JSON that tinygltf leaves out: it ignores a value of the wrong type, wraps a large
// integer and follows no index.
#pragma once

#include "scene/json.h"

namespace sunfit::scene::gltf {

/// Refuses other versions of glTF and required extensions that would change the geometry. Afterwards every property
/// that the loader reads has its type and length, every number fits a float, and every index is within its list.
/// Null properties are removed, and whole numbers written as `1.0` become integers.
void checkSchema(Json& root);

}  // namespace sunfit::scene::gltf
