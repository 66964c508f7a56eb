# shellcheck shell=sh
# rust.sh MAIN: builds a Cargo project, or a Rust file with its modules.
# shellcheck source=judge/store/tools/common.sh
. "$AGON_TOOLS/common.sh"

if [ ! -e Cargo.toml ]; then
  rustc --edition 2021 --crate-name bot -O -C strip=debuginfo "$1" -o .agon/bot
  exit
fi
target=$AGON_BUILD_CACHE/cargo-target
# A lock file may name versions that the organiser does not offer. Then cargo chooses among those that are.
cargo metadata --format-version 1 >/dev/null 2>&1 || rm -f Cargo.lock
if ! cargo metadata --format-version 1 >/dev/null; then
  echo "Builds have no network. Use only the crates that the organiser offers with --packages," \
    "or run 'cargo vendor' and hand in its folder and settings too." >&2
  exit 1
fi
[ ! -d "$target/release" ] || find "$target/release" -maxdepth 1 -type f -delete
cargo build --release --target-dir "$target"
mkdir .agon/programs
find "$target/release" -maxdepth 1 -type f -perm -u+x -exec cp {} .agon/programs \;
start_new_program .agon/programs
