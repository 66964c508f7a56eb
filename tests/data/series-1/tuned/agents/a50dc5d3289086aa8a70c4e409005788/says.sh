#!/bin/sh
read -r _
echo '{"ready":true}'
read -r _
echo "{\"turn\":0,\"action\":${1#x=}}"
