#include "fuzz/harnesses/entry.h"

#include <stdlib.h>

Harness *open_harness;

int LLVMFuzzerInitialize(int *count, char ***arguments) {
  static Arena arena;
  const char *error = NULL;
  open_harness = harness_open(&arena, entry.name, &error);
  if (!error && entry.prepare)
    error = entry.prepare(&arena, open_harness);
  if (error) {
    fprintf(stderr, "foldcheck: %s\n", error);
    exit(2);
  }
  open_harness->note = engine_note;
  engine_add_defaults(&arena, count, arguments);
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  static Arena arena;
  const char *report = entry.test(&arena, open_harness, (Input){bytes, size});
  if (report) {
    fprintf(stderr, "\nfoldcheck: %s\n", report);
    abort();
  }
  arena_reset(&arena);
  return 0;
}
