find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module Development.SABIModule)
find_package(nanobind CONFIG REQUIRED)

# In split mode, nanobind's own part is a package for each Python, and ours keeps to the stable ABI.
nanobind_add_module(_core convert.cpp module.cpp own_text.cpp BACKEND_MODULE nanobind_backend
                    NB_SUPPRESS_WARNINGS)
target_link_libraries(_core PRIVATE core simd_kernels)

install(TARGETS _core LIBRARY DESTINATION tokenstep)
if(LINUX)
  # conda-forge's compiler would have it look for libraries in the checkout.
  install(CODE [[file(RPATH_REMOVE FILE "${CMAKE_INSTALL_PREFIX}/tokenstep/_core.abi3.so")]])
endif()
install(DIRECTORY tokenstep/_built DESTINATION tokenstep PATTERN __pycache__ EXCLUDE)
