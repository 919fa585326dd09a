# shellcheck shell=bash disable=SC2034
# Shared by the scripts beside it: installs what is missing, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

program_packages=(
  g++ cmake ninja-build pkg-config glslang-tools spirv-cross libvulkan-dev mesa-vulkan-drivers libmeshoptimizer-dev
  libglm-dev libfmt-dev libcli11-dev nlohmann-json3-dev libtinygltf-dev libdraco-dev libwebp-dev libstb-dev
  libembree-dev
)
viewer_packages=(libglfw3-dev libimgui-dev)
test_packages=("${viewer_packages[@]}" libgtest-dev libgmock-dev vulkan-validationlayers libx11-dev xvfb xdotool xclip)

# Where there is no apt, CMake names whatever is missing.
install_packages() {
  command -v apt-get >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

configure() {
  local generator=()
  [[ -f $root/build/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S "$root" -B "$root/build" "${generator[@]}" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON --log-level=WARNING "$@"
}

build() { cmake --build "$root/build" --parallel "$(nproc)" --target "$1"; }

# BUILD_FOLDER [CTEST_ARGUMENT...]
run_tests() { ctest --test-dir "$root/$1" --output-on-failure --no-tests=error --parallel "$(nproc)" "${@:2}"; }
