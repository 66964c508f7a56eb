# shellcheck shell=sh
# java.sh MAIN [SOURCE...]: compiles Java, with the jar files in the folder as libraries.
# shellcheck source=judge/store/tools/common.sh
. "$AGON_TOOLS/common.sh"

# javac refuses a byte order mark.
edit_files "1s/^$(printf '\357\273\277')//" -name '*.java'
# It also refuses bytes that are not UTF-8, even in a comment. As Latin-1, any byte is a character.
encoding=UTF-8
iconv -f UTF-8 -t UTF-8 "$@" >/dev/null 2>&1 || encoding=ISO-8859-1
package=$(sed -n 's/^[[:space:]]*package[[:space:]]\{1,\}\([[:alnum:]_.]*\).*/\1/p' "$1" | head -n 1)
folder=$(dirname "$1")
root=${folder%"$(printf %s "$package" | tr . /)"}
path=.agon/classes:.:src/main/resources$(find . -name '*.jar' -exec printf ':%s' {} +)
javac -J-XX:TieredStopAtLevel=1 -encoding "$encoding" -proc:none -d .agon/classes -classpath "$path" \
  -sourcepath "${root:-.}" "$@"
start_with java -classpath "$path" "${package:+$package.}$(basename "$1" .java)"
