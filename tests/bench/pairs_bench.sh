#!/usr/bin/env bash
# `check` against its peer on the generated pairs. With gnuplot, it draws $RESULTS/pairs.svg.
set -eu
# shellcheck source=tests/bench/peer.sh
. tests/bench/peer.sh
[ -d "$DATA/pairs" ] || exit 0

for set in optimised damaged; do
  ours "$DATA/pairs/$set"/{src,tgt}.ll >"$RESULTS/$set.ours"
  peer "$DATA/pairs/$set"/{src,tgt}.ll >"$RESULTS/$set.peer"
  compare "pairs/$set" "$RESULTS/$set".{ours,peer}
done

command -v gnuplot >/dev/null || exit 0
cd "$RESULTS"
for side in ours peer; do
  awk '$2 != "unknown" { print $3 }' {optimised,damaged}."$side" | sort -g |
    awk '{ total += $1 } NR % 20 == 0 || NR > 1900 { print total, NR }' >"$side.curve"
done
gnuplot -e "set terminal svg size 640,360 background 'white'; set output 'pairs.svg'; set logscale x;
  set xlabel 'seconds in all, quickest pair first'; set ylabel 'pairs decided'; set key bottom right; set grid;
  plot 'ours.curve' with lines linewidth 2 title 'foldcheck', 'peer.curve' with lines linewidth 2 title '$peer_name'"
