#!/usr/bin/env bash
# foldcheck checks its own sources at -O2, twice with one cache. $CLANG is the compiler, $EVERY takes
# one file in so many, and $OPTIONS are for `check`.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

find oracle rewrites fuzz cli -name '*.c' ! -path 'fuzz/harnesses/*' | sort | awk -v every="${EVERY:-1}" '(NR - 1) % every == 0' |
  jq -Rn --arg folder "$PWD" --arg command "${CLANG:-clang-22} -O2 $FLAGS -c" \
    '[inputs | {directory: $folder, file: ., command: "\($command) \(.)"}]' >"$work/compile_commands.json"

for run in first second; do
  started=$EPOCHREALTIME
  # shellcheck disable=SC2086 # several options
  "$FOLDCHECK" check "$work/compile_commands.json" --cache "$work/cache" ${OPTIONS-} >"$RESULTS/self.$run" 2>"$work/errors" ||
    [ $? != 2 ] || { cat "$work/errors" && exit 2; }
  seconds+=("$(jq -n "$EPOCHREALTIME - $started")")
done
sed -n '/^Pass  *steps/,$p' "$RESULTS/self.first"
cmp "$RESULTS"/self.{first,second} || true
printf '%s files: %.0f s, and %.0f s with the cache, which is %.3f of that\n' "$(jq length "$work/compile_commands.json")" \
  "${seconds[@]}" "$(jq -n "${seconds[1]} / ${seconds[0]}")"
