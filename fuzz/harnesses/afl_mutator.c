// The custom mutator that afl-fuzz loads. FOLDCHECK_HARNESS says which harness it serves.
#include "fuzz/continuous/inputs.h"

#include <stdlib.h>

typedef struct {
  Arena lasting, scratch;
  const Harness *harness;
  Random random;
} Mutator;

Mutator *afl_custom_init(void *afl, unsigned seed);
size_t afl_custom_fuzz(Mutator *mutator, const uint8_t *bytes, size_t size, uint8_t **out,
                       const uint8_t *donor, size_t donor_size, size_t most_bytes);
void afl_custom_deinit(Mutator *mutator);

Mutator *afl_custom_init(void *afl, unsigned seed) {
  (void)afl;
  static Mutator mutator;
  const char *name = getenv("FOLDCHECK_HARNESS");
  const char *error = "FOLDCHECK_HARNESS must name the harness that the mutator is for";
  mutator.harness = name ? harness_open(&mutator.lasting, name, &error) : NULL;
  if (!mutator.harness) {
    fprintf(stderr, "foldcheck: %s\n", error);
    exit(2);
  }
  mutator.random.state = seed;
  return &mutator;
}

size_t afl_custom_fuzz(Mutator *mutator, const uint8_t *bytes, size_t size, uint8_t **out,
                       const uint8_t *donor, size_t donor_size, size_t most_bytes) {
  arena_reset(&mutator->scratch);
  Bytes mutant =
      input_mutate(&mutator->scratch, mutator->harness, (Input){bytes, size},
                   (Input){donor, donor_size}, most_bytes, random_next(&mutator->random));
  *out = mutant.items;
  return mutant.count;
}

void afl_custom_deinit(Mutator *mutator) {
  arena_free(&mutator->scratch);
  arena_free(&mutator->lasting);
}
