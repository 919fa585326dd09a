# shellcheck shell=bash disable=SC2034
# Shared by the scripts beside it, which work in an empty folder outside the checkout.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
cp -r "$root/tests/package/host" .

version=$(sed -n 's/^project(sunfit VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")

fail() { echo "$*" >&2 && exit 1; }

# SOURCE BUILD [CMAKE_ARGUMENT...]
build_project() {
  cmake -S "$1" -B "$2" -G Ninja --log-level=WARNING --no-warn-unused-cli "${@:3}"
  cmake --build "$2"
}

# Builds the host with sunfit's source, on what looks like a machine with Vulkan's headers, the host's own
# meshoptimizer and nothing else. MESHOPTIMIZER_LIBRARY [CMAKE_ARGUMENT...]
build_from_source() {
  mkdir headers
  ln -s /usr/include/{vulkan,vk_video,meshoptimizer.h} headers
  build_project host build -DSUNFIT_WARNINGS_AS_ERRORS=ON -DBUILD_SHARED_LIBS=ON \
    -DCMAKE_FIND_ROOT_PATH="$scratch/nothing" -DCMAKE_FIND_ROOT_PATH_MODE_{PACKAGE,LIBRARY,INCLUDE}=ONLY \
    -D{Vulkan,MESHOPTIMIZER}_INCLUDE_DIR="$scratch/headers" -DMESHOPTIMIZER_LIBRARY="$1" "${@:2}"
}

expect_host_runs() {
  local printed
  printed=$("$@") || fail "$* failed"
  [[ $printed == "$version" ]] || fail "$* printed '$printed', not $version"
}

# Builds and runs the host against the package in a prefix, through CMake and through pkg-config.
expect_package_works() {
  build_project host from_package -DCMAKE_PREFIX_PATH="$1"
  expect_host_runs from_package/host

  PKG_CONFIG_PATH=$(dirname "$(find "$1" -name sunfit.pc)")
  export PKG_CONFIG_PATH
  local flags
  read -ra flags <<<"$(pkg-config --cflags --libs sunfit)"
  cc -std=c99 host/main.c "${flags[@]}" -o from_pkg_config
  expect_host_runs env LD_LIBRARY_PATH="$(pkg-config --variable=libdir sunfit)" ./from_pkg_config
}

# Compares the names on standard input with the functions that the headers declare.
expect_only_public_symbols() {
  diff <(grep -ohP '\bsunfit_\w+(?=\([^)])' "$root"/include/sunfit/{lights,sunfit,vulkan}.h | sort -u) <(sort) ||
    fail "The library's exports (>) are not the headers' functions (<)"
}
