// The reference interpreter: plain, any width, on GMP and MPFR.
#ifndef FOLDCHECK_TERM_REFERENCE_H
#define FOLDCHECK_TERM_REFERENCE_H

#include "oracle/term/walk.h"

// The value of one operator, other than a constant, variable or application. Only `shape`'s op,
// width, parameter and detail are read.
Bits reference_operator(Arena *arena, const TermNode *shape, const Bits *args);
// Arithmetic on constants, for operators whose result is as wide as `a` or is a condition.
Bits bits_unary(Arena *arena, TermOperator op, Bits a);
Bits bits_binary(Arena *arena, TermOperator op, Bits a, Bits b);
Bits bits_resize(Arena *arena, Bits a, uint32_t width, bool is_signed);

// One value of an unknown function.
typedef struct {
  const Variable *function;
  Bits args[3];
  Bits value;
} Point;

// Values for variables and unknown functions. Whatever it does not mention is zero.
typedef struct {
  Arena *arena;
  LIST(Bits) values; // by Variable.index; a width of 0 marks a gap
  LIST(Point) points;
} Assignment;

Assignment *assignment_new(Arena *arena);
Assignment *assignment_copy(const Assignment *assignment);
Bits assignment_get(const Assignment *assignment, const Variable *variable);
void assignment_set(Assignment *assignment, const Variable *variable, Bits value);
// Of two points with the same arguments, the first counts.
void assignment_add_point(Assignment *assignment, Point point);

// Remembers the values that it has found, so the assignment must not change under it. Fill in the
// first two members and leave the rest zero.
typedef struct {
  Arena *arena;
  const Assignment *assignment;
  TermMap values;
} Evaluator;

Bits evaluate(Evaluator *evaluator, Term term);
static inline bool evaluate_holds(Evaluator *evaluator, Term condition) {
  return evaluate(evaluator, condition).word != 0;
}
bool assignment_satisfies(const Assignment *assignment, Term condition);

#endif
