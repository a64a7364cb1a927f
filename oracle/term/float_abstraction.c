#include "oracle/term/float_abstraction.h"

#include "oracle/term/float.h"
#include "oracle/term/float_identities.h"
#include "oracle/term/walk.h"

#include <math.h>

typedef struct {
  Magnitudes magnitudes;
  void *context;
  Arena *arena;
  TermMap images, parts[FLOAT_FORMAT_COUNT];
  FloatFormat format; // of the operator in hand
} Splitter;

// A number taken apart, so that those which differ only in sign share one term for their size.
// Sizes are bit patterns, which order as the numbers do. A NaN's sign and size mean nothing.
typedef struct {
  Term negative, size, zero, infinite, nan;
} Parts;

static Term number(const Splitter *splitter, Term like, double value) {
  return term_word(like->store, like->width, float_from_double(splitter->format, value));
}

static Parts make_parts(const Splitter *splitter, Term nan, Term negative, Term size) {
  return (Parts){negative, size, term_and_not(term_equals(size, 0), nan),
                 term_and_not(term_eq(size, number(splitter, size, INFINITY)), nan), nan};
}

static Parts split_bits(const Splitter *splitter, Term bits) {
  return make_parts(splitter, float_test_nan(splitter->format, bits), float_sign(bits),
                    float_abs(bits));
}

static Term join_parts(const Splitter *splitter, Parts a) {
  return term_ite(a.nan, number(splitter, a.size, NAN), float_with_sign(a.size, a.negative));
}

static Parts select_parts(Term condition, Parts a, Parts b) {
  return (Parts){term_ite(condition, a.negative, b.negative), term_ite(condition, a.size, b.size),
                 term_ite(condition, a.zero, b.zero), term_ite(condition, a.infinite, b.infinite),
                 term_ite(condition, a.nan, b.nan)};
}

static Parts parts_of(Splitter *splitter, Term term);

static Parts find_parts(Splitter *splitter, Term term) {
  if (term->op == TERM_FPAYLOAD && term->parameter == splitter->format)
    return parts_of(splitter, term->args[0]);
  if (term->op == TERM_ITE)
    return select_parts(term_map_get(&splitter->images, term->args[0]),
                        parts_of(splitter, term->args[1]), parts_of(splitter, term->args[2]));
  Term inner = float_under_sign(term);
  if (!inner)
    return split_bits(splitter, term_map_get(&splitter->images, term));
  Parts parts = parts_of(splitter, inner);
  parts.negative = term->op == TERM_CONCAT ? term_map_get(&splitter->images, term->args[0])
                   : term->op == TERM_AND || term->op == TERM_OR
                       ? term_bool(term->store, term->op == TERM_OR)
                       : term_not(parts.negative);
  return parts;
}

static Parts keep_parts(Splitter *splitter, Term term, Parts parts) {
  term_map_put(splitter->arena, &splitter->parts[splitter->format], term,
               ARENA_COPY(splitter->arena, &parts, 1));
  return parts;
}

// Of a term that has been split already.
static Parts parts_of(Splitter *splitter, Term term) {
  const Parts *known = term_map_get(&splitter->parts[splitter->format], term);
  return known ? *known : keep_parts(splitter, term, find_parts(splitter, term));
}

// Each gives the same term whichever operand comes first.
static Term smaller(Term a, Term b) {
  return a->id > b->id ? smaller(b, a) : term_ite(term_ult(a, b), a, b);
}
static Term larger(Term a, Term b) {
  return a->id > b->id ? larger(b, a) : term_ite(term_ult(a, b), b, a);
}

static Term general(const Splitter *splitter, TermOperator op, Term a, Term b, Term c) {
  return splitter->magnitudes(splitter->context, op, splitter->format, a, b, c);
}

static Term product_size(const Splitter *splitter, Term a, Term b) {
  if (a->id > b->id)
    return product_size(splitter, b, a);
  Term one = number(splitter, a, 1);
  Term size = smaller(general(splitter, TERM_FMUL, smaller(a, b), larger(a, b), NULL),
                      number(splitter, a, INFINITY));
  return term_ite(term_eq(a, one), b, term_ite(term_eq(b, one), a, size));
}

