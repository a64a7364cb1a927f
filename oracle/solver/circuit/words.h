// The integer operators of the term language as circuits.
#ifndef FOLDCHECK_SOLVER_CIRCUIT_WORDS_H
#define FOLDCHECK_SOLVER_CIRCUIT_WORDS_H

#include "oracle/eval/sample.h"
#include "oracle/solver/circuit/gates.h"

// The least significant bit comes first.
typedef struct {
  uint32_t width;
  Wire *wires;
} Word;

// All zeros.
Word word_new(Circuit *circuit, uint32_t width);
Word word_constant(Circuit *circuit, Bits value);
Word word_input(Circuit *circuit, const Variable *variable, const Landmarks *landmarks);
// In the latest model.
Bits word_value(const Circuit *circuit, Word word);
// How many of its wires are not constant.
uint32_t word_unknown_bits(Word word);

Wire word_equal(Circuit *circuit, Word a, Word b);
Wire word_less(Circuit *circuit, Word a, Word b); // as unsigned
Wire word_is_zero(Circuit *circuit, Word a);
Word word_subtract(Circuit *circuit, Word a, Word b);
Word word_negate_if(Circuit *circuit, Wire condition, Word a);

// Any integer operator but a constant, variable, application or signed division. Only `shape`'s
// op, width and parameter are read.
Word word_operator(Circuit *circuit, const TermNode *shape, const Word *args);

#endif
