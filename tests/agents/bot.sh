#!/bin/sh
read -r _
echo '{"ready":true}'
while read -r line; do
  turn=$(echo "$line" | sed -n 's/.*"turn":\([0-9]*\).*/\1/p')
  [ -z "$turn" ] || echo "{\"turn\":$turn,\"action\":399}"
done
