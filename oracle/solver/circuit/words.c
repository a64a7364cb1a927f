#include "oracle/solver/circuit/words.h"

#include <stdlib.h>

Word word_new(Circuit *circuit, uint32_t width) {
  Word word = {width, ARENA_ARRAY(circuit->arena, Wire, width)};
  for (uint32_t i = 0; i < width; i++)
    word.wires[i] = WIRE_FALSE;
  return word;
}

Word word_constant(Circuit *circuit, Bits value) {
  Word word = word_new(circuit, value.width);
  for (uint32_t i = 0; i < value.width; i++)
    word.wires[i] = bits_test(value, i) ? WIRE_TRUE : WIRE_FALSE;
  return word;
}

Word word_input(Circuit *circuit, const Variable *variable, const Landmarks *landmarks) {
  Random random = {circuit->gates.count};
  Patterns *patterns = ARENA_ARRAY(circuit->arena, Patterns, variable->width);
  for (uint32_t sample = 0; sample < 64 * SAMPLED_WORDS; sample++) {
    uint64_t value = sample_word(&random, variable, landmarks);
    for (uint32_t i = 0; i < variable->width; i++)
      patterns[i].words[sample / 64] |= (value >> MIN(i, 63) & 1) << sample % 64;
  }
  Word word = word_new(circuit, variable->width);
  for (uint32_t i = 0; i < word.width; i++)
    word.wires[i] = gate_input(circuit, patterns[i]);
  return word;
}

Bits word_value(const Circuit *circuit, Word word) {
  uint64_t *words = ARENA_ARRAY(circuit->arena, uint64_t, bits_word_count(word.width));
  for (uint32_t i = 0; i < word.width; i++)
    words[i / 64] |= (uint64_t)wire_value(circuit, word.wires[i]) << i % 64;
  return bits_from_words(circuit->arena, word.width, words);
}

uint32_t word_unknown_bits(Word word) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < word.width; i++)
    count += abs(word.wires[i]) != WIRE_TRUE;
  return count;
}

static Wire sign_bit(Word a) { return a.wires[a.width - 1]; }

static Word part(Word a, uint32_t low, uint32_t width) { return (Word){width, a.wires + low}; }

static Word condition_word(Circuit *circuit, Wire wire) {
  return (Word){1, ARENA_COPY(circuit->arena, &wire, 1)};
}

static Word extend(Circuit *circuit, Word a, uint32_t width, bool is_signed) {
  Word wide = word_new(circuit, width);
  for (uint32_t i = 0; i < width; i++)
    wide.wires[i] = i < a.width ? a.wires[i] : is_signed ? sign_bit(a) : WIRE_FALSE;
  return wide;
}

static Word concatenate(Circuit *circuit, Word high, Word low) {
  Word both = extend(circuit, low, high.width + low.width, false);
  memcpy(both.wires + low.width, high.wires, high.width * sizeof *high.wires);
  return both;
}

static Word reverse(Circuit *circuit, Word a) {
  Word reversed = word_new(circuit, a.width);
  for (uint32_t i = 0; i < a.width; i++)
    reversed.wires[i] = a.wires[a.width - 1 - i];
  return reversed;
}

static Word flip_if(Circuit *circuit, Wire condition, Word a) {
  Word result = word_new(circuit, a.width);
  for (uint32_t i = 0; i < a.width; i++)
    result.wires[i] = gate_xor(circuit, condition, a.wires[i]);
  return result;
}

static Word bitwise(Circuit *circuit, Wire (*gate)(Circuit *, Wire, Wire), Word a, Word b) {
  Word result = word_new(circuit, a.width);
  for (uint32_t i = 0; i < a.width; i++)
    result.wires[i] = gate(circuit, a.wires[i], b.wires[i]);
  return result;
}

static Word choose(Circuit *circuit, Wire condition, Word then, Word otherwise) {
  Word result = word_new(circuit, then.width);
  for (uint32_t i = 0; i < then.width; i++)
    result.wires[i] = gate_choose(circuit, condition, then.wires[i], otherwise.wires[i]);
  return result;
}

static Word add(Circuit *circuit, Word a, Word b, Wire carry) {
  Word sum = bitwise(circuit, gate_xor, a, b);
  for (uint32_t i = 0; i < a.width; i++) {
    sum.wires[i] = gate_xor(circuit, sum.wires[i], carry);
    carry = gate_majority(circuit, a.wires[i], b.wires[i], carry);
  }
  return sum;
}

Word word_subtract(Circuit *circuit, Word a, Word b) {
  return add(circuit, a, flip_if(circuit, WIRE_TRUE, b), WIRE_TRUE);
}

