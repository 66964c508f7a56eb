# shellcheck shell=sh
# What the build scripts share. Each script runs in the agent's folder, and leaves the program to
# start as .agon/bot. It may say in .agon/started which file or class that is.
# docs/submissions.md lists the variables that they get.
set -eu
mkdir -p .agon
rm -f .agon/bot .agon/program .agon/started
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
touch "$scratch/start"
# An archive of `agon pack` is built once, and perhaps without the home folder that ccache needs.
if [ -d /usr/lib/ccache ] && [ -z "${AGON_PACKED:-}" ]; then
  PATH=/usr/lib/ccache:$PATH
fi

# Prints its argument as one word for the shell.
quoted() { printf "'%s'" "$(printf %s "$1" | sed "s/'/'\\\\''/g")"; }

# edit_files EXPRESSION TEST...: edits the files that pass find's tests. BSD's sed has another -i.
edit_files() {
  expression=$1
  shift
  find . -type f "$@" | while IFS= read -r file; do
    LC_ALL=C sed "$expression" "$file" >"$scratch/edited"
    cat "$scratch/edited" >"$file"
  done
}

# start_with WORD...: makes .agon/bot run that command.
start_with() {
  {
    printf '#!/bin/sh\nexec'
    for word; do printf ' %s' "$(quoted "$word")"; done
    printf ' "$@"\n'
  } >.agon/bot
  chmod +x .agon/bot
}

# start_new_program FOLDER: makes .agon/bot run the program that this build has made in that folder.
# .agon/program gets its path, for `agon pack`.
start_new_program() {
  find "$1" -name CMakeFiles -prune -o -type f -perm -u+x -newer "$scratch/start" \
    ! -name '*.so' ! -name '*.so.*' ! -name '*.dylib' ! -name '*.o' -print | sort | while IFS= read -r file; do
    # The first bytes of a program for Linux, and of one for macOS.
    case $(od -An -N4 -tx1 "$file" | tr -d ' ') in 7f454c46 | cffaedfe) printf '%s\n' "$file" ;; esac
  done >"$scratch/programs"
  wanted=${AGON_MAIN:-}
  if [ -z "$wanted" ] && [ "$(wc -l <"$scratch/programs")" -eq 1 ]; then
    start_with "$(tee .agon/program <"$scratch/programs")"
    return
  fi
  for name in ${wanted:+"$wanted"} main bot agent; do
    while IFS= read -r file; do
      if [ "${file##*/}" = "${name##*/}" ]; then
        start_with "$(printf '%s\n' "$file" | tee .agon/program)"
        return
      fi
    done <"$scratch/programs"
    [ -z "$wanted" ] || break
  done
  if [ -s "$scratch/programs" ]; then
    echo "error: the build made these programs:" >&2
    sed 's|.*/|  |' "$scratch/programs" >&2
    echo "To choose the first, add an agent.toml with:" >&2
    sed 's|.*/\(.*\)|  main = "\1"|;q' "$scratch/programs" >&2
  else
    echo 'error: the build made no program. Add an agent.toml with a "build" and a "run".' >&2
  fi
  exit 1
}
