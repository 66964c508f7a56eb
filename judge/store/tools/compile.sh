# shellcheck shell=sh
# compile.sh COMPILER STANDARD MAIN [SOURCE...]: builds C or C++ that has no project file.
# shellcheck source=judge/store/tools/common.sh
. "$AGON_TOOLS/common.sh"

compiler=$1 standard=$2
shift 2
export compiler standard scratch
# Each object is named by its source's number, so the main file's is 1.o.
compile() {
  number=0
  # shellcheck disable=SC2016
  for source; do
    number=$((number + 1))
    printf '%s\0%s\0' "$number" "$source"
  done | xargs -0 -r -n 2 -P "$AGON_CORES" sh -c \
    '"$compiler" "$standard" -O2 -g1 -pthread -I. -Iinclude -Isrc -c "$2" -o "$scratch/$1.o"' sh
}
as_needed=-Wl,--as-needed
[ "$(uname)" != Darwin ] || as_needed=-Wl,-dead_strip_dylibs
link() { "$compiler" -pthread "$@" -lagon $as_needed -lstdc++ -lm -o .agon/bot; }

if compile "$@" && link "$scratch"/*.o; then
  exit
fi
# The main file may include the other sources, or may not need them.
[ $# -gt 1 ] && [ -e "$scratch/1.o" ] && link "$scratch/1.o" 2>/dev/null
