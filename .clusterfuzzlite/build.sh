#!/bin/bash -eu
exec "$SRC/foldcheck/fuzz/oss-fuzz/build.sh"
