#!/usr/bin/env bash
# Runs clang-tidy on all C++. The bindings and the benchmark compile only against Emscripten's headers.
set -euo pipefail

build=${1:?usage: clang-tidy.sh BUILD_FOLDER}
tidy=.toolchain/check/bin/clang-tidy

find core tests/core tests/fuzz -name '*.cpp' -print0 |
  xargs -0 -n 1 -P "$(getconf _NPROCESSORS_ONLN)" "$tidy" --quiet -p "$build/native"

read -ra emscripten_flags <<<"$(em++ --cflags -fwasm-exceptions)"
"$tidy" --quiet bindings/wasm/*.cpp tests/bench/*.cpp -- -std=c++20 -msimd128 -Icore "${emscripten_flags[@]}"
