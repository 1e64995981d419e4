#!/usr/bin/env bash
# Runs clang-tidy on all C++. The bindings and the benchmark need Python's or Emscripten's headers.
set -euo pipefail

build=${1:?usage: clang-tidy.sh BUILD_FOLDER}

tidy_each() {
  xargs -0 -I {} -P "$(getconf _NPROCESSORS_ONLN)" .toolchain/check/bin/clang-tidy --quiet {} "$@"
}

find core tests/core tests/fuzz -name '*.cpp' -print0 | tidy_each -p "$build/native"

printf '%s\0' bindings/python/*.cpp | tidy_each -- -std=c++20 -Icore \
  -DNB_BACKEND_MODULE=nanobind_backend -DPy_LIMITED_API=0x030B0000 \
  -isystem .toolchain/wheel/include/python3.11 \
  -isystem "$(.toolchain/wheel/bin/python -m nanobind --include_dir)"

read -ra emscripten_flags <<<"$(em++ --cflags -fwasm-exceptions)"
printf '%s\0' bindings/wasm/*.cpp tests/bench/*.cpp |
  tidy_each -- -std=c++20 -msimd128 -Icore "${emscripten_flags[@]}"
