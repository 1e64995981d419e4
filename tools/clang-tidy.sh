#!/usr/bin/env bash
# Runs clang-tidy on all C++. The bindings and the benchmark need Python's or Emscripten's headers.
set -euo pipefail

build=${1:?usage: clang-tidy.sh BUILD_FOLDER [CMAKE_OPTION..]}

# For each file's own command, which a real build does not have.
cmake -G Ninja -B "$@" --log-level=warning -DCMAKE_CXX_COMPILER="$PWD/.toolchain/check/bin/clang++" \
  -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DTOKENSTEP_UNITY=OFF -DCMAKE_DISABLE_PRECOMPILE_HEADERS=OFF
# The core's standard headers are parsed once. check-portable.sh finds a file that lacks one.
cmake --build "$build" --target CMakeFiles/core.dir/cmake_pch.hxx.pch

tidy_each() {
  xargs -0 -I {} -P "$(getconf _NPROCESSORS_ONLN)" .toolchain/check/bin/clang-tidy --quiet {} "$@"
}

find core tests/core tests/fuzz -name '*.cpp' -print0 | tidy_each -p "$build"

printf '%s\0' bindings/python/*.cpp | tidy_each -- -std=c++20 -Icore \
  -DNB_BACKEND_MODULE=nanobind_backend -DPy_LIMITED_API=0x030B0000 \
  -isystem .toolchain/check/include/python3.11 \
  -isystem "$(.toolchain/check/bin/python -m nanobind --include_dir)"

read -ra emscripten_flags <<<"$(em++ --cflags -fwasm-exceptions)"
printf '%s\0' bindings/wasm/*.cpp tests/bench/*.cpp |
  tidy_each -- -std=c++20 -msimd128 -Icore "${emscripten_flags[@]}"
