#include "oracle/term/float_abstraction.h"

#include "oracle/term/float.h"
#include "oracle/term/walk.h"

#include <math.h>

typedef struct {
  Magnitudes magnitudes;
  void *context;
  TermMap images;
  FloatFormat format; // of the operator in hand
} Splitter;

// An operand taken apart. Sizes are bit patterns, which order as the numbers do.
typedef struct {
  Term negative, size, zero, infinite, nan;
} Parts;

static Parts parts_of(const Splitter *splitter, Term a) {
  return (Parts){float_sign(a), float_abs(a), float_test_zero(a),
                 float_test_infinite(splitter->format, a), float_test_nan(splitter->format, a)};
}

static Term number(const Splitter *splitter, Term like, double value) {
  return term_word(like->store, like->width, float_from_double(splitter->format, value));
}

static Term smaller(Term a, Term b) { return term_ite(term_ult(a, b), a, b); }
static Term larger(Term a, Term b) { return term_ite(term_ult(a, b), b, a); }

static Term general(const Splitter *splitter, TermOperator op, Term a, Term b, Term c) {
  return splitter->magnitudes(splitter->context, op, splitter->format, a, b, c);
}

static Term assemble(const Splitter *splitter, Term nan, Term negative, Term size) {
  return term_ite(nan, number(splitter, size, NAN), float_with_sign(size, negative));
}

static Term product_size(const Splitter *splitter, Term a, Term b) {
  Term one = number(splitter, a, 1);
  Term size = smaller(general(splitter, TERM_FMUL, smaller(a, b), larger(a, b), NULL),
                      number(splitter, a, INFINITY));
  return term_ite(term_eq(a, one), b, term_ite(term_eq(b, one), a, size));
}

static Term product(const Splitter *splitter, Parts a, Parts b) {
  Term zero = term_or(a.zero, b.zero), infinite = term_or(a.infinite, b.infinite);
  Term size = term_ite(zero, term_like(a.size, 0),
                       term_ite(infinite, number(splitter, a.size, INFINITY),
                                product_size(splitter, a.size, b.size)));
  return assemble(splitter, term_or(term_or(a.nan, b.nan), term_and(zero, infinite)),
                  term_xor(a.negative, b.negative), size);
}

// NULL unless the size is a constant power of two whose reciprocal is exact.
static Term exact_reciprocal(const Splitter *splitter, Term size) {
  if (!term_is_constant(size))
    return NULL;
  int exponent;
  double value = float_to_double(splitter->format, size->value.word);
  Term reciprocal = number(splitter, size, 1 / value);
  bool exact = frexp(value, &exponent) == 0.5 &&
               float_to_double(splitter->format, reciprocal->value.word) * value == 1;
  return exact ? reciprocal : NULL;
}

static Term quotient(const Splitter *splitter, Parts a, Parts b) {
  Term reciprocal = exact_reciprocal(splitter, b.size);
  if (reciprocal)
    return product(splitter, a, parts_of(splitter, float_with_sign(reciprocal, b.negative)));
  Term one = number(splitter, a.size, 1), infinity = number(splitter, a.size, INFINITY);
  Term zero = term_or(a.zero, b.infinite), infinite = term_or(a.infinite, b.zero);
  Term size = smaller(general(splitter, TERM_FDIV, a.size, b.size, NULL), infinity);
  size = term_ite(term_eq(a.size, b.size), one, term_ite(term_eq(b.size, one), a.size, size));
  size = term_ite(zero, term_like(size, 0), term_ite(infinite, infinity, size));
  return assemble(splitter, term_or(term_or(a.nan, b.nan), term_and(zero, infinite)),
                  term_xor(a.negative, b.negative), size);
}

