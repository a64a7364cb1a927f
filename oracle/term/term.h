// The term language in which every meaning is stated. A term is a bit-vector; a condition has
// width 1 and a float is its bit pattern. Terms are hash-consed, so equal terms are one pointer,
// and a term's arguments have lower ids than it has. Every operator is total, as in SMT-LIB.
#ifndef FOLDCHECK_TERM_TERM_H
#define FOLDCHECK_TERM_TERM_H

#include "oracle/support/float_format.h"
#include "oracle/support/list.h"

#include <setjmp.h>

// OPERATOR(name, arity). Unless a comment says otherwise, arguments and result have one width.
#define TERM_OPERATORS(OPERATOR)                                                                   \
  OPERATOR(CONSTANT, 0)                                                                            \
  OPERATOR(VARIABLE, 0)                                                                            \
  OPERATOR(APPLY, 3) /* an unknown function of up to three arguments, all of any width */          \
  OPERATOR(NOT, 1)                                                                                 \
  OPERATOR(AND, 2)                                                                                 \
  OPERATOR(OR, 2)                                                                                  \
  OPERATOR(XOR, 2)                                                                                 \
  OPERATOR(ADD, 2)                                                                                 \
  OPERATOR(SUB, 2)                                                                                 \
  OPERATOR(MUL, 2)                                                                                 \
  OPERATOR(UDIV, 2) /* all ones for a divisor of 0 */                                              \
  OPERATOR(UREM, 2) /* the dividend for a divisor of 0 */                                          \
  OPERATOR(SDIV, 2) /* for a divisor of 0, 1 if the dividend is negative and else -1 */            \
  OPERATOR(SREM, 2) /* the dividend for a divisor of 0 */                                          \
  OPERATOR(SHL, 2)  /* an amount past the width shifts everything out */                           \
  OPERATOR(LSHR, 2)                                                                                \
  OPERATOR(ASHR, 2)                                                                                \
  OPERATOR(UMULH, 2) /* the high half of the product */                                            \
  OPERATOR(SMULH, 2)                                                                               \
  OPERATOR(CTPOP, 1)                                                                               \
  OPERATOR(CTLZ, 1) /* the width for 0 */                                                          \
  OPERATOR(CTTZ, 1)                                                                                \
  OPERATOR(REVERSE, 1)                                                                             \
  OPERATOR(EQ, 2) /* these five give a condition */                                                \
  OPERATOR(ULT, 2)                                                                                 \
  OPERATOR(SLT, 2)                                                                                 \
  OPERATOR(UMULO, 2) /* the product does not fit */                                                \
  OPERATOR(SMULO, 2)                                                                               \
  OPERATOR(ITE, 3)  /* condition, then, else */                                                    \
  OPERATOR(ZEXT, 1) /* to the term's width */                                                      \
  OPERATOR(SEXT, 1)                                                                                \
  OPERATOR(EXTRACT, 1) /* from bit `parameter` up */                                               \
  OPERATOR(CONCAT, 2)  /* high, low */                                                             \
  /* Floats of format `parameter`. They round to nearest even, and a NaN result is the default. */ \
  OPERATOR(FADD, 2)                                                                                \
  OPERATOR(FMUL, 2)                                                                                \
  OPERATOR(FDIV, 2)                                                                                \
  OPERATOR(FREM, 2) /* C's fmod */                                                                 \
  OPERATOR(FMA, 3)                                                                                 \
  OPERATOR(FSQRT, 1)                                                                               \
  OPERATOR(FROUND, 1)   /* to a whole number; `detail` is the Rounding */                          \
  OPERATOR(FCONVERT, 1) /* from format `detail` */                                                 \
  OPERATOR(FSIGNED, 1)  /* from an integer of any width */                                         \
  OPERATOR(FUNSIGNED, 1)                                                                           \
  OPERATOR(FPAYLOAD, 2) /* the second if both are NaNs, else the first */

#define TERM_ENUMERATOR(name, arity) TERM_##name,
typedef enum { TERM_OPERATORS(TERM_ENUMERATOR) TERM_OPERATOR_COUNT } TermOperator;
#undef TERM_ENUMERATOR

typedef enum { ROUND_EVEN, ROUND_AWAY, ROUND_UP, ROUND_DOWN, ROUND_TO_ZERO } Rounding;

typedef const struct TermNode *Term;
typedef LIST(Term) TermList;

