cmake_minimum_required(VERSION 3.25)
project(tokenstep LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(TOKENSTEP_SIMD "Use the SIMD kernels" ON)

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
  add_compile_options(-O3 -fwasm-exceptions -mnontrapping-fptoint -mbulk-memory)
  add_link_options(-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sWASM_BIGINT)
  if(TOKENSTEP_SIMD)
    add_compile_options(-msimd128)
  endif()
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
else()
  # This native build exists for tests and fuzzing, so it is always sanitized.
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(-O2 -g1 -D_GLIBCXX_ASSERTIONS ${sanitizers})
  add_link_options(${sanitizers})
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
if(NOT TOKENSTEP_SIMD)
  list(FILTER core_sources EXCLUDE REGEX "kernels/simd\\.cpp$")
endif()
add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC core)
target_compile_definitions(core PUBLIC $<$<BOOL:${TOKENSTEP_SIMD}>:TOKENSTEP_SIMD>)

if(EMSCRIPTEN)
  file(GLOB binding_sources CONFIGURE_DEPENDS bindings/wasm/*.cpp)
  add_executable(engine ${binding_sources})
  set_target_properties(engine PROPERTIES SUFFIX .js)
  target_link_libraries(engine PRIVATE core embind)
  # Only the loops over weights, tokens and the vocabulary are compiled for speed, and without SIMD
  # only the model's own. The rest is then alike in both builds, which are packed together.
  set(hot "scalar|transformer|matrix|portable_math")
  if(TOKENSTEP_SIMD)
    string(APPEND hot "|simd|kv_page|kv_cache|predictor|number_formats|row_stream|merges|character_tokenizer"
           "|distribution|ranking|trace|draw|random|history|cuts|temperature|masks")
  endif()
  set(cold_sources ${core_sources} ${binding_sources})
  list(FILTER cold_sources EXCLUDE REGEX "/(${hot})\\.cpp$")
  set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS -Oz)
  # No generated code, so that the module runs under a strict Content-Security-Policy.
  target_link_options(engine PRIVATE -O3 --no-entry -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
                      -sMODULARIZE -sENVIRONMENT=web -sFILESYSTEM=0
                      -sINCOMING_MODULE_JS_API=instantiateWasm -sINITIAL_MEMORY=8MB
                      -sSTACK_SIZE=256KB -sMEMORY_GROWTH_GEOMETRIC_STEP=0.05)
else()
  find_path(SIMDE_INCLUDE simde/wasm/simd128.h REQUIRED)
  target_include_directories(core SYSTEM PRIVATE ${SIMDE_INCLUDE})
endif()

if(SKBUILD)
  add_subdirectory(bindings/python)
endif()

set(DOCTEST_INCLUDE "" CACHE PATH "The folder of doctest.h. Setting it turns the tests on.")
if(DOCTEST_INCLUDE)
  add_subdirectory(tests/core)
  if(NOT EMSCRIPTEN)
    add_subdirectory(tests/fuzz)
  endif()
endif()
