#!/usr/bin/env bash
# FetchContent from a git URL, as a shared library built by Clang; then that library's exports and installed package.
set -euo pipefail
# shellcheck source=tests/package/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# A repository of its own holds changes that are not committed yet, and nothing of the program.
mkdir repository
cp -r "$root"/{CMakeLists.txt,LICENSE,cmake,include,shaders,src} repository
git -C repository init -q -b main
git -C repository add .
git -C repository -c user.name=test -c user.email=test@example.invalid commit -q -m Snapshot

build_from_source -lmeshoptimizer -DSUNFIT_URL="file://$scratch/repository" -DSUNFIT_INSTALL=ON \
  -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++
expect_host_runs build/host

library=build/_deps/sunfit-build/libsunfit.so
nm -D --defined-only --just-symbols "$library" | expect_only_public_symbols
[[ $(readelf -d "$library") != *libvulkan* ]] || fail "The library links the Vulkan loader"

cmake --install build --prefix prefix >/dev/null
expect_package_works "$scratch/prefix"
