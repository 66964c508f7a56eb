#!/bin/sh
# One move, which scores its number.
read -r _
echo '{"protocol":1,"ask":[{"seat":0,"observation":0}],"scores":[0]}'
read -r question
echo '{"ok":true}'
read -r _
action=${question##*:}
echo "{\"ask\":[],\"scores\":[${action%?}]}"
