// A harness's program is entry.c, one engine's adapter, and the file of the harness's name.
#ifndef FOLDCHECK_HARNESSES_ENTRY_H
#define FOLDCHECK_HARNESSES_ENTRY_H

#include "fuzz/continuous/harness.h"

typedef struct {
  const char *name;
  // Returns NULL, or the report of a fault.
  const char *(*test)(Arena *arena, const Harness *harness, Input input);
  // Returns NULL, or what is wrong with the settings. May be NULL.
  const char *(*prepare)(Arena *arena, const Harness *harness);
} Entry;

extern const Entry entry;
// The harness, once LLVMFuzzerInitialize has run.
extern Harness *open_harness;

// Each adapter has these. The first is Harness.note, and the second may change the command line.
enum { SIGN_COUNTERS = 1 << 13 };
void engine_note(uint64_t sign);
void engine_add_defaults(Arena *arena, int *count, char ***arguments);

// in_process.c: Entry.test and Entry.prepare for LLVM and MLIR.
const char *test_in_process(Arena *arena, const Harness *harness, Input input);
const char *prepare_in_process(Arena *arena, const Harness *harness);

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#endif
