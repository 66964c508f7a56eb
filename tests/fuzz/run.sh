#!/usr/bin/env bash
# run.sh BUILD SECONDS [TARGET...]: fuzzes each target for that long, one on each core. The corpus
# grows in BUILD/corpus. An input that breaks a parser is saved with the seeds, and so becomes a test.
set -euo pipefail
cd "$(dirname "$0")/../.."
build=$1 seconds=$2 targets=("${@:3}")
((${#targets[@]})) || mapfile -t targets < <(ls tests/data/fuzz)

fuzz_one() {
  local seeds=tests/data/fuzz/$3 corpus=$1/corpus/$3 log=$1/corpus/$3.log
  if [[ ! -d $seeds ]]; then
    echo "there is no target $3; choose among the folders of tests/data/fuzz" >&2
    return 2
  fi
  mkdir -p "$corpus"
  if AGON_FUZZ=$3 "$1/bin/fuzzer" "$corpus" "$seeds" -max_total_time="$2" -max_len=8192 \
    -timeout=25 -artifact_prefix="$seeds/" >"$log" 2>&1; then
    echo "$3: $(tail -n 1 "$log")"
  else
    echo "$3: FAILED; see $log" >&2
    return 1
  fi
}

export -f fuzz_one
printf '%s\n' "${targets[@]}" | xargs -P "$(nproc)" -n 1 bash -c 'fuzz_one "$@"' - "$build" "$seconds"
