// Float arithmetic with its rounding left out. Most rewrites of floats only move signs and special
// values about, and that is quick to prove once no adder or multiplier has to be built.
#ifndef FOLDCHECK_TERM_FLOAT_ABSTRACTION_H
#define FOLDCHECK_TERM_FLOAT_ABSTRACTION_H

#include "oracle/term/term.h"

// Gives the result of `op` on positive finite operands other than zero; TERM_SUB stands for their
// difference. For TERM_FMA the first may be negative and the third is any number.
typedef Term (*Magnitudes)(void *context, TermOperator op, FloatFormat format, Term a, Term b,
                           Term c);

// Restates each sum, product, quotient, remainder, fused multiply-add and square root in `term` by
// cases, and leaves the general case to `magnitudes`. If that is exact, so is the result.
Term split_float_cases(Term term, Magnitudes magnitudes, void *context);

// The same with unknown functions: if the result cannot hold, `condition` cannot. Returns
// `condition` itself if it has no such arithmetic.
Term abstract_floats(Term condition);

#endif
