#!/usr/bin/env bash
# The fuzzer's rate against that of the tool alone on the same programs, and how it scales.
set -eu
count=${COUNT:-40000}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

seconds() {
  local start=$EPOCHREALTIME
  "$@" >/dev/null 2>&1 || true
  awk -v start="$start" -v now="$EPOCHREALTIME" 'BEGIN { print now - start }'
}

fuzz() { "$FOLDCHECK" fuzz --count "$count" --known "$work/known" --out "$work/new" "$@"; }

# A first run meets the common faults, so that the timed ones show the steady pace.
pace() {
  local tool=$1 dialects=$2 one two alone
  rm -rf "$work"/{known,new,inputs} && mkdir "$work"/{known,inputs}
  for _ in 1 2; do
    "$FOLDCHECK" fuzz --count "$count" --with "$tool" --dialect "$dialects" --out "$work/known" &>/dev/null || true
  done
  fuzz --with "tee \$(mktemp -p $work/inputs) | $tool" --dialect "$dialects" --json 2>/dev/null | tail -n 1 >"$work/summary"
  one=$(seconds fuzz --with "$tool" --dialect "$dialects" --jobs 1)
  two=$(seconds fuzz --with "$tool" --dialect "$dialects" --jobs 2)
  # Only whole batches count, and none on which the tool fails.
  for input in "$work"/inputs/*; do
    if [ "$(grep -cE '^ *(define|func\.func) ' "$input")" -lt 1500 ] || ! sh -c "$tool; exit" <"$input" &>/dev/null; then
      rm "$input"
    fi
  done
  alone=$(seconds xargs -P 2 -I{} -a <(ls "$work"/inputs/*) sh -c "$tool <{}")
  jq -r --arg tool "$tool" --argjson one "$one" --argjson two "$two" --argjson alone "$alone" \
    --argjson rewritten "$(cat "$work"/inputs/* | grep -cE '^ *(define|func\.func) ')" '.summary |
    (.programs / $two) as $rate | ($rewritten / $alone) as $limit |
    "\($tool): \($rate | round) programs a second, the tool alone \($limit | round): \(100 * $rate / $limit | round)%; " +
    "\(100 * .verdicts.proved / .changed | round)% of changed programs proved; two cores \(100 * $one / $two | round)% of one"
  ' "$work/summary"
}

pace 'opt-22 -passes=instcombine' llvm
pace 'mlir-opt-22 --canonicalize' arith,spirv

for functions in 10000 100000; do
  seq "$functions" | sed 's/.*/define i32 @f&(i32 %x) { %a = mul i32 %x, & %r = add i32 %a, %x ret i32 %r }/' >"$work/many.ll"
  seconds "$FOLDCHECK" check "$work/many.ll" --with 'opt-22 -passes=instcombine'
done | awk '{ time[NR] = $1 } END { printf "ten times the functions take %.1f times as long\n", time[2] / time[1] }'
