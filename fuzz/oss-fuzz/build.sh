#!/bin/bash -eu
# Copyright 2026 The foldcheck authors
#
# Licensed under the Apache License, Version 2.0 (the "License");
# you may not use this file except in compliance with the License.
# You may obtain a copy of the License at
#
#      http://www.apache.org/licenses/LICENSE-2.0
#
# Unless required by applicable law or agreed to in writing, software
# distributed under the License is distributed on an "AS IS" BASIS,
# WITHOUT WARRANTIES OR CONDITIONS OF ANY KIND, either express or implied.
# See the License for the specific language governing permissions and
# limitations under the License.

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
  # The image that runs the targets promises no library but glibc's, and Debian has no static Z3.
  ldd "$program" | awk '$3 ~ /^\// && $1 !~ /^lib(c|m|dl|rt|pthread|resolv)\./ { print $3 }' |
    xargs -r cp -L -t "$OUT/lib"
done
