#!/usr/bin/env bash
# The fuzzer's rate against that of the tool alone on the same programs, and how `check` scales.
set -eu
count=${COUNT:-200000}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

seconds() {
  local start=$EPOCHREALTIME
  "$@" >/dev/null 2>&1 || true
  awk -v start="$start" -v now="$EPOCHREALTIME" 'BEGIN { print now - start }'
}

# A stand-in for the tool that keeps each input that is not traced, and notes the time of each run.
# Its name lets the fuzzer trace it, so the programs are those of a real run.
write_stand_in() {
  cat >"$work/opt-noted" <<END
#!/bin/bash
[[ \${LD_PRELOAD:-} == /proc/* ]] || cp /proc/self/fd/0 "$work/inputs/\$\$"
$1 "\$@"
status=\$?
times >>"$work/times"
exit \$status
END
  chmod +x "$work/opt-noted"
}

# Sums the processor time of children, from what `times` printed.
child_seconds() { awk -F'[ms ]+' 'NR % 2 == 0 { sum += 60 * ($1 + $3) + $2 + $4 } END { print sum }' "$1"; }

# A first run meets the common faults, so that the timed one spends little on reducing them.
pace() {
  local program=$1 options=$2 dialects=$3 input alone
  rm -rf "$work"/{known,new,inputs,times} && mkdir "$work/inputs"
  "$FOLDCHECK" fuzz --count $((count / 4)) --with "$program $options" --dialect "$dialects" --out "$work/known" &>/dev/null || true
  write_stand_in "$program"
  "$FOLDCHECK" fuzz --count "$count" --with "$work/opt-noted $options" --dialect "$dialects" --jobs 2 \
    --known "$work/known" --out "$work/new" --json 2>/dev/null | tail -n 1 >"$work/summary"
  # Only whole batches count, and none on which the tool fails.
  for input in "$work"/inputs/*; do
    if [ "$(grep -cE '^ *(define|func\.func) ' "$input")" -lt 1500 ] || ! sh -c "$program $options; exit" <"$input" &>/dev/null; then
      rm "$input"
    fi
  done
  alone=$(seconds xargs -P 2 -I{} -a <(ls "$work"/inputs/*) sh -c "$program $options <{}")
  jq -r --arg tool "$program $options" --argjson alone "$alone" --argjson used "$(child_seconds "$work/times")" \
    --argjson rewritten "$(cat "$work"/inputs/* | grep -cE '^ *(define|func\.func) .*@f_')" '.summary |
    (.programs / .seconds) as $rate | ($rewritten / $alone) as $limit |
    "\($tool): \($rate | round) programs a second, the tool alone \($limit | round): \(100 * $rate / $limit | round)%; " +
    "\(50 * $used / .seconds | round)% of the time is the tool'"'"'s; \(100 * .verdicts.proved / .changed | round)% of changed programs proved"
  ' "$work/summary"
}

pace opt-22 "-passes='instcombine<no-verify-fixpoint>'" llvm
pace mlir-opt-22 --canonicalize arith,spirv

for functions in 10000 100000; do
  seq "$functions" | sed 's/.*/define i32 @f&(i32 %x) { %a = mul i32 %x, & %r = add i32 %a, %x ret i32 %r }/' >"$work/many.ll"
  seconds "$FOLDCHECK" check "$work/many.ll" --with 'opt-22 -passes=instcombine'
done | awk '{ time[NR] = $1 } END { printf "ten times the functions take %.1f times as long\n", time[2] / time[1] }'
