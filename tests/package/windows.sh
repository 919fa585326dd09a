#!/usr/bin/env bash
# add_subdirectory, cross-compiled by MinGW into a DLL and a program that links it. Nothing is run.
set -euo pipefail
# shellcheck source=tests/package/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

tools=x86_64-w64-mingw32

# Debian has no meshoptimizer for Windows, but linking needs only an import library with its names.
{ echo EXPORTS && grep -oP '\bmeshopt_\w+(?=\()' /usr/include/meshoptimizer.h | sort -u; } >meshoptimizer.def
$tools-dlltool -d meshoptimizer.def -D meshoptimizer.dll -l libmeshoptimizer.dll.a

build_from_source "$scratch/libmeshoptimizer.dll.a" -DSUNFIT_FOLDER="$root" -DCMAKE_SYSTEM_NAME=Windows \
  -DCMAKE_C_COMPILER=$tools-gcc-posix -DCMAKE_CXX_COMPILER=$tools-g++-posix

$tools-objdump -p build/sunfit/libsunfit.dll | sed -n '/Ordinal\/Name Pointer/,/^$/s/^\t\[ *[0-9]*\] //p' |
  expect_only_public_symbols
