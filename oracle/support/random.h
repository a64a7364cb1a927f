// A seeded stream of random numbers (SplitMix64), the same on every machine.
#ifndef FOLDCHECK_SUPPORT_RANDOM_H
#define FOLDCHECK_SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  uint64_t state;
} Random;

static inline uint64_t random_next(Random *random) {
  uint64_t word = random->state += 0x9e3779b97f4a7c15U;
  word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9U;
  word = (word ^ word >> 27) * 0x94d049bb133111ebU;
  return word ^ word >> 31;
}

// Streams with the same seed and different numbers are unrelated.
static inline Random random_stream(uint64_t seed, uint64_t number) {
  Random mixer = {seed};
  mixer.state = random_next(&mixer) ^ number;
  return (Random){random_next(&mixer)};
}

// Returns 0 for a bound of 0.
static inline uint32_t random_below(Random *random, uint32_t bound) {
  return (uint32_t)((random_next(random) >> 32) * bound >> 32);
}

static inline bool random_chance(Random *random, uint32_t percent) {
  return random_below(random, 100) < percent;
}

#define RANDOM_PICK(random, array) ((array)[random_below(random, sizeof(array) / sizeof *(array))])

#endif
