cmake_minimum_required(VERSION 3.25)
project(tokenstep LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# A fused multiply-add rounds once where two instructions round twice, and would change the bits.
if(NOT MSVC)
  add_compile_options(-ffp-contract=off)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_compile_options(/clang:-ffp-contract=off /utf-8)
else()
  message(FATAL_ERROR "The random numbers need 128-bit integers. Use Clang: -T ClangCL.")
endif()
if(NOT SKBUILD)
  add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers)
endif()

if(EMSCRIPTEN)
  # Every browser with WebAssembly exceptions has the other two features as well.
  add_compile_options(-Os -fwasm-exceptions -mnontrapping-fptoint -mbulk-memory)
  add_link_options(-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sWASM_BIGINT)
elseif(SKBUILD)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
  # NumPy asks for as much.
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_compile_options(-msse4.2)
  endif()
  # The widget's script takes Emscripten, which make sets up.
  if(NOT DEFINED ENV{TOKENSTEP_WHEEL_INPUTS})
    execute_process(COMMAND env -u PYTHONPATH make wheel-inputs
                    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
  endif()
  set(SIMDE_INCLUDE ${PROJECT_SOURCE_DIR}/build/wheel-include)
elseif(NOT CMAKE_CROSSCOMPILING)
  # This native build exists for tests and fuzzing, so it is always sanitized.
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(-O2 -g1 -D_GLIBCXX_ASSERTIONS ${sanitizers})
  add_link_options(${sanitizers})
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
file(GLOB kernel_sources CONFIGURE_DEPENDS core/kernels/*.cpp)
list(REMOVE_ITEM core_sources ${kernel_sources})
include_directories(core)

# A copy of RapidJSON's folder alone, since the headers beside it are the host's and not the target's.
find_path(RAPIDJSON document.h PATH_SUFFIXES rapidjson NO_CMAKE_FIND_ROOT_PATH REQUIRED
          HINTS ${PROJECT_SOURCE_DIR}/.toolchain/build/include ${PROJECT_SOURCE_DIR}/build/wheel-include
          PATHS /usr/include /usr/local/include /opt/homebrew/include)
file(COPY ${RAPIDJSON} DESTINATION ${PROJECT_BINARY_DIR}/include)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include)

# A file alone spends most of its time on the standard library. So those headers are parsed once,
# and each folder is compiled as one unit. The stages share their local names, and stay apart.
add_library(core OBJECT ${core_sources})
target_precompile_headers(core PRIVATE <algorithm> <array> <cmath> <functional> <map> <memory>
                          <optional> <span> <string> <unordered_map> <variant> <vector>)
set_target_properties(core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source ${core_sources})
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  if(NOT folder STREQUAL stages)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endif()
endforeach()

add_library(simd_kernels OBJECT ${kernel_sources})
target_compile_definitions(simd_kernels PUBLIC TOKENSTEP_SIMD)

if(EMSCRIPTEN)
  # The two builds, simd/engine.js and scalar/engine.js, differ in their kernels alone.
  target_compile_options(simd_kernels PRIVATE -O3 -msimd128)
  list(FILTER kernel_sources EXCLUDE REGEX "/simd[^/]*$")
  add_library(scalar_kernels OBJECT ${kernel_sources})
  target_compile_options(scalar_kernels PRIVATE -O3)

  file(GLOB binding_sources CONFIGURE_DEPENDS bindings/wasm/*.cpp)
  add_library(bindings OBJECT ${binding_sources})
  set_target_properties(bindings PROPERTIES UNITY_BUILD ON)
  target_precompile_headers(bindings REUSE_FROM core)

  foreach(build simd scalar)
    add_executable(${build}_engine)
    set_target_properties(${build}_engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${build}
                          OUTPUT_NAME engine SUFFIX .js)
    target_link_libraries(${build}_engine PRIVATE bindings core ${build}_kernels embind)
    # No generated code, so that the module runs under a strict Content-Security-Policy.
    target_link_options(${build}_engine PRIVATE -Os --no-entry -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
                        -sMODULARIZE -sENVIRONMENT=web -sFILESYSTEM=0
                        -sINCOMING_MODULE_JS_API=instantiateWasm -sINITIAL_MEMORY=8MB
                        -sMAXIMUM_MEMORY=3GB
                        -sSTACK_SIZE=256KB -sMEMORY_GROWTH_GEOMETRIC_STEP=0.05
                        -sMEMORY_GROWTH_GEOMETRIC_CAP=2MB)
  endforeach()
else()
  find_path(SIMDE_INCLUDE simde/wasm/simd128.h REQUIRED)
  target_include_directories(simd_kernels SYSTEM PRIVATE ${SIMDE_INCLUDE})
endif()

if(SKBUILD)
  add_subdirectory(bindings/python)
else()
  set(DOCTEST_INCLUDE "" CACHE PATH "The folder of doctest.h")
  add_subdirectory(tests/core)
endif()
if(sanitizers)
  add_subdirectory(tests/fuzz)
endif()
