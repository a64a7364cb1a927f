# Reads excused.tsv, shares.tsv and then the tables of verdicts. Each case is a test that fails on a
# contradiction or a checker that died, and so is each excuse. So is each share of decided cases, if
# `sample` is "whole" or "quick".
#
# If `pins` names a folder, excused.tsv and shares.tsv are written there as this run found them. A
# new contradiction is given no reason, and fails until it has one.
BEGIN {
  FS = OFS = "\t"
  MOST_SHOWN = 100
  TOLERANCE = 2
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
  if (sample == "whole") score(percent(part, total) >= share, group ": too few " what " are decided")
}

function hold_share(group, share, pinned) {
  pinned = shares[sample, group]
  if (pins) printf "%s\t%s\t%.1f\n", sample, group, share >(pins "/shares.tsv")
  else score(pinned != "" && share >= pinned - TOLERANCE && share <= pinned + TOLERANCE,
             sprintf("%s: %.1f%% is decided, but shares.tsv has %s", group, share, pinned == "" ? "nothing" : pinned "%"))
}

FILENAME == ARGV[1] {
  if (/^#/) next
  pinned_verdicts[$1, $2] = $3
  reasons[$1, $2] = $4
  next
}

FILENAME == ARGV[2] {
  if (!/^#/) shares[$1, $2] = $3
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
  verdicts = $7 == "" ? $4 : $7
  is_pinned = (group, $2) in pinned_verdicts
  seen[group, $2] = 1
  # How far the solver gets depends on the machine.
  was_slow = is_pinned && $5 ~ /^(timeout|undef):/
  if (pins && (differs || was_slow))
    print group, $2, was_slow ? pinned_verdicts[group, $2] : verdicts, reasons[group, $2] >(pins "/excused.tsv")
  is_excused = is_pinned && reasons[group, $2] != ""
  excuses[group] += differs && is_excused
  contradictions[group] += differs && !is_excused
  if ($4 == "" || $5 ~ /^(internal-error|out-of-memory):/)
    score(0, group " " $2 ": " ($4 == "" ? "no verdict" : $5))
  else if (is_excused && !pins)
    score(was_slow || verdicts == pinned_verdicts[group, $2],
          group " " $2 ": " verdicts ", but excused.tsv has " pinned_verdicts[group, $2])
  else
    score(!differs || is_excused, group " " $2 ": " $4 " (" $5 "), but expected " $3)
}

END {
  for (key in pinned_verdicts) {
    split(key, parts, SUBSEP)
    if (sample == "whole" && !pins && parts[1] in cases)
      score(key in seen, parts[1] " " parts[2] ": it is in excused.tsv, but is no case")
  }
  for (i = 1; i <= group_count; i++) {
    group = groups[i]
    printf "%s: %d cases, %d decided, %d contradictions, %d excused\n", group, cases[group],
      decided[group], contradictions[group], excuses[group]
    if (sample != "") hold_share(group, percent(decided[group], cases[group]))
    if (group ~ /^pairs/)
      need(group, "pairs", decided[group], cases[group], percent(known[group], cases[group]))
    if (group ~ /^alive2/ || group == "instcombine")
      need(group, "cases without pointers", plain_decided[group], plain[group], 90)
  }
  printf "%d passed, %d failed\n", passed, failed
  exit failed || !passed
}
