// Lane meanings that the integer operations of several dialects share. Each honours the flags
// that its row allows, as LangRef defines them.
#ifndef FOLDCHECK_DIALECTS_COMMON_INTEGER_H
#define FOLDCHECK_DIALECTS_COMMON_INTEGER_H

#include "oracle/step/step.h"

// The row's variant is the TermOperator.
Term integer_unary(Step *step, const Term *x);
Term integer_binary(Step *step, const Term *x); // any that is always defined
Term integer_shift(Step *step, const Term *x);  // poison from the width up
Term integer_divide(Step *step, const Term *x); // TERM_UDIV, UREM, SDIV or SREM, with their UB

// The row's variant is the IntPredicate under which the first operand is picked.
Term integer_pick(Step *step, const Term *x);
// By Instr.predicate if the row has predicates, else by its variant.
Term integer_compare(Step *step, const Term *x);
// To the result's width, wider or narrower. The variant says whether it extends the sign.
Term integer_resize(Step *step, const Term *x);

// The pieces of the above, for meanings of a dialect's own.
Term integer_predicate(IntPredicate predicate, Term a, Term b);
Term division_overflows(Term dividend, Term divisor); // the minimum by -1
// The undefined behaviour of dividing operand 0 by operand 1, poison operands included.
void require_divisible(Step *step, bool is_signed);

#endif
