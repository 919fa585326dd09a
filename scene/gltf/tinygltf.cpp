// With TINYGLTF_NO_FS, tinygltf 2.7 omits this header but still needs it.
#include <fstream>

#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
