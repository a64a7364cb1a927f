# Whoever submits the project puts its own addresses in place of example.org, here and in Dockerfile.
homepage: https://example.org/foldcheck
main_repo: https://example.org/foldcheck.git
primary_contact: foldcheck@example.org
language: c
base_os_version: ubuntu-24-04
fuzzing_engines:
  - libfuzzer
  - afl
# MemorySanitizer would need instrumented builds of Z3, GMP and MPFR.
sanitizers:
  - address
  - undefined
architectures:
  - x86_64
