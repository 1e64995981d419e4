#!/usr/bin/env bash
# Runs clang-tidy on all C++. The bindings and the benchmark need Python's or Emscripten's headers.
set -euo pipefail

# A folder is read as one unit, as it is compiled. The analyzer follows a unit into the files that
# it includes only if the unit's path has this word.
build=${1:?usage: clang-tidy.sh BUILD_FOLDER [CMAKE_OPTION..]}/UnifiedSource
shift

cmake -G Ninja -B "$build" "$@" --log-level=warning -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
  -DCMAKE_CXX_COMPILER="$PWD/.toolchain/check/bin/clang++"
cmake --build "$build" --target CMakeFiles/core.dir/cmake_pch.hxx.pch

tidy_each() {
  xargs -I {} -P "$(getconf _NPROCESSORS_ONLN)" .toolchain/check/bin/clang-tidy --quiet {} "$@"
}

node -p "require('./$build/compile_commands.json').map(({ file }) => file).join('\n')" |
  grep -v cmake_pch | tidy_each -p "$build"

printf '%s\n' bindings/python/*.cpp | tidy_each -- -std=c++20 -Icore \
  -DNB_BACKEND_MODULE=nanobind_backend -DPy_LIMITED_API=0x030B0000 \
  -isystem .toolchain/check/include/python3.11 \
  -isystem "$(.toolchain/check/bin/python -m nanobind --include_dir)"

read -ra emscripten_flags <<<"$(em++ --cflags -fwasm-exceptions)"
printf '%s\n' bindings/wasm/*.cpp tests/bench/*.cpp |
  tidy_each -- -std=c++20 -msimd128 -Icore "${emscripten_flags[@]}"
