# shellcheck shell=bash
# Part of ./dev: installs what a command needs, from Debian, conda-forge, Homebrew or PyPI.

# Prints the first of the packages that the system offers.
first_offered() {
  local package
  for package in "$@"; do
    # For a package that others only mention, apt-cache succeeds and prints nothing.
    if [[ $(apt-cache show "$package" 2>/dev/null) == Package:* ]]; then
      break
    fi
  done
  echo "$package"
}

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

can_install() {
  command -v apt-get >/dev/null && { ((EUID == 0)) || sudo -n true 2>/dev/null || { [[ -t 0 ]] && sudo -v; }; } 2>/dev/null
}

# missing PACKAGE...: prints those that are not installed. "a|b" is met by either.
missing() {
  local wanted package
  for wanted; do
    for package in ${wanted//|/ }; do
      is_installed "$package" && continue 2
    done
    echo "$wanted"
  done
}

# install PACKAGE...: of "a|b", a is preferred. Without apt or root, it only says what is missing.
install() {
  local wanted lacking chosen=() as_root=(env)
  lacking=$(missing "$@" | xargs)
  [[ $lacking ]] || return 0
  if ! can_install; then
    echo "dev: cannot install Debian packages here, so going on without: $lacking" >&2
    return
  fi
  ((EUID == 0)) || as_root=(sudo env)
  echo "dev: installing $lacking" >&2
  "${as_root[@]}" apt-get update -qq >&2
  for wanted in $lacking; do
    # shellcheck disable=SC2086
    chosen+=("$(first_offered ${wanted//|/ })")
  done
  "${as_root[@]}" DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${chosen[@]}" >/dev/null
}

python=$(PATH=/usr/bin:$PATH command -v python3 || echo /usr/bin/python3)

# pip_install VENV REQUIREMENTS: makes the environment if need be. It sees the system's packages.
pip_install() {
  local record=$1/installed-${2##*/}
  cmp -s "$2" "$record" && return
  [[ -x $1/bin/pip ]] || "$python" -m venv --system-site-packages "$1"
  echo "dev: installing $(xargs <"$2") in $1" >&2
  "$1/bin/pip" install --quiet --disable-pip-version-check --requirement "$2" >&2
  cp "$2" "$record"
}

# conda_install FOLDER PACKAGE...: makes the environment if need be.
conda_install() {
  local manager action=create record=$1/conda-meta/asked.txt
  ! grep -qsxF -e "${*:2}" "$record" || return 0
  if ! manager=$(command -v micromamba || command -v mamba || command -v conda); then
    echo "dev: installing ${*:2} needs micromamba, mamba or conda. None of them needs root:" \
      "see https://mamba.readthedocs.io" >&2
    exit 2
  fi
  [[ ! -d $1/conda-meta ]] || action=install
  echo "dev: installing ${*:2} in $1" >&2
  "$manager" "$action" --yes --quiet --prefix "$PWD/$1" --override-channels --channel conda-forge \
    "${@:2}" >&2 || { echo "dev: $manager could not install them" >&2 && exit 2; }
  echo "${*:2}" >>"$record"
}

debian_packages=(g++ cmake ninja-build ccache pkg-config 'libboost1.81-dev|libboost-dev'
  nlohmann-json3-dev libspdlog-dev libfmt-dev doctest-dev libcli11-dev libtomlplusplus-dev
  libseccomp-dev libsodium-dev libsqlite3-dev libeigen3-dev libarchive-dev curl zlib1g-dev bubblewrap
  python3-dev python3-venv python3-numpy)

# Prints where the compiler and the libraries come from: debian, conda or homebrew. The choice is
# kept, because a build folder cannot change its compiler.
package_source() {
  local ID='' VERSION_ID='' oldest=12
  if [[ ${AGON_PACKAGES_FROM:-} ]]; then
    echo "$AGON_PACKAGES_FROM"
  elif [[ $(uname) == Darwin ]]; then
    echo homebrew
  elif [[ -d build/tools/conda-meta && -d build/libexec/agon/bin ]] || ! command -v apt-get >/dev/null; then
    echo conda
  else
    # shellcheck disable=SC1091
    source /etc/os-release
    [[ $ID == debian ]] || oldest=24
    VERSION_ID=${VERSION_ID:-99}
    if ((${VERSION_ID%%.*} >= oldest)) && { can_install || [[ -z $(missing "${debian_packages[@]}") ]]; }; then
      echo debian
    else
      echo conda
    fi
  fi
}

# GCC 12 and the headers of glibc 2.28 make programs and libraries that work on old systems too.
use_conda_tools() {
  local arch=64
  [[ $(uname -m) == x86_64 ]] || arch=$(uname -m)
  conda_install build/tools gxx=12 gcc=12 "sysroot_linux-$arch=2.28" binutils cmake ninja make ccache \
    pkg-config libboost-devel nlohmann_json spdlog=1.17 fmt doctest cli11 tomlplusplus libseccomp libsodium \
    libsqlite eigen libarchive zlib curl bubblewrap nodejs python=3.12 numpy pip
  rm -f build/tools/include/iconv.h # It would hide the C library's, and the SDK links with that.
  export PATH=$PWD/build/tools/bin:$PATH CXX=$PWD/build/tools/bin/g++ CMAKE_PREFIX_PATH=$PWD/build/tools
}

# lend_to_judge FOLDER PROGRAM...: the judge puts `bin` first on its PATH, and `spare` last.
lend_to_judge() {
  local program
  mkdir -p "build/libexec/agon/$1"
  for program in "${@:2}"; do
    ln -sf "$PWD/build/tools/bin/$program" "build/libexec/agon/$1/"
  done
}

install_build_tools() {
  case $(package_source) in
    debian)
      install "${debian_packages[@]}"
      command -v npm >/dev/null || install npm
      ;;
    conda)
      use_conda_tools
      python=$PWD/build/tools/bin/python3
      lend_to_judge bin bwrap c++ cc cmake curl g++ gcc make
      lend_to_judge spare python3
      ;;
    homebrew)
      brew install --quiet cmake ninja ccache pkgconf boost nlohmann-json spdlog fmt doctest cli11 \
        tomlplusplus libsodium eigen libarchive node python >&2
      python=$(brew --prefix)/bin/python3
      PKG_CONFIG_PATH=$(brew --prefix libarchive)/lib/pkgconfig
      export PKG_CONFIG_PATH
      ;;
    *) echo "dev: AGON_PACKAGES_FROM is debian, conda or homebrew" >&2 && exit 2 ;;
  esac
  pip_install build/venv .ci/build.txt
}

