# shellcheck shell=sh
# go.sh MAIN [SOURCE...]: builds a Go module, or loose Go files.
# shellcheck source=judge/store/tools/common.sh
. "$AGON_TOOLS/common.sh"

folder=$(dirname "${1:-.}")
if [ ! -e go.mod ]; then
  go mod init bot 2>/dev/null
  # Other programs in the same folder would clash with the main one.
  printf '%s\n' "$@" >"$scratch/wanted"
  for file in "$folder"/*.go; do
    grep -qxF -e "$file" -e "${file#./}" "$scratch/wanted" || rm "$file"
  done
fi
if ! go list -deps "./$folder" >/dev/null; then
  echo "Builds have no network. If a module is missing, run 'go mod vendor' and hand in that folder too." >&2
  exit 1
fi
go build -o .agon/bot "./$folder"
