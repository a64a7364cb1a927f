#!/usr/bin/env bash
# How many loops are proved for every count: the kernels of corpus/kernels through two passes, then
# the real pairs by pass.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

clang-22 -O2 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -fno-builtin -ffp-contract=off \
  -S -emit-llvm -o - corpus/kernels/kernels.c | sed -E 's/, !llvm.loop ![0-9]+//' >"$work/kernels.ll"
opt-22 -S -passes=loop-vectorize "$work/kernels.ll" -o "$work/loop-vectorize.ll" 2>/dev/null
opt-22 -S -passes=loop-unroll -unroll-runtime -unroll-count=4 "$work/kernels.ll" -o "$work/loop-unroll.ll"

# Prints the verdicts of a pair, each after its label.
verdicts() {
  local label=$1
  shift
  "$FOLDCHECK" check --jobs 1 --json "$@" 2>/dev/null |
    jq -r --arg name "$label" 'select(.verdict) | [$name, .name, .verdict] | @tsv'
}

{
  for pass in loop-vectorize loop-unroll; do
    verdicts "kernels through $pass" --timeout 5 "$work/kernels.ll" "$work/$pass.ll"
  done
  for source in "$DATA"/suites/real/loops/*.src.ll; do
    [ -f "$source" ] || continue
    pass=$(grep -oE '(loop-[a-z]+|indvars|licm)\.src\.ll$' <<<"$source")
    verdicts "real code through ${pass%.src.ll}" --timeout 10 --no-undef-inputs "$source" "${source%.src.ll}.tgt.ll"
  done
} >"$RESULTS/loops.tsv"

awk -F'\t' '
  { pairs[$1]++; proved[$1] += $3 == "proved"; bounded[$1] += $3 == "bounded" }
  END { for (name in pairs) printf "%s: %d of %d proved, %d bounded\n", name, proved[name], pairs[name], bounded[name] }
' "$RESULTS/loops.tsv" | sort
echo "Each verdict is in $RESULTS/loops.tsv"
