# shellcheck shell=bash
# Shared by the scripts that build for browsers: installs their tools, and builds. SUNFIT_WEB_TOOLS moves the tools.
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

tools=${SUNFIT_WEB_TOOLS:-$root/build/web-tools}
web_packages=(cmake ninja-build glslang-tools spirv-cross spirv-tools xz-utils
  libcli11-dev libfast-float-dev libfmt-dev libglm-dev libstb-dev libtinygltf-dev nlohmann-json3-dev)

# Later releases of Emscripten have other WebGPU bindings. This one brings its own Node.js.
install_emscripten() {
  if [[ ! -x $tools/emscripten/bin/emcc ]]; then
    command -v micromamba >/dev/null ||
      { echo "Install micromamba, or put conda-forge's emscripten 4.0.9 into $tools/emscripten." >&2 && return 1; }
    micromamba create --yes --quiet --prefix "$tools/emscripten" --channel conda-forge emscripten=4.0.9
  fi
  PATH=$tools/emscripten/bin:$PATH
}

# Unpacks Debian's source packages into $tools/sources, with lists of its own, so that the system's stay as they are.
fetch_sources() {
  local package missing=() work=$tools/apt
  for package in "$@"; do [[ -d $tools/sources/$package ]] || missing+=("$package"); done
  ((${#missing[@]} > 0)) || return 0
  mkdir -p "$work/lists/partial" "$work/parts" "$tools/sources"
  # shellcheck disable=SC2016 # apt fills these in.
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Component: main' |
    grep '/debian\(-security\)\?/ ' | sort -u >"$work/sources.list"
  local apt=(apt-get -qq -o "Dir::Etc::sourcelist=$work/sources.list" -o "Dir::Etc::sourceparts=$work/parts"
    -o "Dir::State::lists=$work/lists" -o "Dir::Cache=$work" -o APT::Sandbox::User=root)
  "${apt[@]}" update
  install_packages dpkg-dev
  for package in "${missing[@]}"; do
    (cd "$work" && "${apt[@]}" source --download-only "$package" >/dev/null &&
      dpkg-source --no-copy --extract "$package"_*.dsc "$package" >/dev/null 2>&1 && mv "$package" "$tools/sources")
  done
  rm -rf "$work"
}

prepare_web() {
  install_packages "${web_packages[@]}"
  install_emscripten
  fetch_sources draco libwebp meshoptimizer
  [[ $root/web/node_modules/.package-lock.json -nt $root/web/package-lock.json ]] ||
    npm ci --prefix "$root/web" --silent --no-audit --no-fund
}

# Arguments go to CMake.
configure_web() {
  emcmake cmake -S "$root" -B "$root/build/wasm" -G Ninja -DSUNFIT_WEB_SOURCES="$tools/sources" \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON --log-level=WARNING "$@"
}

build_web() { cmake --build "$root/build/wasm" --parallel "$(nproc)" --target "$@"; }
