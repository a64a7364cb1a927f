# Reads excused.tsv and then the tables of verdicts. Each case is a test that fails on a
# contradiction or a checker that died, and when `whole` is set so is each share of decided cases.
BEGIN {
  FS = "\t"
  MOST_SHOWN = 100
}

function score(holds, complaint) {
  if (holds) {
    passed++
  } else if (++failed <= MOST_SHOWN) {
    print "FAIL  " complaint (failed == MOST_SHOWN ? "\n(further failures are only counted)" : "")
  }
}

function percent(part, total) { return total ? 100 * part / total : 0 }

function need(group, what, part, total, share) {
  printf "  %s: %d of %d decided, %.1f%% (at least %.1f%% wanted)\n", what, part, total,
    percent(part, total), share
  if (whole) score(percent(part, total) >= share, group ": too few " what " are decided")
}

NR == FNR {
  if (!/^#/) excused[$1] = 1
  next
}

{
  group = $1
  if (!(group in cases)) groups[++group_count] = group
  refutes = $4 ~ /^(wrong|invalid|crash)$/
  accepts = $4 ~ /^(proved|bounded|vacuous)$/
  cases[group]++
  decided[group] += refutes || accepts
  known[group] += $3 != "other"
  plain[group] += $6
  plain_decided[group] += $6 && (refutes || accepts)

  differs = $3 == "correct" && refutes || $3 == "wrong" && accepts || group == "miscompiles" && !refutes
  file = $2
  sub(/:.*/, "", file)
  is_excused = $2 in excused || file in excused && $4 == "wrong"
  excuses[group] += differs && is_excused
  contradictions[group] += differs && !is_excused
  if ($4 == "" || $5 ~ /^the checker / && $5 !~ /ran out of time/)
    score(0, group " " $2 ": " ($4 == "" ? "no verdict" : $5))
  else
    score(!differs || is_excused, group " " $2 ": " $4 " (" $5 "), but expected " $3)
}

END {
  for (i = 1; i <= group_count; i++) {
    group = groups[i]
    printf "%s: %d cases, %d decided, %d contradictions, %d excused\n", group, cases[group],
      decided[group], contradictions[group], excuses[group]
    if (group ~ /^pairs/)
      need(group, "pairs", decided[group], cases[group], percent(known[group], cases[group]))
    if (group ~ /^alive2/)
      need(group, "eligible files", decided[group], cases[group], 70)
    if (group ~ /^alive2/ || group == "instcombine")
      need(group, "cases without pointers", plain_decided[group], plain[group], 90)
  }
  printf "%d passed, %d failed\n", passed, failed
  exit failed || !passed
}
