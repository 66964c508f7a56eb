# shellcheck shell=bash disable=SC2154 # ./dev sets $cores.
# Part of ./dev: builds for Windows, macOS and ARM Linux, on x86-64 Debian.

# These are headers alone, so one system's packages serve all. Boost 1.85 is the last whose Process
# library need not be compiled.
install_cross_headers() {
  conda_install build/cross/headers --no-deps libboost-headers=1.85 nlohmann_json spdlog=1.15.3 \
    fmt=11.2 cli11=2.4 tomlplusplus eigen=3.4 doctest cpp-filesystem
}

# copy_dlls PROGRAM: copies the DLLs of conda-forge that it needs, and those that they need, beside it.
copy_dlls() {
  local name found folder=${1%/*}
  for name in $(x86_64-w64-mingw32-objdump -p "$1" | sed -n 's/.*DLL Name: //p' | grep -vi '^api-ms-'); do
    found=$(find build/cross/win-64 -maxdepth 3 -iname "$name" -print -quit)
    if [[ $found && ! -e $folder/${found##*/} ]]; then
      cp "$found" "$folder"
      copy_dlls "$folder/${found##*/}"
    fi
  done
}

install_windows_tools() {
  install g++-mingw-w64-x86-64-posix
  install_cross_headers
  conda_install build/cross/win-64 --platform win-64 libsodium libarchive libsqlite zlib python=3.12
}

# Leaves build/windows/bin/agon.exe, and a zip of all that it needs.
build_windows() {
  install_windows_tools
  build windows agon_complete
  copy_dlls build/windows/bin/agon.exe
  local name
  name=agon-$(version)-windows
  rm -rf "build/windows/$name" "build/$name.zip"
  cmake --install build/windows --prefix "build/windows/$name" --strip >/dev/null
  cp build/windows/bin/*.dll "build/windows/$name/bin"
  copy_licences build/cross/win-64 "build/windows/$name" build/windows/bin/*.dll
  (cd build/windows && cmake -E tar cf "../$name.zip" --format=zip "$name")
  echo "dev: made build/$name.zip" >&2
}

test_windows() {
  install wine wine64
  build release agon_complete
  build_windows
  build windows
  pip_install build/venv .ci/tests.txt
  # Wine 8 lacks functions that NumPy 2 calls.
  [[ -d build/cross/win-64/Lib/site-packages/numpy ]] ||
    build/venv/bin/pip install --quiet --disable-pip-version-check --only-binary :all: \
      --platform win_amd64 --python-version 3.12 --target build/cross/win-64/Lib/site-packages numpy==1.26.4
  export WINEPREFIX=$PWD/build/cross/wine WINEDEBUG=-all WINEPATH=$PWD/build/windows/bin
  [[ -d $WINEPREFIX ]] || wine winecfg -v win10 2>/dev/null
  ctest --test-dir build/windows --output-on-failure --parallel "$cores"
  build/venv/bin/python3 -m pytest -m windows tests/e2e/test_windows.py
}

test_arm() {
  install g++-aarch64-linux-gnu qemu-user
  install_cross_headers
  build release agon_complete
  build arm
  pip_install build/venv .ci/tests.txt
  ctest --test-dir build/arm --output-on-failure --parallel "$cores"
  build/venv/bin/python3 -m pytest -m arm tests/e2e/test_arm.py
}

# Nothing that it makes can run here.
test_macos() {
  install_cross_headers
  CONDA_OVERRIDE_OSX=14.0 conda_install build/cross/osx-arm64 --platform osx-arm64 libsodium libarchive \
    libsqlite zlib
  rm -f build/cross/osx-arm64/include/iconv.h # It would hide that of macOS.
  pip_install build/cross/zig .ci/zig.txt
  local tool target
  for tool in c++ ar ranlib; do
    target=
    [[ $tool != c++ ]] || target="-target aarch64-macos.14.0 -g0 -fno-sanitize=all -isystem $PWD/build/cross/osx-arm64/include -L$PWD/cmake/cross -L$PWD/build/cross/osx-arm64/lib"
    printf '#!/bin/sh\nexec "%s" -m ziglang %s %s "$@"\n' "$PWD/build/cross/zig/bin/python3" "$tool" "$target" \
      >"build/cross/zig/$tool"
    chmod +x "build/cross/zig/$tool"
  done
  build macos agon_complete
  echo "dev: build/macos/bin/agon was compiled and linked for macOS. It has not been run"
}