static Parts product(const Splitter *splitter, Parts a, Parts b) {
  Term zero = term_or(a.zero, b.zero), infinite = term_or(a.infinite, b.infinite);
  Term size = term_ite(zero, term_like(a.size, 0),
                       term_ite(infinite, number(splitter, a.size, INFINITY),
                                product_size(splitter, a.size, b.size)));
  return make_parts(splitter, term_or(term_or(a.nan, b.nan), term_and(zero, infinite)),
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

static Parts quotient(const Splitter *splitter, Parts a, Parts b) {
  Term reciprocal = exact_reciprocal(splitter, b.size);
  if (reciprocal)
    return product(splitter, a, make_parts(splitter, b.nan, b.negative, reciprocal));
  Term one = number(splitter, a.size, 1), infinity = number(splitter, a.size, INFINITY);
  Term zero = term_or(a.zero, b.infinite), infinite = term_or(a.infinite, b.zero);
  Term size = smaller(general(splitter, TERM_FDIV, a.size, b.size, NULL), infinity);
  size = term_ite(term_eq(a.size, b.size), one, term_ite(term_eq(b.size, one), a.size, size));
  size = term_ite(zero, term_like(size, 0), term_ite(infinite, infinity, size));
  return make_parts(splitter, term_or(term_or(a.nan, b.nan), term_and(zero, infinite)),
                    term_xor(a.negative, b.negative), size);
}

// A sum is at least its larger term. A difference is at most that, and zero only if it is exactly.
static Parts sum(const Splitter *splitter, Parts a, Parts b) {
  if (term_is_true(b.zero) && !term_is_true(a.zero))
    return sum(splitter, b, a);
  if (term_is_true(a.zero)) {
    b.negative = term_and(b.negative, term_implies(b.zero, a.negative));
    return b;
  }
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
  return make_parts(splitter, term_or(term_or(a.nan, b.nan), term_and(cancels, a.infinite)),
                    term_and_not(negative, cancels), term_ite(cancels, term_like(size, 0), size));
}

// Where the product needs no rounding, this is a sum.
static Parts fused(const Splitter *splitter, Parts a, Parts b, Parts c) {
  Term one = number(splitter, a.size, 1);
  Term is_exact = term_or(term_or(a.nan, b.nan), term_or(a.infinite, b.infinite));
  is_exact = term_or(is_exact, term_or(a.zero, b.zero));
  is_exact = term_or(is_exact, term_or(term_eq(a.size, one), term_eq(b.size, one)));

  Term negative = term_xor(a.negative, b.negative);
  Parts rest = split_bits(
      splitter, general(splitter, TERM_FMA, float_with_sign(smaller(a.size, b.size), negative),
                        larger(a.size, b.size), float_with_sign(c.size, c.negative)));
  Parts result =
      make_parts(splitter, c.nan, term_ite(term_eq(negative, c.negative), negative, rest.negative),
                 smaller(rest.size, number(splitter, one, INFINITY)));
  Parts rounded = product(splitter, a, b);
  return select_parts(is_exact, sum(splitter, rounded, c), select_parts(c.zero, rounded, result));
}

static Parts root(const Splitter *splitter, Parts a) {
  Term largest = term_sub(number(splitter, a.size, INFINITY), term_like(a.size, 1));
  Term size = larger(term_like(a.size, 1),
                     smaller(general(splitter, TERM_FSQRT, a.size, NULL, NULL), largest));
  return make_parts(splitter, term_or(a.nan, term_and_not(a.negative, a.zero)), a.negative,
                    term_ite(term_or(a.zero, a.infinite), a.size, size));
}

static Parts modulus(const Splitter *splitter, Parts a, Parts b) {
  Term size = smaller(general(splitter, TERM_FREM, a.size, b.size, NULL),
                      term_sub(b.size, term_like(b.size, 1)));
  size = term_ite(term_ult(a.size, b.size), a.size,
                  term_ite(term_eq(a.size, b.size), term_like(size, 0), size));
  return make_parts(splitter, term_or(term_or(a.nan, b.nan), term_or(a.infinite, b.zero)),
                    a.negative, size);
}

static Parts split_arithmetic(Splitter *splitter, Term term) {
  Parts x[3] = {parts_of(splitter, term->args[0])};
  for (uint32_t i = 1; i < term->arity; i++)
    x[i] = parts_of(splitter, term->args[i]);
  switch (term->op) {
  case TERM_FADD:
    return sum(splitter, x[0], x[1]);
  case TERM_FMUL:
    return product(splitter, x[0], x[1]);
  case TERM_FDIV:
    return quotient(splitter, x[0], x[1]);
  case TERM_FREM:
    return modulus(splitter, x[0], x[1]);
  case TERM_FMA:
    return fused(splitter, x[0], x[1], x[2]);
  default:
    return root(splitter, x[0]);
  }
}

static const void *split_node(void *context, Term term) {
  Splitter *splitter = context;
  if (term->op >= TERM_FADD && term->op <= TERM_FSQRT) {
    splitter->format = (FloatFormat)term->parameter;
    return join_parts(splitter, keep_parts(splitter, term, split_arithmetic(splitter, term)));
  }
  Term args[3] = {NULL};
  for (uint32_t i = 0; i < term->arity; i++)
    args[i] = term_map_get(&splitter->images, term->args[i]);
  return term->arity ? term_rebuild(term, args) : term;
}

Term split_float_cases(Term term, Magnitudes magnitudes, void *context) {
  Splitter splitter = {magnitudes, context, term->store->arena};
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
  return split_float_cases(apply_float_identities(condition), unknown_magnitude, &functions);
}
