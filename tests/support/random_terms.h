// Random terms over every operator, for setting the evaluators against each other.
#ifndef FOLDCHECK_TESTS_SUPPORT_RANDOM_TERMS_H
#define FOLDCHECK_TESTS_SUPPORT_RANDOM_TERMS_H

#include "oracle/solver/solver.h"
#include "oracle/support/random.h"

// An integer operator applied to terms of `pool`, which it resizes to `width`, or to constants.
Term random_operation(Random *random, TermOperator op, const TermList *pool, uint32_t width);
// Adds `count` random integer terms to the pool, of widths up to `widest`, and returns the last.
Term grow_pool(Random *random, TermList *pool, uint32_t count, uint32_t widest);
// Compares two new terms of the pool.
Term random_relation(Random *random, TermList *pool, uint32_t width);

Term new_input(Terms *terms, uint32_t width);
// Tries every input.
Answer enumerate(Term condition);

#endif
