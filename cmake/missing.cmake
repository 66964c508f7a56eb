# Stops a build before it compiles anything, with one command that installs all that it lacks.

# Each row has a name, and then its packages at Debian, conda-forge and Homebrew.
set(agon_packages
  "compiler g++ gxx gcc"
  "nlohmann_json nlohmann-json3-dev nlohmann_json nlohmann-json"
  "Python python3-dev python python"
  "PkgConfig pkg-config pkg-config pkgconf"
  "Boost libboost-dev libboost-devel boost"
  "CLI11 libcli11-dev cli11 cli11"
  "Eigen3 libeigen3-dev eigen eigen"
  "fmt libfmt-dev fmt fmt"
  "spdlog libspdlog-dev spdlog spdlog"
  "SQLite3 libsqlite3-dev libsqlite sqlite"
  "tomlplusplus libtomlplusplus-dev tomlplusplus tomlplusplus"
  "ZLIB zlib1g-dev zlib zlib"
  "libsodium libsodium-dev libsodium libsodium"
  "libarchive libarchive-dev libarchive libarchive"
  "libseccomp libseccomp-dev libseccomp -"
  "bwrap bubblewrap bubblewrap -"
  "npm npm nodejs node")

# agon_stop_for(PROBLEM NAME...): with no name, the command installs everything.
function(agon_stop_for problem)
  set(release "")
  if(EXISTS /etc/os-release)
    file(READ /etc/os-release release)
  endif()
  if(CMAKE_HOST_APPLE)
    set(column 3)
    set(command "brew install")
  elseif(release MATCHES "debian|ubuntu")
    set(column 1)
    set(command "sudo apt install")
  else()
    set(column 2)
    set(command "conda install -c conda-forge")
  endif()
  foreach(row IN LISTS agon_packages)
    string(REPLACE " " ";" row "${row}")
    list(GET row 0 name)
    list(GET row ${column} package)
    if((NOT ARGN OR name IN_LIST ARGN) AND NOT package STREQUAL -)
      string(APPEND command " ${package}")
    endif()
  endforeach()
  if(release MATCHES bookworm)  # Debian 12's plain package is too old.
    string(REPLACE libboost-dev libboost1.81-dev command "${command}")
  endif()
  message(FATAL_ERROR "${problem} Run this, and then try again:\n  ${command}\n")
endfunction()

function(agon_require_compiler)
  find_program(compiler NAMES c++ g++ clang++ NO_CACHE)
  if(SKBUILD AND NOT compiler AND NOT DEFINED ENV{CXX} AND NOT CMAKE_CXX_COMPILER)
    agon_stop_for("Building Agon needs a C++ compiler and some libraries.")
  endif()
endfunction()

function(agon_require_libraries)
  set(lacking "")
  macro(agon_look_for name)
    find_package(${name} ${ARGN} QUIET)
    if(NOT ${name}_FOUND)
      list(APPEND lacking ${name})
    endif()
  endmacro()
  agon_look_for(nlohmann_json)
  if(SKBUILD)
    agon_look_for(Python COMPONENTS Interpreter Development.Module)
  endif()
  if(AGON_JUDGE AND NOT AGON_CROSS_LIBRARIES)
    agon_look_for(Boost 1.81 CONFIG)
    agon_look_for(Eigen3 NO_MODULE)
    foreach(name PkgConfig CLI11 fmt SQLite3 tomlplusplus ZLIB)
      agon_look_for(${name})
    endforeach()
    if(fmt_FOUND)
      agon_look_for(spdlog)
    else()  # Its own script would stop for the lack of fmt.
      list(APPEND lacking spdlog)
    endif()
    set(modules libsodium libarchive)
    set(programs "")
    if(AGON_SANDBOX)
      list(APPEND modules libseccomp)
    endif()
    foreach(name IN LISTS modules)
      if(PkgConfig_FOUND)
        pkg_check_modules(has_${name} QUIET ${name})
      endif()
      if(NOT has_${name}_FOUND)
        list(APPEND lacking ${name})
      endif()
    endforeach()
    if(SKBUILD)
      list(APPEND programs npm)
    endif()
    if(SKBUILD AND AGON_SANDBOX)
      list(APPEND programs bwrap)
    endif()
    foreach(name IN LISTS programs)
      find_program(has_${name} ${name} NO_CACHE)
      if(NOT has_${name})
        list(APPEND lacking ${name})
      endif()
    endforeach()
  endif()
  if(lacking)
    list(JOIN lacking ", " names)
    agon_stop_for("Building Agon needs ${names}." ${lacking})
  endif()
endfunction()