# Debian 12's plain clang is too old for the SDK, and 22 comes only with its security updates.
clang='clang-22|clang-19|clang'

use_clang() {
  install "$clang" 'libclang-rt-22-dev|libclang-rt-19-dev|libclang-rt-dev'
  CXX=$(command -v clang++-22 || command -v clang++-19 || echo clang++)
  export CXX
}

install_browser() {
  install 'chromium|chromium-browser' 'chromium-driver|chromium-chromedriver'
}

debian_test_packages=(nginx-light openssl nodejs default-jdk-headless procps git make dpkg-dev file shellcheck "$clang")

uses_apt() { [[ $(package_source) == debian ]] && { can_install || [[ -z $(missing "$@") ]]; }; }

# conda-forge has no Chromium, so there the tests use the one on the PATH, or else Firefox.
install_test_tools() {
  if uses_apt "${debian_test_packages[@]}"; then
    install "${debian_test_packages[@]}"
    install_browser
  else
    conda_install build/test-tools nginx openssl openjdk procps-ng git
    PATH+=:$PWD/build/test-tools/bin
  fi
  pip_install build/venv .ci/tests.txt
}

install_slurm() { install slurm-wlm munge iproute2; }

# Debian has no package of Firefox's driver. conda-forge's Firefox does not ask for its libraries.
install_firefox() {
  if uses_apt 'firefox-esr|firefox'; then
    install 'firefox-esr|firefox'
    conda_install build/geckodriver geckodriver
  else
    conda_install build/geckodriver geckodriver firefox gtk3 alsa-lib dbus
  fi
}

# Puts Rust, Go and .NET on the PATH.
install_toolchains() {
  PATH+=:/usr/local/go/bin:$PWD/build/toolchains/bin:$PWD/build/toolchains/lib/dotnet
  local lacking=()
  command -v cargo-clippy >/dev/null || lacking+=(rust)
  command -v go >/dev/null || lacking+=(go)
  command -v dotnet >/dev/null || lacking+=(dotnet-sdk)
  ((${#lacking[@]} == 0)) || conda_install build/toolchains "${lacking[@]}"
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=0
}

# PyPI's PyTorch brings gigabytes of CUDA, so the tests take conda-forge's CPU build.
install_torch() {
  if [[ ! -x build/torch/bin/python3 ]]; then
    conda_install build/torch "python=$("$python" -V | grep -o '3\.[0-9]*')" pytorch-cpu numpy pip
  fi
  pip_install build/torch .ci/torch.txt
  install_onnx_headers
}

# The library itself comes with ONNX Runtime's Python package.
install_onnx_headers() {
  conda_install build/onnx --no-deps 'onnxruntime-cpp=*=*cpu'
}

# Kaggle's package asks for gigabytes of others, which its games do not use.
install_platforms() {
  install python3-jsonschema python3-requests maven stockfish gnugo libjsoncpp-dev unzip esbuild libjson-simple-java
  PIP_NO_DEPS=1 pip_install build/platforms .ci/platforms.txt
}

install_large_kaggle_games() {
  pip_install build/kaggle .ci/kaggle.txt
  PIP_NO_DEPS=1 pip_install build/kaggle .ci/platforms.txt
}
