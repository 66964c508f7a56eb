# shellcheck shell=sh
# Runs make. Objects and programs from the contestant's own machine are made again.
# shellcheck source=judge/store/tools/common.sh
. "$AGON_TOOLS/common.sh"

make --always-make
start_new_program .
