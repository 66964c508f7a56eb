# shellcheck shell=sh
# typescript.sh MAIN [SOURCE...]: turns MAIN and what it imports into one script. Types are not checked.
# shellcheck source=judge/store/tools/common.sh
. "$AGON_TOOLS/common.sh"

esbuild "./$1" --bundle --platform=node --log-level=error --outfile=.agon/bot.cjs
start_with node --stack-size=262144 .agon/bot.cjs
