// Sums and comparisons of words as linear arithmetic, which sees at once the chains of inequalities
// among offsets that take a circuit seconds.
#include "oracle/solver/context.h"
#include "oracle/support/map.h"
#include "oracle/term/walk.h"

#include <math.h>

enum { MOST_TERMS = 3000, NARROWEST_WORD = 8, MOST_LISTED_WRAPS = 2, LARGEST_FACTOR = 1 << 20 };

// A condition has only `value`. A word is congruent to `residue`, which lies from `low` to `high`.
typedef struct {
  Z3_ast residue;
  long double low, high;
  Z3_ast value, signed_value; // made when they are first asked for
} Number;

typedef struct {
  Arena arena;
  Z3_context z3;
  Z3_sort integer;
  TermMap numbers;
  LIST(Z3_ast) facts;
  bool is_exact;
} Encoder;

static long double power(uint32_t bits) { return ldexpl(1, (int)bits); }

static Z3_ast numeral(Encoder *encoder, long double value) {
  return Z3_mk_numeral(encoder->z3, arena_format(&encoder->arena, "%.0Lf", value),
                       encoder->integer);
}

static Z3_ast plus(Encoder *encoder, Z3_ast a, long double factor, Z3_ast b) {
  Z3_ast scaled = Z3_mk_mul(encoder->z3, 2, (Z3_ast[]){numeral(encoder, factor), b});
  return a ? Z3_mk_add(encoder->z3, 2, (Z3_ast[]){a, scaled}) : scaled;
}

// The limit is left out, since it is a power of two and so is exact however large.
static void confine(Encoder *encoder, Z3_ast value, long double low, long double limit) {
  LIST_PUSH(&encoder->arena, encoder->facts, Z3_mk_ge(encoder->z3, value, numeral(encoder, low)));
  LIST_PUSH(&encoder->arena, encoder->facts, Z3_mk_lt(encoder->z3, value, numeral(encoder, limit)));
}

static Z3_ast unknown(Encoder *encoder) {
  return Z3_mk_fresh_const(encoder->z3, "n", encoder->integer);
}

// The number that is congruent to it and lies in the `modulus` numbers from `least` on.
static Z3_ast wrapped(Encoder *encoder, const Number *number, long double least,
                      long double modulus) {
  long double first = floorl((number->low - least) / modulus);
  long double last = floorl((number->high - least) / modulus);
  if (last - first > (long double)MOST_LISTED_WRAPS) {
    Z3_ast value = plus(encoder, number->residue, -modulus, unknown(encoder));
    confine(encoder, value, least, least + modulus);
    return value;
  }
  Z3_ast excess = numeral(encoder, first * modulus);
  for (int turn = 1; turn <= (int)(last - first); turn++) {
    long double start = (first + turn) * modulus;
    excess = Z3_mk_ite(encoder->z3,
                       Z3_mk_ge(encoder->z3, number->residue, numeral(encoder, start + least)),
                       numeral(encoder, start), excess);
  }
  return plus(encoder, number->residue, -1, excess);
}

static Number *number_of(Encoder *encoder, Term term) {
  return term_map_get(&encoder->numbers, term);
}

static Z3_ast value_of(Encoder *encoder, Term term, bool is_signed) {
  Number *number = number_of(encoder, term);
  if (term->width == 1)
    return Z3_mk_ite(encoder->z3, number->value, numeral(encoder, is_signed ? -1 : 1),
                     numeral(encoder, 0));
  Z3_ast *value = is_signed ? &number->signed_value : &number->value;
  if (!*value)
    *value = wrapped(encoder, number, is_signed ? -power(term->width - 1) : 0, power(term->width));
  return *value;
}

static Number within_width(Encoder *encoder, Term term, bool is_signed) {
  const Number *number = number_of(encoder, term);
  long double least = is_signed ? -power(term->width - 1) : 0;
  long double most = least + power(term->width) - 1;
  bool fits = term->width > 1 && number->low >= least && number->high <= most;
  return (Number){value_of(encoder, term, is_signed), fits ? number->low : least,
                  fits ? number->high : most};
}

static Z3_ast applied(Encoder *encoder, Term term) {
  Z3_context z3 = encoder->z3;
  Z3_sort domain[3] = {encoder->integer, encoder->integer, encoder->integer};
  Z3_ast args[3];
  for (uint32_t i = 0; i < term->arity; i++)
    args[i] = value_of(encoder, term->args[i], false);
  bool is_named = term->op == TERM_VARIABLE || term->op == TERM_APPLY;
  encoder->is_exact &= is_named;
  const char *name = arena_format(&encoder->arena, "f%d.%u.%u.%u.%u.%u", term->op, term->width,
                                  is_named ? term->variable->index : term->parameter, term->detail,
                                  term->arity ? term->args[0]->width : 0, term->arity);
  Z3_sort range = term->width == 1 ? Z3_mk_bool_sort(z3) : encoder->integer;
  return Z3_mk_app(z3,
                   Z3_mk_func_decl(z3, Z3_mk_string_symbol(z3, name), term->arity, domain, range),
                   term->arity, args);
}

