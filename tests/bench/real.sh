#!/usr/bin/env bash
# `check` against Alive2 on single passes over real code. Both have 5 s for a pair and allow undef.
# Alive2 refuses alias metadata, so its copy of each pair has none. $EVERY takes one pair in so many.
set -eu
steps=$DATA/suites/real/steps
[ -d "$steps" ] || { echo "bench-real: no pairs in $steps" >&2 && exit 2; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

without_alias_metadata() {
  sed -E 's/, !(tbaa|tbaa\.struct|alias\.scope|noalias) ![0-9]+//g; /call void @llvm\.experimental\.noalias\.scope\.decl/d' "$1"
}

ours() {
  "$FOLDCHECK" check --jobs 1 --timeout 5 --json "$1".{src,tgt}.ll 2>/dev/null |
    jq -rs 'map(.verdict) | if length == 1 then .[0] else "unsupported" end'
}

# Its limit is for each query, so the whole has one too.
alive2() {
  timeout 60 "$ALIVE_TV" --smt-to=5000 "$work"/{src,tgt}.ll 2>&1 |
    awk '/ 1 correct transformations/ { verdict = "proved" } / 1 incorrect transformations/ { verdict = "wrong" }
         END { print verdict ? verdict : "unknown" }'
}

# Prints CHECKER, PAIR, VERDICT and SECONDS.
timed() {
  local started=$EPOCHREALTIME verdict
  verdict=$("$2" "$3")
  printf '%s\t%s\t%s\t%s\n' "$1" "${3##*/}" "$verdict" "$(jq -n "$EPOCHREALTIME - $started")"
}

find "$steps" -name '*.src.ll' | sort | awk -v every="${EVERY:-1}" '(NR - 1) % every == 0' | while read -r source; do
  pair=${source%.src.ll}
  timed foldcheck ours "$pair"
  [ -n "${ALIVE_TV-}" ] || continue
  for side in src tgt; do without_alias_metadata "$pair.$side.ll" >"$work/$side.ll"; done
  timed Alive2 alive2 "$pair"
done >"$RESULTS/real.tsv"

awk -F'\t' '
  { pairs[$1]++; seconds[$1] += $4; decided[$1] += $3 !~ /^(unknown|unsupported)$/; wrong[$1] += $3 == "wrong" }
  END {
    for (name in pairs)
      printf "%s: %d of %d pairs decided, %d of them wrong, in %.0f s\n", name, decided[name], pairs[name], wrong[name], seconds[name]
    if ("Alive2" in pairs) printf "foldcheck takes %.2f of the time\n", seconds["foldcheck"] / seconds["Alive2"]
    else print "Set ALIVE_TV to compare with Alive2."
  }' "$RESULTS/real.tsv"
echo "Each verdict is in $RESULTS/real.tsv"
