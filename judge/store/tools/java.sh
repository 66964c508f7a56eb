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

# Web sites let a file have any name, but javac wants it named after its public class.
main=$1
shift
public=$(sed -n 's/^public[a-z ]* class[[:space:]]\{1,\}\([[:alnum:]_]*\).*/\1/p' "$main" | head -n 1)
if [ -n "$public" ] && [ ! -e "$folder/$public.java" ]; then
  mv "$main" "$folder/$public.java"
  main=$folder/$public.java
fi
path=.agon/classes:.:src/main/resources$(find . -name '*.jar' -exec printf ':%s' {} +)${CLASSPATH:+:$CLASSPATH}
javac -J-XX:TieredStopAtLevel=1 -encoding "$encoding" -proc:none -d .agon/classes -classpath "$path" \
  -sourcepath "${root:-.}" "$main" "$@"

# The classes of the main file that have a `main`. One that is named like the file goes first.
find .agon/classes -name '*.class' -exec grep -l main {} + | sort | tr '\n' '\0' |
  xargs -0 javap -J-XX:TieredStopAtLevel=1 | awk -v file="\"${main##*/}\"" '
    /^Compiled from / { is_own = substr($0, 15) == file }
    /^[^ ].*[{]$/ {
      for (i = 1; i < NF && $i != "class" && $i != "interface"; i++) continue
      class = $(i + 1)
      sub(/<.*/, "", class)
    }
    is_own && / void main[(](java.lang.String([[][]]|[.][.][.]))?[)]/ { print class }' >"$scratch/classes"
class=$(grep -xF "${package:+$package.}$(basename "$main" .java)" "$scratch/classes" ||
  grep -xE 'Main|Player|Solution' "$scratch/classes" || cat "$scratch/classes")
if [ "$(echo "$class" | wc -w)" -ne 1 ]; then
  echo "error: exactly one class of $main must have a method main. These do: ${class:-none}" | xargs >&2
  exit 1
fi
echo "the class $class" >.agon/started
start_with java -classpath "$path" "$class"
