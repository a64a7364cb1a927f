#!/usr/bin/env bash
# Takes the condition off each built-in rule that has one, and counts how often `infer` finds one at
# least as weak. That is proved too: where the old condition holds and the new one does not, the
# source must be good for nothing, so that poison may replace it.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$FOLDCHECK" rules --json | jq -c 'select(.form == "rule" and (.faulty | not))
  | {name} + (.summary | capture("^(?<source>.*) => (?<target>.*) if (?<old>.*)$"))
  | select(.old | test("^oneuse") | not)' >"$work/rules.json"
jq -r '"rule \(.name): \(.source) => \(.target)"' "$work/rules.json" >"$work/bare.rules"
"$FOLDCHECK" infer "$work/bare.rules" --json "$@" >"$work/inferred.json" || [[ $? != 2 ]]

jq -rn --slurpfile rules "$work/rules.json" 'inputs | select(.condition) | . as $found
  | $rules[] | select(.name == $found.name)
  | "rule \(.name): \(.source) => poison if (\(.old)) && !(\($found.condition))"' \
  "$work/inferred.json" >"$work/lost.rules"
"$FOLDCHECK" prove "$work/lost.rules" --json "$@" >"$work/compared.json" || [[ $? != 2 ]]

jq -rn --slurpfile rules "$work/rules.json" --slurpfile found "$work/inferred.json" '
  [inputs | select(.verdict | IN("proved", "bounded", "vacuous")) | .name] as $recovered
  | ($found[] | select(.name | IN($recovered[]) | not)
     | "  \(.name): \(.condition // .verdict)"),
    "infer: a condition at least as weak for \($recovered | length) of \($rules | length) rules"
  ' "$work/compared.json"