// Negation flips the bits above the lowest set one.
Word word_negate_if(Circuit *circuit, Wire condition, Word a) {
  Word result = word_new(circuit, a.width);
  Wire any_below = WIRE_FALSE;
  for (uint32_t i = 0; i < a.width; i++) {
    result.wires[i] = gate_xor(circuit, a.wires[i], gate_and(circuit, condition, any_below));
    any_below = gate_or(circuit, any_below, a.wires[i]);
  }
  return result;
}

Wire word_is_zero(Circuit *circuit, Word a) {
  Wire zero = WIRE_TRUE;
  for (uint32_t i = 0; i < a.width; i++)
    zero = gate_and(circuit, zero, -a.wires[i]);
  return zero;
}

Wire word_equal(Circuit *circuit, Word a, Word b) {
  return word_is_zero(circuit, bitwise(circuit, gate_xor, a, b));
}

// The borrow of a - b, so it shares the subtraction's gates.
Wire word_less(Circuit *circuit, Word a, Word b) {
  Wire borrow = WIRE_FALSE;
  for (uint32_t i = 0; i < a.width; i++)
    borrow = gate_majority(circuit, -a.wires[i], b.wires[i], borrow);
  return borrow;
}

static Wire signed_less(Circuit *circuit, Word a, Word b) {
  Wire below = word_less(circuit, part(a, 0, a.width - 1), part(b, 0, b.width - 1));
  return gate_majority(circuit, sign_bit(a), -sign_bit(b), below);
}

static Word shift_right(Circuit *circuit, Word a, Word amount, Wire fill) {
  uint32_t stage = 0;
  for (; UINT64_C(1) << stage < a.width; stage++) {
    Word moved = word_new(circuit, a.width);
    for (uint32_t i = 0; i < a.width; i++)
      moved.wires[i] = i + (1U << stage) < a.width ? a.wires[i + (1U << stage)] : fill;
    a = choose(circuit, amount.wires[stage], moved, a);
  }
  return choose(circuit, word_is_zero(circuit, part(amount, stage, amount.width - stage)), a,
                flip_if(circuit, fill, word_new(circuit, a.width)));
}

// A run of ones in a constant costs one subtraction and one addition.
static Word multiply(Circuit *circuit, Word a, Word b) {
  if (word_unknown_bits(a) < word_unknown_bits(b))
    return multiply(circuit, b, a);
  bool is_constant = word_unknown_bits(b) == 0;
  Word product = word_new(circuit, a.width);
  bool in_run = false;
  for (uint32_t i = 0; i < a.width && !circuit_is_spent(circuit); i++) {
    Wire digit = in_run ? -b.wires[i] : b.wires[i];
    if (digit == WIRE_FALSE)
      continue;
    in_run = is_constant && i + 1 < a.width && b.wires[i + 1] == WIRE_TRUE;
    Word high = part(product, i, a.width - i);
    Word row = choose(circuit, digit, part(a, 0, high.width), word_new(circuit, high.width));
    Word sum = in_run ? word_subtract(circuit, high, row) : add(circuit, high, row, WIRE_FALSE);
    memcpy(high.wires, sum.wires, sum.width * sizeof *sum.wires);
  }
  return product;
}

static Word wide_product(Circuit *circuit, const Word *args, uint32_t width, bool is_signed) {
  return multiply(circuit, extend(circuit, args[0], width, is_signed),
                  extend(circuit, args[1], width, is_signed));
}

// The product cannot fit if the operands' highest significant bits lie too far up together.
// Otherwise one more bit holds it.
static Wire product_overflows(Circuit *circuit, const Word *args, bool is_signed) {
  uint32_t width = args[0].width;
  Word product = wide_product(circuit, args, width + 1, is_signed);
  Wire overflows =
      gate_xor(circuit, sign_bit(product), is_signed ? product.wires[width - 1] : WIRE_FALSE);
  Word a = flip_if(circuit, is_signed ? sign_bit(args[0]) : WIRE_FALSE, args[0]);
  Word b = flip_if(circuit, is_signed ? sign_bit(args[1]) : WIRE_FALSE, args[1]);
  uint32_t digits = width - is_signed;
  Wire a_reaches = WIRE_FALSE;
  for (uint32_t i = 1; i < digits; i++) {
    a_reaches = gate_or(circuit, a_reaches, a.wires[digits - i]);
    overflows = gate_or(circuit, overflows, gate_and(circuit, a_reaches, b.wires[i]));
  }
  return overflows;
}

