# shellcheck shell=bash
# Fuzzing until known miscompiles are found. It takes the arguments SECONDS CASE..., and
# $FUZZ_OPTIONS go to `foldcheck fuzz`. A run that is already in $RESULTS is not repeated.
export LC_ALL=C

seconds=$1
shift
# shellcheck disable=SC2034 # for those who source this
cases=("$@")
foldcheck=${FOLDCHECK:-build/foldcheck}
results=${RESULTS:-build/recall}
read -ra fuzz_options <<<"${FUZZ_OPTIONS:-}"
mkdir -p "$results"

command_of() { sed -n 's/^command: //p' "$1/info.txt"; }

# The operations of a program, less constants, control flow that only passes values on, and the
# opening and closing of structs.
operations() {
  grep -oE '= (tail )?(call [^@]*@llvm\.[a-z_]+|"?[a-z_]+(\.[A-Za-z_.]+)?)|\b(mod|floordiv|ceildiv|switch|store)\b' |
    sed -E 's/.*[ @]"?//; s/^affine\..*//' |
    { grep -viE '^$|constant|poison|^call$|^affine_map$|Composite|value$' || true; } | sort -u | paste -sd' '
}

# A finding has a case's cause if it has the verdict and the operations of the reduced case.
key_of() { echo "$1 $(operations)"; }

key_of_case() {
  local reduced sources=("$1"/src.*)
  reduced=$results/$(basename "$1").reduced
  [[ -s $reduced ]] || "$foldcheck" reduce "${sources[0]}" --with "$(command_of "$1")" --json >"$reduced" || true
  jq -r .program "$reduced" | key_of "$(jq -r .verdict "$reduced")"
}

# Prints the seconds and the programs until the first finding with the key.
first_match() {
  local verdict file time programs
  jq -r 'select(.path) | [.verdict, .file, .seconds, .programs] | @tsv' "$2" |
    while IFS=$'\t' read -r verdict file time programs; do
      [[ $(key_of "$verdict" <"$file") != "$1" ]] || printf '%.0f s | %s\n' "$time" "$programs"
    done | sed -n 1p
}

# RUN CASE... -- OPTION...: leaves the findings in RUN, and the output in RUN.json.
fuzz_until_found() {
  local run=$1 keys=() key fuzzer size=0
  [[ ! -e $run.json ]] || return 0
  while shift && [[ $1 != -- ]]; do keys+=("$(key_of_case "$1")"); done
  rm -rf "$run"
  "$foldcheck" fuzz "${@:2}" --time "$seconds" --json --out "$run" "${fuzz_options[@]}" >"$run.part" &
  fuzzer=$!
  while sleep 1 && kill -0 "$fuzzer" 2>/dev/null; do
    [[ $size != $(stat -c %s "$run.part") ]] || continue
    size=$(stat -c %s "$run.part")
    for key in "${keys[@]}"; do
      [[ -n $(first_match "$key" "$run.part") ]] || continue 2
    done
    kill "$fuzzer" && break
  done
  wait "$fuzzer" || [[ $? != 2 ]]
  mv "$run.part" "$run.json"
}
