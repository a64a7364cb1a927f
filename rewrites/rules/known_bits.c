// Known bits of terms. The masks are constant terms, which fold as they are built.
#include "rewrites/rules/facts.h"

#include "oracle/term/walk.h"

// The bits that must be set, and those that may be: so also the least and greatest value.
typedef struct {
  Term must, may;
} Known;

static Known exactly(Term constant) { return (Known){constant, constant}; }
static Known anything(Term like) { return (Known){term_like(like, 0), term_like(like, -1)}; }
static Known complement(Known a) { return (Known){term_not(a.may), term_not(a.must)}; }
static Term unknown_bits(Known a) { return term_xor(a.must, a.may); }

static Known at_most(Term bound) {
  return (Known){term_like(bound, 0),
                 term_lshr(term_like(bound, -1), term_unary(TERM_CTLZ, bound))};
}

static Known around(Term value, Term unknown) {
  return (Known){term_and_not(value, unknown), term_or(value, unknown)};
}

// A bit of the sum is known where both addends' are, and the least and greatest sums carry alike.
static Known sum(Known a, Known b) {
  Term least = term_add(a.must, b.must);
  Term differs = term_xor(least, term_add(a.may, b.may));
  return around(least, term_or(differs, term_or(unknown_bits(a), unknown_bits(b))));
}

static Known unsigned_less(Known a, Known b) {
  return (Known){term_ult(a.may, b.must), term_ult(a.must, b.may)};
}

static Known exclusive_or(Known a, Known b) {
  return around(term_xor(a.must, b.must), term_or(unknown_bits(a), unknown_bits(b)));
}

static Known equal(Known a, Known b) {
  Known difference = exclusive_or(a, b);
  return (Known){term_equals(difference.may, 0), term_equals(difference.must, 0)};
}

static Known shifted_up(Term like, Term places) {
  return (Known){term_like(like, 0), term_shl(term_like(like, -1), places)};
}

// For an operator that only moves or copies bits, and never clears one because another is set.
static Known monotone(Term term, const Known *x) {
  return (Known){term_rebuild(term, (Term[]){x[0].must, x[1].must, NULL}),
                 term_rebuild(term, (Term[]){x[0].may, x[1].may, NULL})};
}

static Known of_operator(Term term, const Known *x) {
  switch (term->op) {
  case TERM_CONSTANT:
    return exactly(term);
  case TERM_NOT:
    return complement(x[0]);
  case TERM_AND:
  case TERM_OR:
  case TERM_ZEXT:
  case TERM_SEXT:
  case TERM_EXTRACT:
  case TERM_CONCAT:
    return monotone(term, x);
  case TERM_XOR:
    return exclusive_or(x[0], x[1]);
  case TERM_ADD:
    return sum(x[0], x[1]);
  case TERM_SUB:
    return complement(sum(complement(x[0]), x[1]));
  case TERM_MUL:
    return shifted_up(term,
                      term_unary(TERM_CTTZ, term_mul(term_and(x[0].may, term_neg(x[0].may)),
                                                     term_and(x[1].may, term_neg(x[1].may)))));
  case TERM_SHL:
    return x[1].must == x[1].may ? monotone(term, x)
                                 : shifted_up(term, term_unary(TERM_CTTZ, x[0].may));
  case TERM_LSHR:
    return x[1].must == x[1].may ? monotone(term, x) : at_most(term_lshr(x[0].may, x[1].must));
  case TERM_ASHR:
    return x[1].must == x[1].may ? monotone(term, x) : anything(term);
  case TERM_UDIV:
    return at_most(term_udiv(x[0].may, x[1].must));
  case TERM_UREM:
    return at_most(term_is_zero(x[1].must) ? x[0].may : term_sub(x[1].may, term_like(term, 1)));
  case TERM_EQ:
    return equal(x[0], x[1]);
  case TERM_ULT:
    return unsigned_less(x[0], x[1]);
  case TERM_SLT: {
    Known sign = exactly(term_signed_min(x[0].must));
    return unsigned_less(exclusive_or(x[0], sign), exclusive_or(x[1], sign));
  }
  case TERM_ITE:
    if (x[0].must == x[0].may)
      return term_is_true(x[0].must) ? x[1] : x[2];
    return (Known){term_and(x[1].must, x[2].must), term_or(x[1].may, x[2].may)};
  default:
    return anything(term);
  }
}

static const void *visit(void *context, Term term) {
  Known arguments[3] = {0};
  for (uint32_t i = 0; i < term->arity; i++)
    if (term->args[i])
      arguments[i] = *(const Known *)term_map_get(context, term->args[i]);
  Known known = of_operator(term, arguments);
  return arena_copy(term->store->arena, &known, sizeof known);
}

bool always_holds(Term condition) {
  if (term_is_constant(condition))
    return term_is_true(condition);
  TermMap results = {0};
  const Known *known = term_fold(condition->store->arena, &results, condition, visit, &results);
  return term_is_true(known->must);
}
