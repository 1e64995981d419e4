file(GLOB test_sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(core_tests main.cpp support/allocations.cpp support/tiny_model.cpp ${test_sources})
target_include_directories(core_tests SYSTEM PRIVATE ${DOCTEST_INCLUDE})
target_link_libraries(core_tests PRIVATE core simd_kernels)
target_compile_options(core_tests PRIVATE -O1 -Wno-cpp)
target_compile_definitions(core_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                           DOCTEST_CONFIG_NO_MULTITHREADING
                           FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures/subword/"
                           TINY_FOLDERS="${PROJECT_SOURCE_DIR}/tests/fixtures/hub/")
set_target_properties(core_tests PROPERTIES UNITY_BUILD ON)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(EMSCRIPTEN)
  set_target_properties(core_tests PROPERTIES SUFFIX .cjs)
  target_link_options(core_tests PRIVATE -O1 -sENVIRONMENT=node -sEXIT_RUNTIME -sSTACK_SIZE=1MB
                      -sNODERAWFS)
else()
  add_executable(fingerprint fingerprint.cpp)
  target_link_libraries(fingerprint PRIVATE core simd_kernels)
  add_executable(dump_training dump_training.cpp)
  target_link_libraries(dump_training PRIVATE core simd_kernels)
endif()
