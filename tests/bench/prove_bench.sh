#!/usr/bin/env bash
# Proves every sound built-in rewrite and refutes every faulty one, and fails if either falls short.
set -euo pipefail

started=$SECONDS
sound=$("$FOLDCHECK" prove --json "$@") || true
jq -rs --argjson seconds $((SECONDS - started)) '
  (.[] | select(.verdict | IN("proved", "bounded") | not) | "  \(.name): \(.verdict)"),
  "prove: \(length) rewrites in \($seconds) s; \(map(select(.widths == "all")) | length) of " +
  "\(map(select(.widths)) | length) rules for all widths"' <<<"$sound"

mapfile -t names < <("$FOLDCHECK" rules --json | jq -r 'select(.faulty).name')
faulty=$("$FOLDCHECK" prove --json "$@" "${names[@]}") || true
refuted=$(jq -s 'map(select(.verdict | IN("wrong", "invalid", "crash"))) | length' <<<"$faulty")
echo "prove: $refuted of ${#names[@]} faulty variants refuted"

jq -es 'length > 0 and all(.verdict | IN("proved", "bounded"))' <<<"$sound" >/dev/null
((refuted == ${#names[@]}))