// Who picks a variable's value. Refinement fails if, for some inputs and choices of the target,
// no choices of the source match.
typedef enum {
  VARIABLE_INPUT = 1 << 0,
  VARIABLE_SOURCE_CHOICE = 1 << 1,
  VARIABLE_TARGET_CHOICE = 1 << 2,
  VARIABLE_UNDEF = 1 << 3,   // beside a choice: made afresh at each use
  VARIABLE_BOUND = 1 << 4,   // beside another kind: it stands for an index, or differs with one
  VARIABLE_UNIFORM = 1 << 5, // beside a choice: every undef of its width, in a proof by alignment
  VARIABLE_ANY = VARIABLE_INPUT | VARIABLE_SOURCE_CHOICE | VARIABLE_TARGET_CHOICE,
} VariableKind;

// Which values testing tries most. It never limits what the variable can be.
typedef enum {
  SAMPLE_INTEGER,
  SAMPLE_FLOAT,   // of format `sample_parameter`
  SAMPLE_RARE,    // mostly 0, as a poison flag is
  SAMPLE_UP_TO,   // mostly from 0 to `sample_parameter`
  SAMPLE_ALIGNED, // mostly a small multiple of `sample_parameter`
  SAMPLE_OBJECT,  // as SAMPLE_UP_TO, but a long run does better if it differs from the others
} Sampling;

// Describes a variable, or an unknown function, which is always an input.
typedef struct {
  uint32_t kind; // VariableKind
  uint32_t width;
  const char *name; // for a choice, its purpose, such as "freeze"
  Sampling sampling;
  uint64_t sample_parameter;
  uint64_t sample_far; // bits that some samples set in all variables at once, as for huge objects
  // Hints for matching a choice of the source, either of which may be NULL: the target's choice
  // with the same name and subject is tried first, then the fallback.
  Term subject, fallback;
  bool is_deferred; // a function whose first argument names a state of memory
  bool is_timeless; // a function that is the same on every trip of a loop
  uint32_t index;   // set by the store
} Variable;

typedef struct Terms {
  Arena *arena;
  TermList nodes; // by id
  LIST(const Variable *) variables;
  Term *table;
  uint32_t table_size;
  Term recent_words[64]; // constants of up to 64 bits, by a hash; most are asked for many times
  uint32_t limit;        // LIMIT_TERMS, unless it is lowered
  jmp_buf *on_limit;     // if set, building more than `limit` terms jumps here
  struct Paths *paths;   // paths.h
  // If set, it gives the value of each input and of each unknown function of constants, which then
  // make no term. `args` has three entries, which are NULL past the last argument.
  Bits (*draw)(void *context, const Variable *input, const Term *args);
  void *draw_context;
  bool left_undrawn; // an unknown function had an argument that was no constant
} Terms;

// It fills one cache line.
typedef struct TermNode {
  TermOperator op;
  uint32_t width;
  uint32_t parameter;
  uint8_t detail;
  uint8_t arity;
  uint8_t mentions; // the VariableKind bits of all variables in it
  uint32_t id;
  Term args[3];
  Terms *store;
  union {
    Bits value;               // of a constant
    const Variable *variable; // of a variable or application
  };
} TermNode;

Terms *terms_new(Arena *arena);

// Every call makes a new variable.
Term term_variable(Terms *terms, Variable description);
const Variable *term_function(Terms *terms, Variable description);
// Every application of a function must have the same widths. `b` and `c` may be NULL.
Term term_apply(const Variable *function, Term a, Term b, Term c);

Term term_constant(Terms *terms, Bits value);
Term term_int(Terms *terms, uint32_t width, int64_t value);
Term term_word(Terms *terms, uint32_t width, uint64_t value);
static inline Term term_bool(Terms *terms, bool value) { return term_word(terms, 1, value); }
// A constant as wide as `like`.
static inline Term term_like(Term like, int64_t value) {
  return term_int(like->store, like->width, value);
}
Term term_signed_min(Term like);
Term term_signed_max(Term like);

