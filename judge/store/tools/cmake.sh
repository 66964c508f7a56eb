# shellcheck shell=sh
# Builds a CMake project. find_package(agon) finds agon-config.cmake in this folder.
# shellcheck source=judge/store/tools/common.sh
. "$AGON_TOOLS/common.sh"

cmake -S . -B .agon/cmake -DCMAKE_BUILD_TYPE=Release -DFETCHCONTENT_FULLY_DISCONNECTED=ON \
  -DCMAKE_BUILD_RPATH_USE_ORIGIN=ON --log-level=WARNING --no-warn-unused-cli
cmake --build .agon/cmake --parallel "$AGON_CORES"
find .agon/cmake -name CMakeFiles -prune -exec rm -r {} +
start_new_program .
