FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends \
    make zip libz3-dev libcadical-dev libgmp-dev libmpfr-dev libjansson-dev libxxhash-dev
COPY . $SRC/foldcheck
WORKDIR $SRC/foldcheck
COPY .clusterfuzzlite/build.sh $SRC/
