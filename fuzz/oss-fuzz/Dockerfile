FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends \
    make zip libz3-dev libcadical-dev libgmp-dev libmpfr-dev libjansson-dev libxxhash-dev
# The same as main_repo in project.yaml.
ARG REPOSITORY=https://example.org/foldcheck.git
RUN git clone --depth 1 "$REPOSITORY" $SRC/foldcheck
WORKDIR $SRC/foldcheck
COPY build.sh $SRC/