static inline bool term_is_constant(Term term) { return term->op == TERM_CONSTANT; }
static inline bool term_is_zero(Term term) {
  return term_is_constant(term) && bits_is_zero(term->value);
}
static inline bool term_is_ones(Term term) {
  return term_is_constant(term) && bits_is_ones(term->value);
}
static inline bool term_is_false(Term term) { return term_is_zero(term); }
static inline bool term_is_true(Term term) { return term_is_ones(term); }
const char *term_operator_name(TermOperator op);
#define TERM_ARITY(name, arity) arity,
static inline uint32_t term_operator_arity(TermOperator op) {
  static const uint8_t arities[] = {TERM_OPERATORS(TERM_ARITY)};
  return arities[op];
}
#undef TERM_ARITY
static inline bool term_operator_is_condition(TermOperator op) {
  return op >= TERM_EQ && op <= TERM_SMULO;
}
// In its first two arguments.
bool term_operator_is_commutative(TermOperator op);
static inline bool term_operator_is_float(TermOperator op) { return op >= TERM_FADD; }

// Builds a term of `shape`'s operator, width, parameter, detail, function and arguments. It folds
// constants, orders commutative arguments and drops identities, but no more: see normalise.h.
// It uses the shape as scratch.
Term term_build(TermNode *shape);
// `original` with other arguments.
Term term_rebuild(Term original, const Term *args);
Term term_unary(TermOperator op, Term a);
Term term_binary(TermOperator op, Term a, Term b);
Term term_ite(Term condition, Term then, Term otherwise);
Term term_zext(Term a, uint32_t width);
Term term_sext(Term a, uint32_t width);
Term term_extract(Term a, uint32_t low, uint32_t width);
Term term_concat(Term high, Term low);

static inline Term term_not(Term a) { return term_unary(TERM_NOT, a); }
static inline Term term_and(Term a, Term b) { return term_binary(TERM_AND, a, b); }
static inline Term term_or(Term a, Term b) { return term_binary(TERM_OR, a, b); }
static inline Term term_xor(Term a, Term b) { return term_binary(TERM_XOR, a, b); }
static inline Term term_add(Term a, Term b) { return term_binary(TERM_ADD, a, b); }
static inline Term term_sub(Term a, Term b) { return term_binary(TERM_SUB, a, b); }
static inline Term term_mul(Term a, Term b) { return term_binary(TERM_MUL, a, b); }
static inline Term term_udiv(Term a, Term b) { return term_binary(TERM_UDIV, a, b); }
static inline Term term_urem(Term a, Term b) { return term_binary(TERM_UREM, a, b); }
static inline Term term_sdiv(Term a, Term b) { return term_binary(TERM_SDIV, a, b); }
static inline Term term_srem(Term a, Term b) { return term_binary(TERM_SREM, a, b); }
static inline Term term_shl(Term a, Term b) { return term_binary(TERM_SHL, a, b); }
static inline Term term_lshr(Term a, Term b) { return term_binary(TERM_LSHR, a, b); }
static inline Term term_ashr(Term a, Term b) { return term_binary(TERM_ASHR, a, b); }
static inline Term term_eq(Term a, Term b) { return term_binary(TERM_EQ, a, b); }
static inline Term term_ult(Term a, Term b) { return term_binary(TERM_ULT, a, b); }
static inline Term term_slt(Term a, Term b) { return term_binary(TERM_SLT, a, b); }
static inline Term term_ne(Term a, Term b) { return term_not(term_eq(a, b)); }
static inline Term term_ule(Term a, Term b) { return term_not(term_ult(b, a)); }
static inline Term term_sle(Term a, Term b) { return term_not(term_slt(b, a)); }
static inline Term term_neg(Term a) { return term_sub(term_like(a, 0), a); }
static inline Term term_and_not(Term a, Term b) { return term_and(a, term_not(b)); }
static inline Term term_implies(Term a, Term b) { return term_or(term_not(a), b); }
static inline Term term_equals(Term a, int64_t value) { return term_eq(a, term_like(a, value)); }
static inline Term term_negative(Term a) { return term_slt(a, term_like(a, 0)); }
static inline Term term_trunc(Term a, uint32_t width) { return term_extract(a, 0, width); }
static inline Term term_bit(Term a, uint32_t position) { return term_extract(a, position, 1); }
// Extends or truncates.
static inline Term term_resize(Term a, uint32_t width, bool is_signed) {
  return width <= a->width ? term_trunc(a, width)
         : is_signed       ? term_sext(a, width)
                           : term_zext(a, width);
}
// Whether the unsigned value of `a` is below `bound`, which need not fit its width.
Term term_below(Term a, uint64_t bound);
// Whether TERM_ADD, TERM_SUB, TERM_MUL or TERM_SHL loses part of the exact result.
Term term_overflows(TermOperator op, bool is_signed, Term a, Term b);

#endif
