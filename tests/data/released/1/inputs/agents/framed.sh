#!/bin/sh
# A Saiblo AI. It prints all that it is sent, and answers "go" with a frame that holds "7".
while IFS= read -r line; do
  printf '%s\n' "$line" >&2
  [ "$line" != go ] || printf '\000\000\000\0017'
done
