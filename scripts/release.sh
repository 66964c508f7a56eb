# shellcheck shell=bash disable=SC2154 # ./dev sets $cores.
# Part of ./dev: the files of a release for Linux. They are built with the tools of conda-forge, so
# that they need only glibc 2.28.

version() { sed -n 's/^project(agon VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt; }

# copy_licences ENVIRONMENT TOP FILE...: copies the licences of the conda packages that own the files
# into the manual of the installed tree TOP.
copy_licences() {
  local file record package folder=$2/share/doc/agon/licences
  mkdir -p "$folder"
  for file in "${@:3}"; do
    record=$(grep -lF "/${file##*/}\"" "$1"/conda-meta/*.json | head -n 1)
    package=$(sed -n 's/.*"extracted_package_dir": "\([^"]*\)".*/\1/p' "$record")
    [[ ! -d $package/info/licenses ]] || cp -RT "$package/info/licenses" "$folder/${package##*/}"
  done
}

# bundle PROGRAM FOLDER RELATIVE: copies the libraries of conda-forge that it loads to FOLDER, which
# is at RELATIVE from the program.
bundle() {
  mkdir -p "$2"
  LD_LIBRARY_PATH=$PWD/build/tools/lib ldd "$1" | grep -o "$PWD/build/tools/[^ ]*" | xargs cp -L -t "$2"
  build/release/bin/patchelf --force-rpath --set-rpath "\$ORIGIN/$3" "$1"
}

# make_wheels TOP: each wheel holds that installed tree. The one for 3.12 uses the stable ABI, and so
# serves later versions too.
make_wheels() {
  local minor
  rm -rf build/wheels
  for minor in 10 11 12; do
    conda_install "build/pythons/3.$minor" "python=3.$minor" pip
    # One folder for all three, so that the SDK is compiled once.
    rm -f build/wheel-objects/CMakeCache.txt
    "build/pythons/3.$minor/bin/python3" -m pip wheel --quiet --no-deps --wheel-dir build/wheels \
      --config-settings build-dir=build/wheel-objects --config-settings "cmake.define.AGON_TREE=$PWD/$1" .
  done
  build/release/bin/wheel tags --remove --platform-tag "manylinux_2_28_$(uname -m)" build/wheels/*.whl >/dev/null
  ls build/wheels/*.whl
}

make_release() {
  install_build_tools
  command -v unzip >/dev/null || install unzip
  pip_install build/release .ci/release.txt
  use_conda_tools
  cmake --preset portable --log-level=WARNING >/dev/null
  cmake --build build/portable --parallel "$cores" --target agon_complete >&2
  local name top wheel
  name=agon-$(version)-linux-$(uname -m)
  top=build/portable/$name
  rm -rf "$top"
  cmake --install build/portable --prefix "$top" --strip >/dev/null
  bundle "$top/bin/agon" "$top/lib/agon/bundled" ../lib/agon/bundled
  mkdir "$top/libexec/agon/bin"
  cp build/tools/bin/bwrap "$top/libexec/agon/bin"
  bundle "$top/libexec/agon/bin/bwrap" "$top/lib/agon/bundled" ../../../lib/agon/bundled
  copy_licences build/tools "$top" bin/bwrap "$top"/lib/agon/bundled/*
  chmod -R a+rX "$top"
  make_wheels "$top"
  # The archive gets the extension for each Python from the wheels.
  for wheel in build/wheels/*.whl; do
    unzip -qo "$wheel" 'agon/_core.*.so' 'agon_sdk-*/METADATA' -d "$top/lib/agon/python"
  done
  chmod -R a+rX "$top"
  tar -C build/portable --owner=0 --group=0 -czf "build/$name.tar.gz" "$name"
  echo "build/$name.tar.gz"
}

test_release() {
  make_release
  local minor
  for minor in 13 14; do
    conda_install "build/pythons/3.$minor" "python=3.$minor" pip
  done
  pip_install build/venv .ci/tests.txt
  build/venv/bin/python3 -m pytest -m release tests/e2e/test_release.py
}
