#!/bin/sh
# An AI for Saiblo's Elimination. It prints all that it is sent, and always makes the same swap.
while IFS= read -r line; do
  printf '%s\n' "$line" >&2
  case $line in
    *' '*' '* | *' 0') printf '\000\000\000\0070 1 2 3' ;;
  esac
done
