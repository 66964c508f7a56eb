# shellcheck shell=sh
# Compiles the usual parts of Go's standard library once, so that a build takes seconds.
# shellcheck source=judge/store/tools/common.sh
. "$AGON_TOOLS/common.sh"

go build bufio bytes container/heap container/list context encoding/json errors flag fmt io log \
  math math/bits math/rand os regexp sort strconv strings sync time
if [ "$(go env CGO_ENABLED)" = 1 ]; then
  go build runtime/cgo
fi
