#!/usr/bin/env bash
# `check` against its peer on what InstCombine makes of its tests: one file in $EVERY (40).
set -eu
# shellcheck source=tests/bench/peer.sh
. tests/bench/peer.sh
[ -d "$DATA/suites/instcombine" ] || exit 0

rm -f "$RESULTS"/instcombine.{ours,peer}
find "$DATA/suites/instcombine" -name '*.ll' | sort | awk -v every="${EVERY:-40}" 'NR % every == 1 % every' |
  while read -r file; do
    opt-22 -S "$file" -o "$RESULTS/src.ll"
    opt-22 -S -passes='instcombine<no-verify-fixpoint>' "$file" -o "$RESULTS/tgt.ll" || continue
    for side in ours peer; do
      "$side" "$RESULTS"/{src,tgt}.ll </dev/null | sed "s|^|${file##*/}:|" >>"$RESULTS/instcombine.$side"
    done
  done
compare instcombine "$RESULTS"/instcombine.{ours,peer}
