# Coverage counters slow the tests, so the fuzzers get a copy of the core to themselves.
add_library(fuzzed_core STATIC EXCLUDE_FROM_ALL ${core_sources} ${kernel_sources})
# Otherwise clang-tidy would read every file twice.
set_target_properties(fuzzed_core PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(fuzzed_core SYSTEM PRIVATE ${SIMDE_INCLUDE})
target_compile_definitions(fuzzed_core PUBLIC TOKENSTEP_SIMD)
target_compile_options(fuzzed_core PUBLIC -fsanitize=fuzzer-no-link)
target_link_options(fuzzed_core INTERFACE -fsanitize=fuzzer)

foreach(subject loader folder tokenizer subword template pattern)
  add_executable(${subject}_fuzzer EXCLUDE_FROM_ALL ${subject}_fuzzer.cpp)
  target_link_libraries(${subject}_fuzzer PRIVATE fuzzed_core)
endforeach()
target_compile_definitions(folder_fuzzer PRIVATE
                           TINY_FOLDERS="${PROJECT_SOURCE_DIR}/tests/fixtures/hub/")

add_executable(write_seeds EXCLUDE_FROM_ALL write_seeds.cpp ../core/support/tiny_model.cpp)
