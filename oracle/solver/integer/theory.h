// A growing set of facts about integers, written as SMT-LIB text with C variables in it.
//
// Every fact must be true when the functions below have their intended meanings. Z3 knows only the
// facts, so it may find a model that is none, but what it refutes is false.
//   (pow2 n)  (log2 n), rounded down      (quotient a b)  (remainder a b), as in C
//   (both a b), the bits that both have   (bit a i), a Boolean
//   (zeros a), how many trail; more than any width for 0
#ifndef FOLDCHECK_SOLVER_INTEGER_THEORY_H
#define FOLDCHECK_SOLVER_INTEGER_THEORY_H

#include "oracle/solver/context.h"
#include "oracle/support/map.h"

typedef LIST(Z3_ast) Formulas;

typedef struct {
  Arena *arena;
  Z3_context z3;
  Z3_sort integer;
  Z3_params expanding;
  Formulas facts;
  Map seen; // see theory_is_new
} Theory;

// Starts a query. It must end before the next one starts.
Theory theory_begin(Arena *arena);
void theory_end(Theory *theory);

// Each further argument is a Z3_ast, which the text names by the argument's own spelling, such as
// `a->value`. Comparisons chain, and `abs` and `mod` are known.
#define EXPRESSION(theory, text, ...)                                                              \
  theory_parse(theory, text, #__VA_ARGS__, (const Z3_ast[]){__VA_ARGS__})
#define FACT(theory, text, ...) theory_add(theory, EXPRESSION(theory, text, __VA_ARGS__))
// As a sum of monomials in a fixed order, so that equal polynomials are one Z3_ast.
#define POLYNOMIAL(theory, text, ...) theory_expand(theory, EXPRESSION(theory, text, __VA_ARGS__))

Z3_ast theory_parse(Theory *theory, const char *text, const char *names, const Z3_ast *values);
void theory_add(Theory *theory, Z3_ast fact);
Z3_ast theory_expand(Theory *theory, Z3_ast expression);

// All the facts, and the same with each product of unknowns as an unknown function of them.
Z3_ast theory_formula(Theory *theory);
Z3_ast theory_linear_formula(Theory *theory);

Z3_ast theory_int(Theory *theory, int64_t value);
Z3_ast theory_bits(Theory *theory, Bits bits, bool is_signed);
Z3_ast theory_unknown(Theory *theory, const char *name);
bool theory_is_numeral(Theory *theory, Z3_ast expression);
// False unless the expression is a numeral that fits.
bool theory_small_numeral(Theory *theory, Z3_ast expression, int64_t *value);
// True the first time that it is asked of an expression, so that facts about it are stated once.
bool theory_is_new(Theory *theory, Z3_ast expression);

#endif
