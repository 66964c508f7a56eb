#!/bin/sh
# Gets ready, prints a line, and crashes on its first turn.
read -r _
echo '{"ready":true}'
read -r _
echo 'giving up: "für immer"' >&2
exit 3
