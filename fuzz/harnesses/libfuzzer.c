// The adapter for libFuzzer: its custom mutator, and counters beside those of the code.
#include "fuzz/continuous/inputs.h"
#include "fuzz/harnesses/entry.h"

#include <sanitizer/asan_interface.h>

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most_bytes, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *bytes, size_t size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t most_bytes, unsigned seed);

__attribute__((section("__libfuzzer_extra_counters"))) static uint8_t counters[SIGN_COUNTERS];

void engine_note(uint64_t sign) { counters[sign % SIGN_COUNTERS] = 1; }

// Counting how often an edge is taken would fill the corpus with long programs, which are slow and
// show no more faults than short ones. The user's own flags come later, and so prevail.
void engine_add_defaults(Arena *arena, int *count, char ***arguments) {
  char *defaults[] = {**arguments, "-use_counters=0", "-entropic_scale_per_exec_time=1"};
  char **all = ARENA_ARRAY(arena, char *, COUNT_OF(defaults) + (size_t)*count);
  memcpy(all, defaults, sizeof defaults);
  memcpy(all + COUNT_OF(defaults), *arguments + 1, (size_t)(*count - 1) * sizeof *all);
  *count += (int)COUNT_OF(defaults) - 1;
  *arguments = all;
}

// Nearly all memory is in arenas, which poison what they drop, so a long quarantine gains nothing.
const char *__asan_default_options(void) { return "quarantine_size_mb=16"; }

size_t LLVMFuzzerCustomCrossOver(const uint8_t *bytes, size_t size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t most_bytes,
                                 unsigned seed) {
  static Arena arena;
  arena_reset(&arena);
  Bytes mutant = input_mutate(&arena, open_harness, (Input){bytes, size},
                              (Input){donor, donor_size}, most_bytes, seed);
  if (mutant.count)
    memcpy(out, mutant.items, mutant.count);
  return mutant.count;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most_bytes, unsigned seed) {
  return LLVMFuzzerCustomCrossOver(bytes, size, NULL, 0, bytes, most_bytes, seed);
}
