# shellcheck shell=bash
# For tests that are shell functions. $scratch is a folder that is removed at the end.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
passed=0 failed=0

expect() {
  # Inside a condition, `set -e` would have no effect.
  (set -e; "$1") >"$scratch/log" 2>&1
  local status=$?
  if [ "$status" = 0 ]; then
    echo "ok    $1" && passed=$((passed + 1))
  else
    echo "FAIL  $1" && cat "$scratch/log" && failed=$((failed + 1))
  fi
}

finish() {
  echo "$passed passed, $failed failed"
  [ "$failed" = 0 ]
}