// Bounds are rounded, so they are widened where they may have been.
static Number between(Z3_ast residue, long double a, long double b) {
  long double size = fmaxl(fabsl(a), fabsl(b)), slack = size >= power(64) ? size / power(32) : 0;
  return (Number){residue, fminl(a, b) - slack, fmaxl(a, b) + slack};
}

static Number sum(Encoder *encoder, Number a, long double factor, Number b) {
  Number scaled = between(NULL, factor * b.low, factor * b.high);
  return between(plus(encoder, a.residue, factor, b.residue), a.low + scaled.low,
                 a.high + scaled.high);
}

// The value is split into the bits below `position`, which it returns, and those from there on.
static Number split(Encoder *encoder, Term term, uint32_t position, Number *high) {
  Number whole = within_width(encoder, term, false);
  const char *name = arena_format(&encoder->arena, "high%u.%u", term->id, position);
  Z3_ast above = Z3_mk_const(encoder->z3, Z3_mk_string_symbol(encoder->z3, name), encoder->integer);
  Z3_ast below = plus(encoder, whole.residue, -power(position), above);
  confine(encoder, below, 0, power(position));
  *high = (Number){above, 0, floorl(whole.high / power(position))};
  return (Number){below, 0, power(position) - 1};
}

// NULL `residue` unless the mask is one run of ones.
static Number masked(Encoder *encoder, Term term, uint64_t mask) {
  uint32_t first = (uint32_t)__builtin_ctzll(mask), end = 64 - (uint32_t)__builtin_clzll(mask);
  Number high, kept = {0};
  if (mask >> first != width_mask(end - first))
    return kept;
  kept = end < term->width && within_width(encoder, term, false).high >= power(end)
             ? split(encoder, term, end, &high)
             : within_width(encoder, term, false);
  if (first)
    kept = (Number){plus(encoder, kept.residue, -1, split(encoder, term, first, &high).residue), 0,
                    kept.high};
  return kept;
}

static Number by_constant(Encoder *encoder, Term term, Term a, Bits constant) {
  Number high = {0};
  int64_t factor = bits_to_int(constant);
  bool shifts = constant.word < term->width;
  if (term->op == TERM_SHL && constant.word <= 20)
    return sum(encoder, high, power((uint32_t)constant.word), *number_of(encoder, a));
  if (term->op == TERM_MUL && factor > -LARGEST_FACTOR && factor < LARGEST_FACTOR)
    return sum(encoder, high, (long double)factor, *number_of(encoder, a));
  if (term->op == TERM_LSHR && shifts)
    split(encoder, a, (uint32_t)constant.word, &high);
  return term->op == TERM_AND && constant.word ? masked(encoder, a, constant.word) : high;
}

static Number word(Encoder *encoder, Term term) {
  const Term *args = term->args;
  Number high;
  if (term->width > 64 || (term->arity && args[term->arity - 1]->width > 64))
    return (Number){0};
  // Such a sum tests an alignment, which seldom matters and makes the arithmetic slow.
  if (term->op == TERM_ADD && term->width < NARROWEST_WORD) {
    encoder->is_exact = false;
    return (Number){unknown(encoder), 0, power(term->width) - 1};
  }
  switch (term->op) {
  case TERM_CONSTANT: {
    long double value = (long double)bits_to_int(term->value);
    return (Number){numeral(encoder, value), value, value};
  }
  case TERM_ADD:
  case TERM_SUB:
    return sum(encoder, *number_of(encoder, args[0]), term->op == TERM_ADD ? 1 : -1,
               *number_of(encoder, args[1]));
  case TERM_NOT:
    return sum(encoder, (Number){numeral(encoder, -1), -1, -1}, -1, *number_of(encoder, args[0]));
  case TERM_CONCAT:
    return sum(encoder, within_width(encoder, args[1], false), power(args[1]->width),
               within_width(encoder, args[0], false));
  case TERM_ZEXT:
  case TERM_SEXT:
    return within_width(encoder, args[0], term->op == TERM_SEXT);
  case TERM_ITE: {
    const Number *a = number_of(encoder, args[1]), *b = number_of(encoder, args[2]);
    return (Number){
        Z3_mk_ite(encoder->z3, number_of(encoder, args[0])->value, a->residue, b->residue),
        fminl(a->low, b->low), fmaxl(a->high, b->high)};
  }
  case TERM_EXTRACT:
    if (!term->parameter)
      return (Number){number_of(encoder, args[0])->residue, number_of(encoder, args[0])->low,
                      number_of(encoder, args[0])->high};
    split(encoder, args[0], term->parameter, &high);
    return high;
  default:
    return term->arity == 2 && term->op != TERM_APPLY && term_is_constant(args[1])
               ? by_constant(encoder, term, args[0], args[1]->value)
               : (Number){0};
  }
}