// A sum is at least its larger term. A difference is at most that, and zero only if it is exactly.
static Term sum(const Splitter *splitter, Parts a, Parts b) {
  Term big = larger(a.size, b.size), small = smaller(a.size, b.size);
  Term opposed = term_xor(a.negative, b.negative), equal = term_eq(a.size, b.size);
  Term cancels = term_and(opposed, equal);
  Term total = term_ite(equal, product_size(splitter, big, number(splitter, big, 2)),
                        general(splitter, TERM_FADD, big, small, NULL));
  total = larger(big, smaller(total, number(splitter, big, INFINITY)));
  Term difference =
      larger(term_like(big, 1), smaller(big, general(splitter, TERM_SUB, big, small, NULL)));
  Term is_big = term_or(term_or(a.zero, b.zero), term_or(a.infinite, b.infinite));
  Term size = term_ite(is_big, big, term_ite(opposed, difference, total));
  Term negative = term_ite(term_ult(a.size, b.size), b.negative, a.negative);
  return assemble(splitter, term_or(term_or(a.nan, b.nan), term_and(cancels, a.infinite)),
                  term_and_not(negative, cancels), term_ite(cancels, term_like(size, 0), size));
}

// Where the product needs no rounding, this is a sum.
static Term fused(const Splitter *splitter, Parts a, Parts b, Term addend) {
  Term one = number(splitter, addend, 1);
  Term is_exact = term_or(term_or(a.nan, b.nan), term_or(a.infinite, b.infinite));
  is_exact = term_or(is_exact, term_or(a.zero, b.zero));
  is_exact = term_or(is_exact, term_or(term_eq(a.size, one), term_eq(b.size, one)));
  Parts c = parts_of(splitter, addend);
  Term negative = term_xor(a.negative, b.negative);
  Parts rest = parts_of(splitter, general(splitter, TERM_FMA,
                                          float_with_sign(smaller(a.size, b.size), negative),
                                          larger(a.size, b.size), addend));
  Term result =
      assemble(splitter, c.nan, term_ite(term_eq(negative, c.negative), negative, rest.negative),
               smaller(rest.size, number(splitter, addend, INFINITY)));
  Term rounded = product(splitter, a, b);
  return term_ite(is_exact, sum(splitter, parts_of(splitter, rounded), c),
                  term_ite(c.zero, rounded, result));
}

static Term root(const Splitter *splitter, Parts a) {
  Term largest = term_sub(number(splitter, a.size, INFINITY), term_like(a.size, 1));
  Term size = larger(term_like(a.size, 1),
                     smaller(general(splitter, TERM_FSQRT, a.size, NULL, NULL), largest));
  return assemble(splitter, term_or(a.nan, term_and_not(a.negative, a.zero)), a.negative,
                  term_ite(term_or(a.zero, a.infinite), a.size, size));
}

static Term split_operator(Splitter *splitter, Term term, const Term *args) {
  splitter->format = (FloatFormat)term->parameter;
  switch (term->op) {
  case TERM_FADD:
    return sum(splitter, parts_of(splitter, args[0]), parts_of(splitter, args[1]));
  case TERM_FMUL:
    return product(splitter, parts_of(splitter, args[0]), parts_of(splitter, args[1]));
  case TERM_FDIV:
    return quotient(splitter, parts_of(splitter, args[0]), parts_of(splitter, args[1]));
  case TERM_FMA:
    return fused(splitter, parts_of(splitter, args[0]), parts_of(splitter, args[1]), args[2]);
  case TERM_FSQRT:
    return root(splitter, parts_of(splitter, args[0]));
  default:
    return term->arity ? term_rebuild(term, args) : term;
  }
}

static const void *split_node(void *context, Term term) {
  Splitter *splitter = context;
  Term args[3] = {NULL};
  for (uint32_t i = 0; i < term->arity; i++)
    args[i] = term_map_get(&splitter->images, term->args[i]);
  return split_operator(splitter, term, args);
}

Term split_float_cases(Term term, Magnitudes magnitudes, void *context) {
  Splitter splitter = {magnitudes, context};
  return term_fold(term->store->arena, &splitter.images, term, split_node, &splitter);
}

typedef const Variable *UnknownFunctions[TERM_OPERATOR_COUNT][FLOAT_FORMAT_COUNT];

static Term unknown_magnitude(void *context, TermOperator op, FloatFormat format, Term a, Term b,
                              Term c) {
  const Variable **function = &(*(UnknownFunctions *)context)[op][format];
  if (!*function)
    *function =
        term_function(a->store, (Variable){VARIABLE_INPUT, a->width, term_operator_name(op)});
  return term_apply(*function, a, b, c);
}

Term abstract_floats(Term condition) {
  UnknownFunctions functions = {{NULL}};
  return split_float_cases(condition, unknown_magnitude, &functions);
}
