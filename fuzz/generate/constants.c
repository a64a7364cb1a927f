#include "fuzz/generate/constants.h"

#include "oracle/term/reference.h"

static Bits any_bits(Arena *arena, Decisions *decisions, uint32_t width) {
  uint64_t *words = ARENA_ARRAY(arena, uint64_t, bits_word_count(width));
  for (uint32_t i = 0; i < bits_word_count(width); i++)
    words[i] = decide_word(decisions);
  return bits_from_words(arena, width, words);
}

static Bits combine(Arena *arena, TermOperator op, Bits a, int64_t b) {
  return bits_binary(arena, op, a, bits_from_int(arena, a.width, b));
}

static Bits signed_min(Arena *arena, uint32_t width) {
  return bits_power_of_two(arena, width, width - 1);
}

// The highest or the lowest bit is as likely as all the others together.
static uint32_t decide_position(Decisions *decisions, uint32_t width) {
  uint32_t edges[] = {0, width - 1, width - 1, width / 2, (width - 1) / 2};
  return decide(decisions, CHANCE_EDGE_POSITION) ? DECIDE_PICK(decisions, edges)
                                                 : decide_below(decisions, width);
}

static uint32_t narrower_width(Decisions *decisions, uint32_t width) {
  return width > 32 && decide(decisions, CHANCE_NARROW_TO_32_BITS)   ? 32
         : width > 16 && decide(decisions, CHANCE_NARROW_TO_16_BITS) ? 16
                                                                     : 8;
}

Bits decide_integer(Arena *arena, Decisions *decisions, uint32_t width) {
  static const int64_t identities[] = {0, 0, 1, 1, -1, -1, 2};
  static const int64_t nudges[] = {0, 0, 0, -1, -1, 1, -2};
  uint32_t kind = decide_below(decisions, 20);
  if (kind < 6)
    return bits_from_int(arena, width, DECIDE_PICK(decisions, identities));
  if (kind < 10)
    return bits_from_int(arena, width, decide_between(decisions, 2, 16));
  if (kind < 11)
    return bits_from_int(arena, width, -(int64_t)decide_between(decisions, 2, 16));
  if (kind < 13)
    return combine(arena, TERM_ADD, signed_min(arena, width), DECIDE_PICK(decisions, nudges));
  if (kind < 14)
    return bits_from_int(arena, width, width + DECIDE_PICK(decisions, nudges));
  if (kind == 14 && width > 8) // an edge of a narrower type
    return bits_resize(arena, decide_integer(arena, decisions, narrower_width(decisions, width)),
                       width, decide(decisions, CHANCE_NARROW_NUMBER_SIGNED));
  if (kind == 19)
    return any_bits(arena, decisions, width);
  Bits power = bits_power_of_two(arena, width, decide_position(decisions, width));
  Bits near = combine(arena, TERM_ADD, power, DECIDE_PICK(decisions, nudges));
  return kind < 18 ? near : bits_unary(arena, TERM_NOT, near);
}

Bits decide_large_integer(Arena *arena, Decisions *decisions, uint32_t width) {
  static const int64_t nudges[] = {0, 0, -1, 1};
  uint32_t position = decide(decisions, CHANCE_LARGE_NUMBER_AT_EDGE)
                          ? width - decide_between(decisions, 1, 2)
                          : decide_between(decisions, width / 3, width - 1);
  Bits power = bits_power_of_two(arena, width, position);
  Bits large = combine(arena, TERM_ADD, power, DECIDE_PICK(decisions, nudges));
  return combine(arena, TERM_MUL, large, decide(decisions, CHANCE_LARGE_NUMBER_NEGATIVE) ? -1 : 1);
}

typedef enum {
  RELATIVE_SAME,
  RELATIVE_NEIGHBOUR,
  RELATIVE_MULTIPLE,
  RELATIVE_DIVISOR,
  RELATIVE_NEGATION,
  RELATIVE_COMPLEMENT,
  RELATIVE_EDGE,   // the two add up to an extreme, or just past it
  RELATIVE_MASK,   // of as many bits as the other counts, or that one bit
  RELATIVE_COUNT,  // of the other's bits, or of those that a shift by it leaves
  RELATIVE_SUBSET, // or superset, or disjoint set, of its bits
  RELATIVE_KINDS,
} Relative;

