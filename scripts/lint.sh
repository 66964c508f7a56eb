# shellcheck shell=bash
# Part of ./dev: the formatters, linters and type checkers. They need Debian or Ubuntu.

web_files=('*.js' '*.ts' '*.css')

sources() { git ls-files --cached --others --exclude-standard -- "$@"; }

# Sets $llvm to the version suffix of the LLVM tools, and installs the others under build/.
install_linters() {
  install git shellcheck python3-venv 'clang-format-22|clang-format' 'clang-tidy-22|clang-tidy'
  llvm=
  if command -v clang-tidy-22 >/dev/null; then
    llvm=-22
  fi
  pip_install build/linters .ci/linters.txt
  command -v npm >/dev/null || install npm
  if ! cmp -s .ci/package.json build/linters/installed.json; then
    cp .ci/package.json build/linters/
    npm install --prefix build/linters --silent --no-audit --no-fund
    cp .ci/package.json build/linters/installed.json
  fi
  PATH=$PWD/build/linters/node_modules/.bin:$PATH
}

format() {
  install_linters
  sources '*.cpp' '*.hpp' '*.h' '*.inl' | xargs "clang-format$llvm" -i
  build/linters/bin/ruff format --quiet
  sources "${web_files[@]}" | xargs prettier --print-width 100 --log-level warn --write
}

# Each program is checked alone, since many have the same name.
check_python_types() {
  local program mypy=(build/linters/bin/mypy --no-error-summary) with_torch='dqn|ppo'
  if [[ -x build/torch/bin/python3 ]]; then
    mypy+=(--python-executable build/torch/bin/python3) with_torch='^$'
  else
    echo "dev: the types of the PyTorch code are not checked until ./dev test --torch has run" >&2
    pip_install build/venv .ci/tests.txt
    mypy+=(--python-executable build/venv/bin/python3)
  fi
  "${mypy[@]}" --exclude "$with_torch" sdk/python/agon sdk/python/agon_platforms
  for program in $(sources 'agents/*.py' 'examples/*.py' 'judge/*.py' | grep -Ev "$with_torch"); do
    "${mypy[@]}" "$program"
  done
}

# clang-tidy reads the build's batches of sources, which is several times quicker than one by one.
check_cpp() {
  local units unbuilt
  units=$(grep -oP '"file": "\K[^"]+' build/compile_commands.json | grep -v nanobind)
  unbuilt=$(sources '*.cpp' ':!examples/onnx' ':!judge/platform/windows' ':!judge/sandbox/none' | while read -r source; do
    grep -qF "/$source" <<<"$units" || xargs -d '\n' grep -qF "/$source\"" <<<"$units" || echo "$source"
  done)
  if [[ $unbuilt ]]; then
    echo "dev: add to a CMake target, so that clang-tidy can check: $unbuilt" >&2
    exit 1
  fi
  xargs -d '\n' -P "$(nproc)" -n 1 "clang-tidy$llvm" -p build --quiet --extra-arg=-Wno-ignored-gch <<<"$units"
  install_onnx_headers
  "clang-tidy$llvm" --quiet examples/onnx/cpp/main.cpp judge/sandbox/none/*.cpp -- -std=c++20 -I. \
    -isystem build/sdk/include -isystem build/protocol/include \
    -isystem build/onnx/include/onnxruntime/core/session
}

# Checks the platform layer as it is compiled for Windows.
check_windows_cpp() {
  install_windows_tools
  configure windows
  local headers
  headers=$(x86_64-w64-mingw32-g++-posix -print-file-name=include)/c++
  grep -oP '"file": "\K[^"]+judge_platform.dir[^"]+' build/windows/compile_commands.json |
    xargs -d '\n' -P "$(nproc)" -n 1 "clang-tidy$llvm" -p build/windows --quiet \
      --extra-arg={--target=x86_64-w64-mingw32,-isystem"$headers",-isystem"$headers/x86_64-w64-mingw32"}
}

# in_starters LANGUAGE FILE COMMAND...: runs the command in each game's starter, whose code is FILE.
in_starters() {
  local source folder=build/starters/$1
  mkdir -p "$folder"
  cp -r "agents/starters/$1/common/." "$folder"
  find "$folder" -name engine.go -exec sed -i 's/{sdk}/build/' {} +
  for source in "agents/starters/$1"/*."${2##*.}"; do
    cp "$source" "$folder/$2"
    (cd "$folder" && "${@:3}")
  done
}

check_starters() {
  install default-jdk-headless
  install_toolchains
  in_starters rust src/bot.rs sh -c 'cargo fmt --check && cargo clippy --quiet -- --deny warnings'
  gofmt -d agents/starters/go | diff /dev/null -
  CC=cc CPATH=$PWD/sdk in_starters go bot.go go vet
  in_starters java Bot.java javac -Xlint:all -Werror -d classes Main.java Bot.java Json.java
  in_starters csharp Bot.cs dotnet build --verbosity quiet -warnaserror --disable-build-servers \
    -p:NuGetAudit=false
}

lint() {
  install_linters
  configure release
  sources '*.cpp' '*.hpp' '*.h' '*.inl' | xargs "clang-format$llvm" --dry-run --Werror
  sources dev .ci/run '*.sh' '*.bash' '*/prerm' ':!tests/data' | xargs shellcheck --external-sources
  build/linters/bin/ruff format --check --quiet
  build/linters/bin/ruff check --quiet
  check_python_types
  sources "${web_files[@]}" | xargs prettier --print-width 100 --log-level warn --check
  sources '*.js' | NODE_PATH=build/linters/node_modules xargs eslint --max-warnings 0
  tsc --project judge/view/web/pages
  check_starters
  check_cpp
  check_windows_cpp
  echo "dev: lint is clean"
}
