// The operators that a guessed condition may use, on machine words for speed. A slip here could
// only make the prover turn a guess down.
#ifndef FOLDCHECK_REWRITES_INFER_VOCABULARY_H
#define FOLDCHECK_REWRITES_INFER_VOCABULARY_H

#include "oracle/support/bits.h"
#include "oracle/support/list.h"

// clang-format off
// OPERATION(name, text, value), of `a` and `b`, `sa` and `sb` as signed, at `width`. In texts the
// operands are $a and $b. Those before AND take one operand.
#define OPERATIONS(OPERATION) \
  OPERATION(NOT, "~$a", ~a) \
  OPERATION(NEGATE, "-$a", -a) \
  OPERATION(LOG2, "log2($a)", a ? 63 - (uint64_t)__builtin_clzll(a) : UINT64_MAX) \
  OPERATION(CTTZ, "cttz($a)", a ? (uint64_t)__builtin_ctzll(a) : width) \
  OPERATION(ABS, "abs($a)", sa < 0 ? -a : a) \
  OPERATION(AND, "($a & $b)", a & b) \
  OPERATION(OR, "($a | $b)", a | b) \
  OPERATION(ADD, "($a + $b)", a + b) \
  OPERATION(SUB, "($a - $b)", a - b) \
  OPERATION(XOR, "($a ^ $b)", a ^ b) \
  OPERATION(SHL, "($a << $b)", b < width ? a << b : 0) \
  OPERATION(LSHR, "lshr($a, $b)", b < width ? a >> b : 0) \
  OPERATION(ASHR, "ashr($a, $b)", (uint64_t)(sa >> MIN(b, 63))) \
  OPERATION(MUL, "($a * $b)", a * b)

// TEST(name, text, negated text, value). Those before EQUAL take one operand.
#define TESTS(TEST) \
  TEST(IS_POWER, "ispow2($a)", "!ispow2($a)", a && !(a & (a - 1))) \
  TEST(IS_MASK, "ismask($a)", "!ismask($a)", !(a & (a + 1))) \
  TEST(EQUAL, "$a == $b", "$a != $b", a == b) \
  TEST(ULT, "ult($a, $b)", "ule($b, $a)", a < b) \
  TEST(SLT, "slt($a, $b)", "sle($b, $a)", sa < sb) \
  TEST(DIVIDES, "$b != 0 && urem($a, $b) == 0", "($b == 0 || urem($a, $b) != 0)", b && a % b == 0) \
  TEST(SIGNED_DIVIDES, "$b != 0 && srem($a, $b) == 0", "($b == 0 || srem($a, $b) != 0)", \
       sb && (sb == -1 || sa % sb == 0)) \
  OVERFLOW(TEST, sadd, !fits_signed((Wide)sa + sb, width)) \
  OVERFLOW(TEST, uadd, !fits_unsigned((Wide)a + b, width)) \
  OVERFLOW(TEST, ssub, !fits_signed((Wide)sa - sb, width)) \
  OVERFLOW(TEST, smul, !fits_signed((Wide)sa * sb, width)) \
  OVERFLOW(TEST, umul, b && a > width_mask(width) / b) \
  OVERFLOW(TEST, sshl, b < width ? !fits_signed((Wide)sa * ((Wide)1 << b), width) : a != 0) \
  OVERFLOW(TEST, ushl, b < width ? !fits_unsigned((Wide)a << b, width) : a != 0)
#define OVERFLOW(TEST, name, value) \
  TEST(name, #name "_overflows($a, $b)", "!" #name "_overflows($a, $b)", value)

// clang-format on

static inline const char *fill_in(Arena *arena, const char *pattern, const char *a, const char *b) {
  const char *text = "";
  for (const char *hole; (hole = strchr(pattern, '$')); pattern = hole + 2)
    text = arena_format(arena, "%s%.*s%s", text, (int)(hole - pattern), pattern,
                        hole[1] == 'a' ? a : b);
  return arena_format(arena, "%s%s", text, pattern);
}

#define OPERATION_NAME(name, ...) OPERATION_##name,
#define TEST_NAME(name, ...) TEST_##name,
typedef enum { OPERATIONS(OPERATION_NAME) OPERATION_COUNT } Operation;
typedef enum { TESTS(TEST_NAME) TEST_COUNT } Test;

__extension__ typedef __int128 Wide;
static inline bool fits_unsigned(Wide value, uint32_t width) { return value >> width == 0; }
static inline bool fits_signed(Wide value, uint32_t width) {
  return fits_unsigned(value + ((Wide)1 << (width - 1)), width);
}

static inline uint64_t operate(Operation operation, uint32_t width, uint64_t a, uint64_t b) {
  int64_t sa = word_signed(a, width);
#define OPERATION_CASE(name, text, value)                                                          \
  case OPERATION_##name:                                                                           \
    return (value) & width_mask(width);
  switch (operation) {
    OPERATIONS(OPERATION_CASE)
  default:
    return 0;
  }
}

static inline bool passes(Test test, uint32_t width, uint64_t a, uint64_t b) {
  int64_t sa = word_signed(a, width), sb = word_signed(b, width);
#define TEST_CASE(name, text, negated, value)                                                      \
  case TEST_##name:                                                                                \
    return value;
  switch (test) {
    TESTS(TEST_CASE)
  default:
    return false;
  }
}

#endif
