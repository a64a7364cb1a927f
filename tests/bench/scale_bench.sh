#!/usr/bin/env bash
# How the time of a check grows with its function: straight lines of loads, stores and calls with one
# edit, and then real modules against copies whose values are renamed.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Prints a function of COUNT instructions. Its middle step adds by OPERATION.
straight_line() {
  awk -v count="$1" -v operation="$2" 'BEGIN {
    print "declare void @note(i32)\ndefine void @f(ptr noundef %p, ptr noundef %q) {"
    for (i = 0; i < count / 3; i++) {
      printf "  %%a%d = getelementptr inbounds i32, ptr %%p, i64 %d\n", i, i
      printf "  %%v%d = load i32, ptr %%a%d, !noundef !{}\n", i, i
      printf "  %%w%d = " (i == int(count / 6) ? operation : "mul i32 %%v%d, 2") "\n", i, i
      printf "  store i32 %%w%d, ptr %%q\n  call void @note(i32 %%v%d)\n", i, i
    }
    print "  ret void\n}"
  }'
}

# Prints the seconds that a check takes, and leaves its verdicts in $work/verdicts.
seconds() {
  local started=$EPOCHREALTIME
  "$FOLDCHECK" check --jobs 1 --json "$@" 2>/dev/null | jq -r '.verdict // empty' >"$work/verdicts"
  jq -n "$EPOCHREALTIME - $started"
}

for edit in 'shl i32 %%v%d, 1' 'shl i32 %%v%d, 2'; do
  for count in 1000 10000; do
    straight_line "$count" 'mul i32 %%v%d, 2' >"$work/src.ll"
    straight_line "$count" "$edit" >"$work/tgt.ll"
    times[count]=$(seconds "$work"/{src,tgt}.ll)
    printf '%d loads, stores and calls: %s in %.2f s\n' "$count" "$(<"$work/verdicts")" "${times[count]}"
  done
  printf 'ten times the size takes %.1f times as long\n' "$(jq -n "${times[10000]} / ${times[1000]}")"
done

for module in "$DATA"/suites/real/modules/*.bc; do
  [ -f "$module" ] || continue
  opt-22 -S -passes=instnamer "$module" -o "$work/renamed.ll"
  printf '%s, %d instructions: %.2f s,' "${module##*/}" "$(grep -c '^  [^ ]' "$work/renamed.ll")" "$(seconds "$module" "$work/renamed.ll")"
  sort "$work/verdicts" | uniq -c | xargs printf ' %s %s'
  echo
done
