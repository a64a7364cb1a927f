#include "oracle/term/facts.h"

static uint32_t length_of(uint64_t word) { return word ? 64 - (uint32_t)__builtin_clzll(word) : 0; }

static uint32_t trailing_zeros(Facts facts) {
  return ~facts.zeros ? (uint32_t)__builtin_ctzll(~facts.zeros) : 64;
}

static Facts with_bits(uint64_t zeros, uint64_t ones) {
  return (Facts){zeros, ones, 0, UINT64_MAX};
}

static Facts between(uint64_t low, uint64_t high) { return (Facts){0, 0, low, high}; }

static Facts truth(bool surely, bool surely_not) { return between(surely, !surely_not); }

// A bit of the sum is known where both operands' bits and the carry into it are.
static Facts sum_facts(Facts a, Facts b, uint64_t carry, uint64_t mask) {
  uint64_t largest = ~a.zeros + ~b.zeros + carry;
  uint64_t least = a.ones + b.ones + carry;
  uint64_t carry_known = ~(largest ^ a.zeros ^ b.zeros) | (least ^ a.ones ^ b.ones);
  uint64_t known = (a.zeros | a.ones) & (b.zeros | b.ones) & carry_known;
  Facts facts = with_bits(~largest & known, least & known);
  __uint128_t low = (__uint128_t)a.low + b.low + carry;
  __uint128_t high = (__uint128_t)a.high + b.high + carry;
  if ((low > mask) == (high > mask)) {
    facts.low = (uint64_t)low & mask;
    facts.high = (uint64_t)high & mask;
  }
  return facts;
}

static Facts complement(Facts a, uint64_t mask) {
  return (Facts){a.ones, a.zeros, mask - a.high, mask - a.low};
}

static Facts product_facts(Facts a, Facts b, uint64_t mask) {
  Facts facts = (__uint128_t)a.high * b.high <= mask ? between(a.low * b.low, a.high * b.high)
                                                     : between(0, mask);
  facts.zeros = width_mask(trailing_zeros(a) + trailing_zeros(b));
  return facts;
}

static Facts sign_extended(Facts a, uint32_t width) {
  return with_bits((uint64_t)word_signed(a.zeros, width), (uint64_t)word_signed(a.ones, width));
}

static Facts shift_facts(TermOperator op, Facts a, Facts amount, uint32_t width) {
  uint32_t least = (uint32_t)MIN(amount.low, width - 1);
  bool is_exact = amount.low == amount.high && amount.low < width;
  if (op != TERM_ASHR && amount.low >= width)
    return between(0, 0);
  if (op == TERM_SHL)
    return is_exact ? with_bits(a.zeros << least | width_mask(least), a.ones << least)
                    : with_bits(width_mask(trailing_zeros(a) + least), 0);
  if (op == TERM_LSHR)
    return is_exact ? (Facts){a.zeros >> least, a.ones >> least, a.low >> least, a.high >> least}
                    : between(0, a.high >> least);
  a = sign_extended(a, width);
  return is_exact ? with_bits((uint64_t)((int64_t)a.zeros >> least),
                              (uint64_t)((int64_t)a.ones >> least))
                  : with_bits(a.zeros & ~width_mask(width - 1), a.ones & ~width_mask(width - 1));
}

static Facts signed_less(Facts a, Facts b, uint64_t sign) {
  if (!((a.zeros | a.ones) & (b.zeros | b.ones) & sign))
    return between(0, 1);
  return truth((a.high ^ sign) < (b.low ^ sign), (a.low ^ sign) >= (b.high ^ sign));
}

