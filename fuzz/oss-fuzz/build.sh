#!/bin/bash -eu
# Builds the harnesses that need no LLVM, as OSS-Fuzz and ClusterFuzzLite ask: with their $CC,
# $CFLAGS, $CXX, $CXXFLAGS and $LIB_FUZZING_ENGINE, from $SRC/foldcheck into $OUT.
set -euo pipefail
cd "$SRC/foldcheck"
build=${WORK:-$(mktemp -d)}/foldcheck-${FUZZING_ENGINE:-libfuzzer}-${SANITIZER:-address}
mkdir -p "$OUT/lib"
OUT=$(realpath "$OUT")

make oss-fuzz BUILD="$build"

for program in "$build"/oss-fuzz/bin/*; do
  name=${program##*/}
  cp "$program" "$OUT"
  rm -f "$OUT/${name}_seed_corpus.zip"
  zip -qj "$OUT/${name}_seed_corpus.zip" "corpus/seeds/$name"/*
  # The image that runs the targets has none of these, and Debian has no static Z3.
  ldd "$program" | awk '/lib(z3|mpfr|gmp|xxhash|jansson)\./ { print $3 }' | xargs -r cp -L -t "$OUT/lib"
done
