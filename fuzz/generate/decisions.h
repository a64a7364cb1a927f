// The one source of every decision that generators and the mutator make: a fuzzer's bytes while
// they last, then a seeded stream. Whatever the decisions, the program is valid.
#ifndef FOLDCHECK_GENERATE_DECISIONS_H
#define FOLDCHECK_GENERATE_DECISIONS_H

#include "fuzz/generate/chances.h"
#include "oracle/support/list.h"
#include "oracle/support/map.h"
#include "oracle/support/random.h"

// Which ways each choice went in the making of one program: a bit for no, and one for yes.
typedef struct {
  uint8_t ways[CHANCE_COUNT];
  uint8_t sketch; // one more than the number of the sketch that it came from, or 0
} Answers;

typedef struct {
  Random random;
  const uint8_t *bytes;
  size_t size;
  const Chances *chances; // NULL for the usual ones
  Answers *answers;       // NULL, or where to note them
} Decisions;

static inline Decisions decisions_from_seed(uint64_t seed, uint64_t number) {
  return (Decisions){.random = random_stream(seed, number)};
}

// The bytes must outlive the result.
static inline Decisions decisions_from_bytes(const uint8_t *bytes, size_t size) {
  return (Decisions){{hash_bytes(bytes, size, 0)}, bytes, size};
}

// A number of `count` bytes, at most 8.
static inline uint64_t decide_bytes(Decisions *decisions, uint32_t count) {
  if (decisions->size < count)
    return random_next(&decisions->random) >> (64 - 8 * count);
  uint64_t word = 0;
  for (uint32_t i = 0; i < count; i++)
    word = word << 8 | *decisions->bytes++;
  decisions->size -= count;
  return word;
}

static inline uint64_t decide_word(Decisions *decisions) { return decide_bytes(decisions, 8); }

// Returns 0 for a bound of 0.
static inline uint32_t decide_below(Decisions *decisions, uint32_t bound) {
  uint32_t count = decisions->size && bound <= 128 ? 1 : 4;
  return (uint32_t)(decide_bytes(decisions, count) * bound >> 8 * count);
}

// From `low` to `high`, both included.
static inline uint32_t decide_between(Decisions *decisions, uint32_t low, uint32_t high) {
  return low + decide_below(decisions, high - low + 1);
}

static inline bool decide_chance(Decisions *decisions, uint32_t percent) {
  return decide_below(decisions, 100) + percent >= 100;
}

static inline bool decide(Decisions *decisions, Chance chance) {
  const Chances *chances = decisions->chances ? decisions->chances : &usual_chances;
  bool is_taken = decide_chance(decisions, chances->percent[chance]);
  if (decisions->answers)
    decisions->answers->ways[chance] |= (uint8_t)(1 << is_taken);
  return is_taken;
}

#define DECIDE_PICK(decisions, array) ((array)[decide_below(decisions, COUNT_OF(array))])
// The list must not be empty.
#define DECIDE_ITEM(decisions, list) ((list).items[decide_below(decisions, (list).count)])

#endif
