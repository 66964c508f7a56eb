# The package is staged in lib/agon/python, where the judge finds it. A wheel has a second copy at
# its top, whose Python files come straight from this folder.
set(package ${PROJECT_BINARY_DIR}/lib/agon/python/agon)

set(sources native/controller.cpp native/games.cpp native/module.cpp native/networks.cpp
  native/header.cpp native/header_values.cpp native/search.cpp)

if(AGON_PYTHON)
  if(AGON_CROSS_PYTHON)
    find_package(Python REQUIRED COMPONENTS Interpreter)
  else()
    find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
  endif()
  execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
    OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "AGON_PYTHON needs nanobind: ${Python_EXECUTABLE} -m pip install nanobind")
  endif()

  if(AGON_CROSS_PYTHON)
    # nanobind's own CMake code would ask the target's Python, which cannot run here. With the stable
    # ABI, one file serves Python 3.12 and later.
    cmake_path(GET nanobind_ROOT PARENT_PATH nanobind)
    add_library(nanobind-static STATIC ${nanobind}/src/nb_combined.cpp)
    target_compile_features(nanobind-static PUBLIC cxx_std_20)
    target_compile_options(nanobind-static PRIVATE -fno-strict-aliasing)
    target_compile_definitions(nanobind-static PUBLIC Py_LIMITED_API=0x030C0000 MS_WIN64)
    target_include_directories(nanobind-static SYSTEM
      PUBLIC ${nanobind}/include ${nanobind}/ext/robin_map/include ${AGON_CROSS_PYTHON}/include)
    add_library(_core MODULE ${sources})
    target_link_libraries(_core PRIVATE nanobind-static ${AGON_CROSS_PYTHON}/python3.dll)
    set_target_properties(_core PROPERTIES PREFIX "" SUFFIX .pyd)
  else()
    find_package(nanobind CONFIG REQUIRED)
    if(SKBUILD_SABI_COMPONENT)  # A wheel for Python 3.12 and later.
      set(stable STABLE_ABI)
      set(stable_ending -abi3)
    endif()
    nanobind_add_module(_core NOMINSIZE NB_SUPPRESS_WARNINGS ${stable} ${sources})
  endif()
  target_link_libraries(_core PRIVATE agon::sdk)
  if(NOT APPLE)
    # An agent's archive carries the extension to machines with an older C++ library.
    target_link_options(_core PRIVATE -static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL)
  endif()
  target_compile_definitions(_core PRIVATE AGON_VERSION="${PROJECT_VERSION}")
  target_compile_options(nanobind-static${stable_ending} PRIVATE -w)
  set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
endif()

if(SKBUILD)
  install(TARGETS _core LIBRARY DESTINATION ${SKBUILD_PLATLIB_DIR}/agon)
endif()
if(AGON_PYTHON)
  file(GLOB older ${package}_sdk-*.dist-info)
  list(FILTER older EXCLUDE REGEX "-${PROJECT_VERSION}.dist-info$")
  if(older)
    file(REMOVE_RECURSE ${older})
  endif()
  file(CONFIGURE OUTPUT ${package}_sdk-${PROJECT_VERSION}.dist-info/METADATA
    CONTENT "Metadata-Version: 2.1\nName: agon-sdk\nVersion: ${PROJECT_VERSION}\n")
  # The environment that `dev` makes inside the build tree imports the staged package.
  cmake_path(IS_PREFIX PROJECT_BINARY_DIR ${Python_SITELIB} is_our_environment)
  if(is_our_environment)
    cmake_path(GET package PARENT_PATH folder)
    file(CONFIGURE OUTPUT ${Python_SITELIB}/agon.pth CONTENT "${folder}\n")
  endif()
endif()
