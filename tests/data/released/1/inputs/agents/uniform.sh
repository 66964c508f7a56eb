#!/bin/sh
# An AI for Saiblo's uniform protocol. It prints each request, and sends it back.
while IFS= read -r line; do
  printf '%s\n' "$line" >&2
  printf '{"response":%s}\n' "$line"
done