// NULL unless it is the overflow of a product by a small positive constant.
static Z3_ast product_overflows(Encoder *encoder, Term term) {
  bool is_signed = term->op == TERM_SMULO;
  Term factor = term->args[1];
  if (!term_is_constant(factor) || factor->value.word >= LARGEST_FACTOR ||
      bits_is_negative(factor->value))
    return NULL;
  Z3_ast exact = plus(encoder, NULL, (long double)factor->value.word,
                      value_of(encoder, term->args[0], is_signed));
  long double limit = power(factor->width - is_signed);
  return Z3_mk_or(encoder->z3, 2,
                  (Z3_ast[]){Z3_mk_ge(encoder->z3, exact, numeral(encoder, limit)),
                             Z3_mk_lt(encoder->z3, exact, numeral(encoder, -limit))});
}

static Z3_ast condition(Encoder *encoder, Term term) {
  Z3_context z3 = encoder->z3;
  Z3_ast args[3] = {0};
  for (uint32_t i = 0; i < term->arity; i++)
    args[i] = term->args[i]->width == 1 ? number_of(encoder, term->args[i])->value : NULL;
  bool is_signed = term->op == TERM_SLT;
  if (term->arity && term->args[0]->width > 64)
    return NULL;
  switch (term->op) {
  case TERM_CONSTANT:
    return term_is_true(term) ? Z3_mk_true(z3) : Z3_mk_false(z3);
  case TERM_NOT:
    return Z3_mk_not(z3, args[0]);
  case TERM_AND:
    return Z3_mk_and(z3, 2, args);
  case TERM_OR:
    return Z3_mk_or(z3, 2, args);
  case TERM_XOR:
    return Z3_mk_xor(z3, args[0], args[1]);
  case TERM_ITE:
    return Z3_mk_ite(z3, args[0], args[1], args[2]);
  case TERM_EQ:
  case TERM_ULT:
  case TERM_SLT:
    return (term->op == TERM_EQ ? Z3_mk_eq : Z3_mk_lt)(z3,
                                                       value_of(encoder, term->args[0], is_signed),
                                                       value_of(encoder, term->args[1], is_signed));
  case TERM_EXTRACT:
    return term->parameter + 1 == term->args[0]->width
               ? Z3_mk_lt(z3, value_of(encoder, term->args[0], true), numeral(encoder, 0))
               : NULL;
  case TERM_UMULO:
  case TERM_SMULO:
    return product_overflows(encoder, term);
  default:
    return NULL;
  }
}

static const void *encode_node(void *context, Term term) {
  Encoder *encoder = context;
  Number number =
      term->width == 1 ? (Number){.value = condition(encoder, term)} : word(encoder, term);
  if (term->width == 1 && !number.value)
    number.value = applied(encoder, term);
  if (term->width > 1 && !number.residue) {
    Z3_ast value = term_is_constant(term) ? unknown(encoder) : applied(encoder, term);
    number = (Number){value, 0, power(term->width) - 1, value};
    confine(encoder, value, 0, power(term->width));
  }
  return ARENA_COPY(&encoder->arena, &number, 1);
}

bool suits_linear_arithmetic(Term goal) {
  Arena arena = {0};
  TermList subterms = term_subterms(&arena, goal);
  uint32_t sums = 0, others = 0;
  LIST_EACH (each, subterms) {
    Term term = *each;
    bool is_by_constant = term->arity == 2 && term_is_constant(term->args[1]);
    sums += (term->op == TERM_ADD || term->op == TERM_SUB) && term->width > NARROWEST_WORD;
    others += term->width > 1 && term->op >= TERM_AND && term->op <= TERM_REVERSE &&
              term->op != TERM_ADD && term->op != TERM_SUB && !is_by_constant;
  }
  bool suits = sums > others + 1 && subterms.count <= MOST_TERMS;
  arena_free(&arena);
  return suits;
}

Answer solve_linear(Term goal, SolverLimits limits, bool *is_exact) {
  Encoder encoder = {.z3 = z3_begin(), .is_exact = true};
  encoder.integer = Z3_mk_int_sort(encoder.z3);
  const Number *root = term_fold(&encoder.arena, &encoder.numbers, goal, encode_node, &encoder);
  LIST_PUSH(&encoder.arena, encoder.facts, root->value);
  Answer answer = z3_decide_linear(
      encoder.z3, Z3_mk_and(encoder.z3, encoder.facts.count, encoder.facts.items), limits);
  *is_exact = encoder.is_exact;
  arena_free(&encoder.arena);
  return answer;
}
