# Compiler settings for Agon's own targets. None of them reaches a project that links the SDK.

if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Clang ${CMAKE_CXX_COMPILER_VERSION} lacks parts of C++20 that Agon uses. "
    "Set CXX to g++, or to Clang 16 or later, and configure in a new build folder.")
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Compiling a target's sources in batches is far quicker, since they share their headers.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 20)

find_program(AGON_CCACHE ccache)
if(AGON_CCACHE AND PROJECT_IS_TOP_LEVEL)
  # Without these settings, ccache passes over every source that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${AGON_CCACHE})
endif()

# Records leave out the fields that keep their defaults, which -Wextra would flag.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
# Recent Clangs flag std::stable_sort in older libstdc++, and doctest's use of __COUNTER__.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_compile_options(-Wno-unknown-warning-option -Wno-deprecated-declarations -Wno-c2y-extensions)
endif()
# No fused multiply-adds, so that seeded agents and training repeat on every CPU.
add_compile_options(-ffp-contract=off)
if(MINGW)
  # GCC does not align the stack for AVX's vectors there.
  add_compile_options(-Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN)
endif()
if(AGON_WERROR)
  add_compile_options(-Werror)
endif()

if(AGON_SANITIZE)
  add_compile_options(-fsanitize=${AGON_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${AGON_SANITIZE})
  # GCC warns that ThreadSanitizer ignores the fences in Boost.Asio.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
endif()

if(MINGW)
  # Programs need no DLL of the compiler, and get the stack that they have on Linux.
  add_link_options(-static -Wl,--stack,0x800000)
endif()

# Loading the shared C++ library takes longer than a short match does, and the judge hashes every byte.
function(agon_link_for_quick_start target)
  if(NOT AGON_SANITIZE AND NOT APPLE)
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections $<$<CONFIG:Release>:-s>)
  endif()
endfunction()

# The Python package links the SDK into a shared object.
function(agon_position_independent target)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
endfunction()
