#!/usr/bin/env bash
# Installs the build in the given folder, moves the result, and uses each part of it.
set -euo pipefail
built=$(realpath "$1")
# shellcheck source=tests/package/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

cmake --install "$built" --prefix first_place >/dev/null
mv first_place prefix

expect_package_works "$scratch/prefix"
[[ $(prefix/bin/sunfit --version) == *"$version"* ]] || fail "The installed program does not give its version"

cp -r "$root/examples" .
build_project examples examples/build -DCMAKE_PREFIX_PATH="$scratch/prefix"
for example in forward deferred; do
  "examples/build/bin/$example" "$example.ppm"
  [[ $(head -c 2 "$example.ppm") == P6 ]] || fail "The $example example wrote no picture"
done

glslangValidator --quiet -V -e main -I"$(pkg-config --variable=shaderdir sunfit)" host/caster.vert.hlsl -o caster.spv
[[ $(spirv-cross --vulkan-semantics caster.spv) == *"layout(set = 2, binding = 7, std140) uniform SunfitFitBlock"* ]] ||
  fail "The HLSL include does not take the host's set and binding"