static Facts operator_facts(Term term, Facts a, Facts b, Facts c) {
  uint32_t width = term->args[0]->width;
  uint64_t mask = width_mask(width);
  uint64_t sign = UINT64_C(1) << (width - 1);
  switch (term->op) {
  case TERM_NOT:
    return complement(a, mask);
  case TERM_AND:
    return (Facts){a.zeros | b.zeros, a.ones & b.ones, 0, MIN(a.high, b.high)};
  case TERM_OR:
    return (Facts){a.zeros & b.zeros, a.ones | b.ones, MAX(a.low, b.low), mask};
  case TERM_XOR:
    return with_bits((a.zeros & b.zeros) | (a.ones & b.ones),
                     (a.zeros & b.ones) | (a.ones & b.zeros));
  case TERM_ADD:
    return sum_facts(a, b, 0, mask);
  case TERM_SUB:
    return sum_facts(a, complement(b, mask), 1, mask);
  case TERM_MUL:
    return product_facts(a, b, mask);
  case TERM_UDIV:
    return b.low ? between(a.low / b.high, a.high / b.low) : between(0, mask);
  case TERM_UREM:
    return between(0, b.low ? MIN(a.high, b.high - 1) : a.high);
  case TERM_SREM:
    return between(0, a.zeros & sign ? a.high : mask);
  case TERM_SHL:
  case TERM_LSHR:
  case TERM_ASHR:
    return shift_facts(term->op, a, b, width);
  case TERM_CTPOP:
  case TERM_CTLZ:
  case TERM_CTTZ:
    return between(0, width);
  case TERM_EQ:
    return truth(false,
                 (a.ones & b.zeros) || (a.zeros & b.ones) || a.high < b.low || b.high < a.low);
  case TERM_ULT:
    return truth(a.high < b.low, a.low >= b.high);
  case TERM_SLT:
    return signed_less(a, b, sign);
  case TERM_UMULO:
    return truth(false, (__uint128_t)a.high * b.high <= mask);
  case TERM_SMULO:
    return truth(false, (__uint128_t)a.high * b.high < sign);
  case TERM_ITE:
    return (Facts){b.zeros & c.zeros, b.ones & c.ones, MIN(b.low, c.low), MAX(b.high, c.high)};
  case TERM_ZEXT:
    return a;
  case TERM_SEXT:
    return sign_extended(a, width);
  case TERM_EXTRACT:
    return with_bits(a.zeros >> term->parameter, a.ones >> term->parameter);
  case TERM_CONCAT:
    return with_bits(a.zeros << term->args[1]->width | b.zeros,
                     a.ones << term->args[1]->width | b.ones);
  default:
    return with_bits(0, 0);
  }
}

// The bits bound the range, and the bits that the ends of the range share are known.
static Facts tighten(Facts facts, uint64_t mask) {
  facts.low = MAX(facts.low, facts.ones & mask);
  facts.high = MIN(facts.high, ~facts.zeros & mask);
  uint64_t shared = ~width_mask(length_of(facts.low ^ facts.high));
  facts.zeros = (facts.zeros | (~facts.low & shared)) & mask;
  facts.ones = (facts.ones | (facts.low & shared)) & mask;
  return facts;
}

static const void *find_facts(void *known, Term term) {
  Facts args[3] = {{0}};
  bool is_narrow = term->width <= 64;
  for (uint32_t i = 0; i < term->arity; i++) {
    args[i] = *(const Facts *)term_map_get(known, term->args[i]);
    is_narrow &= term->args[i]->width <= 64;
  }
  Facts facts = with_bits(0, 0);
  if (is_narrow && term_is_constant(term))
    facts = between(term->value.word, term->value.word);
  else if (is_narrow && term->arity)
    facts = operator_facts(term, args[0], args[1], args[2]);
  facts = tighten(facts, width_mask(term->width));
  return ARENA_COPY(term->store->arena, &facts, 1);
}

Facts term_facts(TermMap *known, Term term) {
  return *(const Facts *)term_fold(term->store->arena, known, term, find_facts, known);
}

bool term_known_nonnegative(TermMap *known, Term term) {
  return term->width <= 64 && term_facts(known, term).zeros >> (term->width - 1);
}

bool term_known_disjoint(TermMap *known, Term a, Term b) {
  return a->width <= 64 &&
         (term_facts(known, a).zeros | term_facts(known, b).zeros) == width_mask(a->width);
}
