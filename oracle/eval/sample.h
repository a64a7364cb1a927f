// Values worth trying for a variable: small ones, boundaries, and those near a term's constants.
#ifndef FOLDCHECK_EVAL_SAMPLE_H
#define FOLDCHECK_EVAL_SAMPLE_H

#include "oracle/support/random.h"
#include "oracle/term/term.h"

typedef LIST(uint64_t) Landmarks; // constants, extended by their sign

// For a variable of at most 64 bits; for a wider one, a value to extend by its sign.
uint64_t sample_word(Random *random, const Variable *variable, const Landmarks *landmarks);
Bits sample_bits(Arena *arena, Random *random, const Variable *variable,
                 const Landmarks *landmarks);

#endif
