// The loops are plain C with no branch in their bodies, compiled once for each instruction set.
#include "oracle/eval/kernel.h"

#include <math.h>

#define EACH_LANE(expression)                                                                      \
  for (int i = 0; i < BATCH_SIZE; i++)                                                             \
    out[i] = (uint64_t)(expression) & mask;                                                        \
  return

#define COLUMNS                                                                                    \
  Term term, uint64_t *restrict out, const uint64_t *a, const uint64_t *b, const uint64_t *c
#define INLINE static inline __attribute__((always_inline))

// Flipping the sign bit and subtracting it extends the sign, with no 64-bit arithmetic shift.
INLINE int64_t extend(uint64_t word, uint64_t sign) { return (int64_t)((word ^ sign) - sign); }

INLINE uint64_t signed_divide(int64_t a, int64_t b, bool wants_quotient) {
  if (b == 0)
    return wants_quotient ? (a < 0 ? 1 : UINT64_MAX) : (uint64_t)a;
  if (b == -1)
    return wants_quotient ? -(uint64_t)a : 0;
  return (uint64_t)(wants_quotient ? a / b : a % b);
}

INLINE uint64_t arithmetic_shift(uint64_t word, uint64_t amount, uint64_t sign, uint32_t width) {
  uint64_t filler = word & sign ? width_mask(width) : 0;
  return (amount < width ? (word ^ filler) >> (amount & 63) : 0) ^ filler;
}

INLINE uint64_t reverse(uint64_t word) {
  word = (word & 0x5555555555555555U) << 1 | (word >> 1 & 0x5555555555555555U);
  word = (word & 0x3333333333333333U) << 2 | (word >> 2 & 0x3333333333333333U);
  word = (word & 0x0f0f0f0f0f0f0f0fU) << 4 | (word >> 4 & 0x0f0f0f0f0f0f0f0fU);
  return __builtin_bswap64(word);
}

INLINE __int128_t signed_product(uint64_t a, uint64_t b, uint64_t sign) {
  return (__int128_t)extend(a, sign) * extend(b, sign);
}

INLINE void integer_loops(COLUMNS) {
  const uint32_t width = term->args[0]->width;
  const uint64_t sign = UINT64_C(1) << (width - 1);
  const uint64_t mask = width_mask(term->width);
  const uint32_t offset = term->op == TERM_CONCAT ? term->args[1]->width : term->parameter;
  switch (term->op) {
  case TERM_NOT:
    EACH_LANE(~a[i]);
  case TERM_AND:
    EACH_LANE(a[i] & b[i]);
  case TERM_OR:
    EACH_LANE(a[i] | b[i]);
  case TERM_XOR:
    EACH_LANE(a[i] ^ b[i]);
  case TERM_ADD:
    EACH_LANE(a[i] + b[i]);
  case TERM_SUB:
    EACH_LANE(a[i] - b[i]);
  case TERM_MUL:
    EACH_LANE(a[i] * b[i]);
  case TERM_UDIV:
    EACH_LANE(b[i] ? a[i] / b[i] : mask);
  case TERM_UREM:
    EACH_LANE(b[i] ? a[i] % b[i] : a[i]);
  case TERM_SDIV:
    EACH_LANE(signed_divide(extend(a[i], sign), extend(b[i], sign), true));
  case TERM_SREM:
    EACH_LANE(signed_divide(extend(a[i], sign), extend(b[i], sign), false));
  case TERM_SHL:
    EACH_LANE(b[i] < width ? a[i] << (b[i] & 63) : 0);
  case TERM_LSHR:
    EACH_LANE(b[i] < width ? a[i] >> (b[i] & 63) : 0);
  case TERM_ASHR:
    EACH_LANE(arithmetic_shift(a[i], b[i], sign, width));
  case TERM_UMULH:
    EACH_LANE((__uint128_t)a[i] * b[i] >> width);
  case TERM_SMULH:
    EACH_LANE(signed_product(a[i], b[i], sign) >> width);
  case TERM_UMULO:
    EACH_LANE((__uint128_t)a[i] * b[i] >> width != 0);
  case TERM_SMULO:
    EACH_LANE((__uint128_t)(signed_product(a[i], b[i], sign) + sign) >> width != 0);
  case TERM_CTPOP:
    EACH_LANE(__builtin_popcountll(a[i]));
  case TERM_CTLZ:
    EACH_LANE(a[i] ? (uint32_t)__builtin_clzll(a[i] << (64 - width)) : width);
  case TERM_CTTZ:
    EACH_LANE(a[i] ? (uint32_t)__builtin_ctzll(a[i]) : width);
  case TERM_REVERSE:
    EACH_LANE(reverse(a[i]) >> (64 - width));
  case TERM_EQ:
    EACH_LANE(a[i] == b[i]);
  case TERM_ULT:
    EACH_LANE(a[i] < b[i]);
  case TERM_SLT:
    EACH_LANE((a[i] ^ sign) < (b[i] ^ sign));
  case TERM_ITE:
    EACH_LANE((b[i] & -a[i]) | (c[i] & (a[i] - 1)));
  case TERM_SEXT:
    EACH_LANE(extend(a[i], sign));
  case TERM_CONCAT:
    EACH_LANE(a[i] << offset | b[i]);
  default:
    EACH_LANE(a[i] >> offset); // TERM_EXTRACT and TERM_ZEXT
  }
}