static Bits mask_of_count(Arena *arena, Decisions *decisions, Bits count) {
  uint32_t width = count.width;
  uint32_t position = (uint32_t)(bits_low_word(count) % width);
  if (decide(decisions, CHANCE_ONE_BIT_NOT_MASK))
    return bits_power_of_two(arena, width, position);
  Bits mask = bits_low_mask(
      arena, width, decide(decisions, CHANCE_MASK_FROM_LOW_END) ? position : width - position);
  return decide(decisions, CHANCE_MASK_COMPLEMENTED) ? bits_unary(arena, TERM_NOT, mask) : mask;
}

static Bits count_of_bits(Arena *arena, Decisions *decisions, Bits other) {
  if (decide(decisions, CHANCE_COUNT_FROM_WIDTH))
    return bits_binary(arena, TERM_SUB, bits_from_int(arena, other.width, other.width), other);
  static const TermOperator counts[] = {TERM_CTTZ, TERM_CTLZ, TERM_CTPOP};
  return bits_unary(arena, DECIDE_PICK(decisions, counts), other);
}

static Bits related_set(Arena *arena, Decisions *decisions, Bits other) {
  Bits some = decide_integer(arena, decisions, other.width);
  uint32_t kind = decide_below(decisions, 3);
  if (kind == 2)
    other = bits_unary(arena, TERM_NOT, other);
  return bits_binary(arena, kind ? TERM_AND : TERM_OR, other, some);
}

Bits decide_commensurate(Arena *arena, Decisions *decisions, Bits other) {
  static const int64_t factors[] = {2, 2, 3, 4, 5, 8};
  TermOperator op = decide(decisions, CHANCE_MULTIPLE_NOT_FRACTION) ? TERM_MUL : TERM_UDIV;
  return combine(arena, op, other, DECIDE_PICK(decisions, factors));
}

Bits decide_related_integer(Arena *arena, Decisions *decisions, uint32_t width, Bits other) {
  static const int64_t nudges[] = {1, -1};
  other = bits_resize(arena, other, width, decide(decisions, CHANCE_RELATIVE_SIGNED));
  switch ((Relative)decide_below(decisions, RELATIVE_KINDS)) {
  case RELATIVE_NEIGHBOUR:
    return combine(arena, TERM_ADD, other, DECIDE_PICK(decisions, nudges));
  case RELATIVE_MULTIPLE:
  case RELATIVE_DIVISOR:
    return decide_commensurate(arena, decisions, other);
  case RELATIVE_NEGATION:
    return bits_binary(arena, TERM_SUB, bits_from_int(arena, width, 0), other);
  case RELATIVE_COMPLEMENT:
    return bits_unary(arena, TERM_NOT, other);
  case RELATIVE_EDGE:
    return combine(arena, TERM_SUB, bits_binary(arena, TERM_SUB, signed_min(arena, width), other),
                   decide_below(decisions, 2));
  case RELATIVE_MASK:
    return mask_of_count(arena, decisions, other);
  case RELATIVE_COUNT:
    return count_of_bits(arena, decisions, other);
  case RELATIVE_SUBSET:
    return related_set(arena, decisions, other);
  default:
    return other;
  }
}

static uint64_t decide_magnitude(Decisions *decisions, FloatFormat format) {
  static const double plain[] = {0, 0, 0, 1, 1, 2, 0.5, 3, 1.5, 4, 127, 128, 255, 256, 0.1};
  uint64_t least_normal = UINT64_C(1) << float_fraction_width(format);
  uint64_t infinity = float_infinity(format);
  uint64_t edges[] = {infinity,     infinity,         float_default_nan(format), infinity - 1,
                      least_normal, least_normal - 1, float_default_nan(format), 1};
  uint32_t kind = decide_below(decisions, 10);
  if (kind < 6)
    return float_from_double(format, DECIDE_PICK(decisions, plain));
  return kind < 9 ? DECIDE_PICK(decisions, edges)
                  : decide_word(decisions) & (float_sign_bit(format) - 1);
}

Bits decide_float(Arena *arena, Decisions *decisions, FloatFormat format) {
  uint64_t magnitude = decide_magnitude(decisions, format);
  uint64_t sign = decide(decisions, CHANCE_NEGATIVE_FLOAT) ? float_sign_bit(format) : 0;
  return bits_from_word(arena, float_width(format), sign | magnitude);
}
