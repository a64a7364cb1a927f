# shellcheck shell=bash
# Times foldcheck and its peer on each function of a pair of files. The peer is Alive2 if $ALIVE_TV
# is set, and else foldcheck with no shortcut. Each prints NAME, OUTCOME and SECONDS for a function;
# the time to start and to read the files counts towards the first.

# shellcheck disable=SC2034 # for those who source this
peer_name=$([ -n "${ALIVE_TV-}" ] && echo Alive2 || echo 'Z3 alone')

# Puts before each line the seconds since the command was started.
stamped() { "$@" 2>/dev/null | jq -Rr --unbuffered --argjson start "$EPOCHREALTIME" '"\(now - $start)\t\(.)"'; }

ours() {
  stamped "$FOLDCHECK" check --jobs 1 --timeout 2 --no-undef-inputs --json "$@" |
    jq -Rr 'split("\t") | (.[1] | fromjson) as $result | [$result.name, $result.verdict, .[0]] | @tsv' |
    awk -v OFS='\t' -F'\t' '{ sub(/bounded|vacuous/, "proved", $2); print $1, $2, $3 - last; last = $3 }'
}

peer() {
  if [ -z "${ALIVE_TV-}" ]; then
    ours --only-z3 "$@"
    return
  fi
  stamped stdbuf -oL "$ALIVE_TV" --disable-undef-input --smt-to=2000 "$@" | awk -v OFS='\t' -F'\t' '
    function finish(outcome) { if (name != "") print name, outcome, $1 - last; last = $1; name = "" }
    $2 ~ /^define / { name = $2; sub(/^[^@]*@"?/, "", name); sub(/"?\(.*/, "", name) }
    $2 ~ /^Transformation seems/ { finish("proved") }
    $2 ~ /^ERROR: (Timeout|SMT|Couldn|Out of memory|The source program doesn)/ { finish("unknown") }
    $2 ~ /^ERROR: (Unsupported|Could not|Precondition)/ { finish("unsupported") }
    $2 ~ /^ERROR: / { finish("wrong") }'
}

# Sums up two such tables, over the functions that both support.
compare() {
  awk -F'\t' -v title="$1" -v peer="$peer_name" '
    NR == FNR { outcome[$1] = $2; seconds[$1] = $3; next }
    $2 == "unsupported" || !($1 in outcome) || outcome[$1] == "unsupported" { next }
    { count++; ours += seconds[$1]; theirs += $3
      our_open += outcome[$1] == "unknown"; their_open += $2 == "unknown" }
    outcome[$1] != $2 && outcome[$1] != "unknown" && $2 != "unknown" { differ++; print "  " $1 ": " outcome[$1] ", but " $2 }
    END { printf "%s: %d functions in %.1f s, %s in %.1f s: %.1f times as fast; undecided %d against %d; %d differ\n",
            title, count, ours, peer, theirs, theirs / ours, our_open, their_open, differ }' "$2" "$3"
}
