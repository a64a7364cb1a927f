// Quotients and remainders, in all the roundings that the dialects of MLIR have.
#ifndef FOLDCHECK_DIALECTS_COMMON_DIVISION_H
#define FOLDCHECK_DIALECTS_COMMON_DIVISION_H

#include "oracle/step/step.h"

typedef enum {
  QUOTIENT_UNSIGNED,
  QUOTIENT_UNSIGNED_UP,
  REMAINDER_UNSIGNED,
  QUOTIENT_SIGNED, // towards zero; this and the rest are signed
  QUOTIENT_SIGNED_UP,
  QUOTIENT_SIGNED_DOWN,
  REMAINDER_SIGNED, // with the dividend's sign
  MODULUS_SIGNED,   // with the divisor's sign
} Division;

static inline bool division_is_signed(Division division) { return division >= QUOTIENT_SIGNED; }
// Means nothing for a divisor of 0.
Term division_result(Division division, Term dividend, Term divisor);

// For a lane meaning: whether operand 1 is zero or poison, and whether it is -1 under a dividend
// that is the minimum or poison.
Term division_by_zero(const Step *step);
Term division_of_minimum(const Step *step);

// MLIR folds the remainder of the minimum by -1 to 0, but lowers it to an undefined `srem`.
void division_unclear_remainder(Step *step);

// A lane meaning with LLVM's undefined behaviour. The row's variant is the Division.
Term division_checked(Step *step, const Term *x);

#endif