static void integer_portable(COLUMNS) { integer_loops(term, out, a, b, c); }

#ifdef __x86_64__
__attribute__((target("avx2,bmi2,popcnt"))) static void integer_avx2(COLUMNS) {
  integer_loops(term, out, a, b, c);
}

__attribute__((target("avx512f,avx512dq,avx512cd,avx512vl,avx512bw,bmi2,popcnt"))) static void
integer_avx512(COLUMNS) {
  integer_loops(term, out, a, b, c);
}

static const Kernel integer_kernels[ISA_COUNT] = {integer_portable, integer_avx2, integer_avx512};

bool isa_is_available(InstructionSet isa) {
  if (isa == ISA_AVX512)
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512bw");
  return isa == ISA_PORTABLE || (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"));
}
#else
static const Kernel integer_kernels[ISA_COUNT] = {integer_portable};

bool isa_is_available(InstructionSet isa) { return isa == ISA_PORTABLE; }
#endif

InstructionSet isa_best(void) {
  return isa_is_available(ISA_AVX512) ? ISA_AVX512
         : isa_is_available(ISA_AVX2) ? ISA_AVX2
                                      : ISA_PORTABLE;
}

const char *isa_name(InstructionSet isa) {
  static const char *const names[] = {"portable", "AVX2", "AVX-512"};
  return names[isa];
}

static double float_step(Term term, double a, double b, double c) {
  static double (*const rounders[])(double) = {[ROUND_EVEN] = nearbyint,
                                               [ROUND_AWAY] = round,
                                               [ROUND_UP] = ceil,
                                               [ROUND_DOWN] = floor,
                                               [ROUND_TO_ZERO] = trunc};
  switch (term->op) {
  case TERM_FADD:
    return a + b;
  case TERM_FMUL:
    return a * b;
  case TERM_FDIV:
    return a / b;
  case TERM_FREM:
    return fmod(a, b);
  case TERM_FMA:
    return term->parameter == FLOAT_DOUBLE ? fma(a, b, c) : fmaf((float)a, (float)b, (float)c);
  case TERM_FSQRT:
    return sqrt(a);
  case TERM_FROUND:
    return rounders[term->detail](a);
  default:
    return a; // TERM_FCONVERT
  }
}

// A double has more than twice the precision of each narrower format, so rounding the basic
// operations to double first changes nothing (Figueroa, "When is double rounding innocuous?").
static void float_loop(COLUMNS) {
  FloatFormat from = term->op == TERM_FCONVERT ? term->detail : term->parameter;
  for (int i = 0; i < BATCH_SIZE; i++) {
    double value =
        float_step(term, float_to_double(from, a[i]), b ? float_to_double(from, b[i]) : 0,
                   c ? float_to_double(from, c[i]) : 0);
    out[i] = float_from_double(term->parameter, value);
  }
}

// Sums, products and quotients in the machine's own formats. Any NaN is made the default one.
#define NATIVE_LOOP(name, Float, Word)                                                             \
  static void name(COLUMNS) {                                                                      \
    (void)c;                                                                                       \
    const uint64_t nan = float_default_nan(term->parameter);                                       \
    for (int i = 0; i < BATCH_SIZE; i++) {                                                         \
      union {                                                                                      \
        Word word;                                                                                 \
        Float value;                                                                               \
      } x = {(Word)a[i]}, y = {(Word)b[i]};                                                        \
      x.value = term->op == TERM_FADD   ? x.value + y.value                                        \
                : term->op == TERM_FMUL ? x.value * y.value                                        \
                                        : x.value / y.value;                                       \
      out[i] = isnan(x.value) ? nan : x.word;                                                      \
    }                                                                                              \
  }
NATIVE_LOOP(single_loop, float, uint32_t)
NATIVE_LOOP(double_loop, double, uint64_t)

static void payload_loop(COLUMNS) {
  (void)c;
  for (int i = 0; i < BATCH_SIZE; i++)
    out[i] =
        float_is_nan(term->parameter, a[i]) && float_is_nan(term->parameter, b[i]) ? b[i] : a[i];
}

Kernel kernel_for(Term term, InstructionSet isa) {
  for (uint32_t i = 0; i < term->arity; i++)
    if (term->args[i]->width > 64)
      return NULL;
  if (term->width > 64 || term->op < TERM_NOT)
    return NULL;
  if (!term_operator_is_float(term->op))
    return integer_kernels[isa];
  if (term->op == TERM_FPAYLOAD)
    return payload_loop;
  if ((term->op == TERM_FADD || term->op == TERM_FMUL || term->op == TERM_FDIV) &&
      term->width >= 32)
    return term->width == 32 ? single_loop : double_loop;
  // These would be rounded twice.
  return term->op >= TERM_FSIGNED || (term->op == TERM_FMA && term->width < 32) ? NULL : float_loop;
}