// Long division. The remainder so far has no more bits than have been brought down, nor than a
// divisor that cannot be zero has.
static Word divide(Circuit *circuit, Word a, Word b, bool wants_quotient) {
  uint32_t longest = a.width;
  bool is_never_zero = word_is_zero(circuit, b) == WIRE_FALSE;
  while (is_never_zero && b.wires[longest - 1] == WIRE_FALSE)
    longest--;
  Word quotient = word_new(circuit, a.width);
  Word rest = word_new(circuit, 0);
  for (uint32_t i = a.width; i-- > 0 && !circuit_is_spent(circuit);) {
    rest = concatenate(circuit, rest, part(a, i, 1));
    Word low = part(b, 0, rest.width);
    Wire fits = word_is_zero(circuit, part(b, rest.width, b.width - rest.width));
    quotient.wires[i] = gate_and(circuit, fits, -word_less(circuit, rest, low));
    rest = choose(circuit, quotient.wires[i], word_subtract(circuit, rest, low), rest);
    while (rest.width > longest || (rest.width && sign_bit(rest) == WIRE_FALSE))
      rest.width--;
  }
  return wants_quotient ? quotient : extend(circuit, rest, a.width, false);
}

static Word count_ones(Circuit *circuit, Word a) {
  if (a.width == 1)
    return a;
  uint32_t half = a.width / 2;
  uint32_t digits = 32 - (uint32_t)__builtin_clz(a.width);
  Word low = extend(circuit, count_ones(circuit, part(a, 0, half)), digits, false);
  Word high = extend(circuit, count_ones(circuit, part(a, half, a.width - half)), digits, false);
  return add(circuit, low, high, WIRE_FALSE);
}

static Word count_trailing_zeros(Circuit *circuit, Word a) {
  Word count = word_new(circuit, a.width);
  Wire none_below = WIRE_TRUE;
  for (uint32_t i = 0; i <= a.width; i++) {
    Wire is_set = i < a.width ? a.wires[i] : WIRE_TRUE;
    Wire is_first = gate_and(circuit, none_below, is_set);
    for (uint32_t digit = 0; i >> digit; digit++)
      if (i >> digit & 1)
        count.wires[digit] = gate_or(circuit, count.wires[digit], is_first);
    none_below = gate_and(circuit, none_below, -is_set);
  }
  return count;
}

Word word_operator(Circuit *circuit, const TermNode *shape, const Word *args) {
  TermOperator op = shape->op;
  Word a = args[0];
  Word b = args[1];
  switch (op) {
  case TERM_NOT:
    return flip_if(circuit, WIRE_TRUE, a);
  case TERM_AND:
  case TERM_OR:
  case TERM_XOR:
    return bitwise(circuit, op == TERM_AND ? gate_and : op == TERM_OR ? gate_or : gate_xor, a, b);
  case TERM_ADD:
    return add(circuit, a, b, WIRE_FALSE);
  case TERM_SUB:
    return word_subtract(circuit, a, b);
  case TERM_MUL:
    return multiply(circuit, a, b);
  case TERM_UDIV:
  case TERM_UREM:
    return divide(circuit, a, b, op == TERM_UDIV);
  case TERM_SHL:
    return reverse(circuit, shift_right(circuit, reverse(circuit, a), b, WIRE_FALSE));
  case TERM_LSHR:
  case TERM_ASHR:
    return shift_right(circuit, a, b, op == TERM_ASHR ? sign_bit(a) : WIRE_FALSE);
  case TERM_UMULH:
  case TERM_SMULH:
    return part(wide_product(circuit, args, 2 * a.width, op == TERM_SMULH), a.width, a.width);
  case TERM_CTPOP:
    return extend(circuit, count_ones(circuit, a), a.width, false);
  case TERM_CTLZ:
  case TERM_CTTZ:
    return count_trailing_zeros(circuit, op == TERM_CTLZ ? reverse(circuit, a) : a);
  case TERM_REVERSE:
    return reverse(circuit, a);
  case TERM_EQ:
    return condition_word(circuit, word_equal(circuit, a, b));
  case TERM_ULT:
  case TERM_SLT:
    return condition_word(circuit, (op == TERM_ULT ? word_less : signed_less)(circuit, a, b));
  case TERM_UMULO:
  case TERM_SMULO:
    return condition_word(circuit, product_overflows(circuit, args, op == TERM_SMULO));
  case TERM_ITE:
    return choose(circuit, a.wires[0], b, args[2]);
  case TERM_ZEXT:
  case TERM_SEXT:
    return extend(circuit, a, shape->width, op == TERM_SEXT);
  case TERM_EXTRACT:
    return part(a, shape->parameter, shape->width);
  case TERM_CONCAT:
    return concatenate(circuit, a, b);
  default:
    abort();
  }
}
