# The package is staged in lib/agon/python, where the judge finds it. A wheel takes its Python files
# straight from this folder, and only the extension from here.
set(package ${PROJECT_BINARY_DIR}/lib/agon/python/agon)

if(AGON_PYTHON)
  find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
  execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
    OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "AGON_PYTHON needs nanobind: ${Python_EXECUTABLE} -m pip install nanobind")
  endif()
  find_package(nanobind CONFIG REQUIRED)

  nanobind_add_module(_core NOMINSIZE NB_SUPPRESS_WARNINGS
    native/controller.cpp native/games.cpp native/module.cpp native/networks.cpp native/restless.cpp
    native/search.cpp)
  target_link_libraries(_core PRIVATE agon::sdk)
  # An agent's archive carries the extension to machines with an older C++ library.
  target_link_options(_core PRIVATE -static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL)
  target_compile_definitions(_core PRIVATE AGON_VERSION="${PROJECT_VERSION}")
  target_compile_options(nanobind-static PRIVATE -w)
  set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
endif()

if(SKBUILD)
  install(TARGETS _core LIBRARY DESTINATION agon COMPONENT wheel)
elseif(AGON_PYTHON)
  file(CONFIGURE OUTPUT ${package}_sdk-${PROJECT_VERSION}.dist-info/METADATA
    CONTENT "Metadata-Version: 2.1\nName: agon-sdk\nVersion: ${PROJECT_VERSION}\n")
  # The environment that `dev` makes inside the build tree imports the staged package.
  cmake_path(IS_PREFIX PROJECT_BINARY_DIR ${Python_SITELIB} is_our_environment)
  if(is_our_environment)
    cmake_path(GET package PARENT_PATH folder)
    file(CONFIGURE OUTPUT ${Python_SITELIB}/agon.pth CONTENT "${folder}\n")
  endif()
endif()
