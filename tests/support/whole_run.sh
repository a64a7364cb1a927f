# shellcheck shell=bash disable=SC2034 # the scripts that source this use its variables
# For the scripts of tests/cli/runs. Each runs in an empty folder, and ends with status 0 if all is well.
fc=$(realpath -e "${FOLDCHECK:-build/foldcheck}") || exit 2
dir=$(mktemp -d) && cd "$dir" || exit 2
trap 'rm -rf "$dir"' EXIT

ok() { echo "ok: $*" && exit 0; }
fail() { echo "FAIL: $*" && exit 1; }
broken() { echo "cannot test: $*" && exit 2; }

# Sets $status, and leaves the output in the files stdout, stderr and (both) log.
status=0
run() {
  timeout -k 1 120 "$fc" "$@" </dev/null >stdout 2>stderr
  status=$?
  cat stdout stderr >log
  ((status < 124)) || broken "foldcheck $1 hung or died (status $status)"
}

body=$'define i8 @f(i8 %x, i8 %y) {\n  %r = sub i8 %x, %y\n  ret i8 %r\n}'
pair() { printf 'define i8 @src() {\n  ret i8 %s\n}\ndefine i8 @tgt() {\n  ret i8 %s\n}\n' "$1" "$2"; }

# Puts an opt on PATH whose pass "bad" turns sub into add.
mock_opt() {
  mkdir bin
  cat >bin/opt <<'END'
#!/bin/sh
case " $* " in *" -passes=bad "*) exec sed 's/= sub /= add /' ;; *) exec cat ;; esac
END
  chmod +x bin/opt
  PATH=$dir/bin:$PATH
}

# Makes ./tool, which dies on any sub after writing terminal escapes to its standard error.
garish_tool() {
  cat >tool <<'END'
#!/bin/sh
ulimit -c 0
text=$(cat)
case $text in *"= sub "*) printf 'error: \033[31mred\033[0m\n' >&2; kill -ABRT $$ ;; esac
printf '%s\n' "$text"
END
  chmod +x tool
}

# finding FOLDER COMMAND writes a finding whose program is one sub.
finding() {
  mkdir -p "$1"
  echo "$body" >"$1/src.ll"
  printf '{"format": 1, "name": "f", "file": "src.ll", "verdict": "wrong", "cause": "sub => add", "rewrites": [], "with": "%s"}\n' "$2" >"$1/finding.json"
}
