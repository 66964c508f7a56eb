#!/bin/sh
# A Saiblo AI that crashes when it is asked to move.
while read -r line; do
  [ "$line" != go ] || exit 3
done
