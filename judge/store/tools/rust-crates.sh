# shellcheck shell=sh
# Makes the offered crates the only source for cargo. They are .crate files, or the folders of `cargo vendor`.
# shellcheck source=judge/store/tools/common.sh
. "$AGON_TOOLS/common.sh"

crates=$CARGO_HOME/crates
mkdir -p "$crates"
printf '[source.crates-io]\nreplace-with = "offered"\n[source.offered]\ndirectory = "cargo/crates"\n' \
  >"$CARGO_HOME/config.toml"
[ -n "$AGON_PACKAGES" ] || exit 0
find "$AGON_PACKAGES" -maxdepth 4 -name .cargo-checksum.json | while IFS= read -r file; do
  folder=${file%/*}
  ln -s "$folder" "$crates/$(printf %s "$folder" | cksum | tr ' ' -)"
done
find "$AGON_PACKAGES" -maxdepth 4 -name '*.crate' | while IFS= read -r file; do
  tar -xzf "$file" -C "$crates" --no-same-owner
  printf '{"files":{},"package":"%s"}' "$(sha256sum <"$file" | cut -d ' ' -f 1)" \
    >"$crates/$(basename "$file" .crate)/.cargo-checksum.json"
done
