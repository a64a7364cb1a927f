// The IEEE 754 binary formats that have semantics here.
#ifndef FOLDCHECK_SUPPORT_FLOAT_FORMAT_H
#define FOLDCHECK_SUPPORT_FLOAT_FORMAT_H

#include "oracle/support/bits.h"

typedef enum {
  FLOAT_HALF,
  FLOAT_BFLOAT,
  FLOAT_SINGLE,
  FLOAT_DOUBLE,
  FLOAT_FORMAT_COUNT
} FloatFormat;

static inline uint32_t float_width(FloatFormat format) {
  return format == FLOAT_DOUBLE ? 64 : format == FLOAT_SINGLE ? 32 : 16;
}
static inline uint32_t float_exponent_width(FloatFormat format) {
  return format == FLOAT_DOUBLE ? 11 : format == FLOAT_HALF ? 5 : 8;
}
// The stored bits of the significand, without the hidden one.
static inline uint32_t float_fraction_width(FloatFormat format) {
  return float_width(format) - 1 - float_exponent_width(format);
}
static inline uint32_t float_bias(FloatFormat format) {
  return (1U << (float_exponent_width(format) - 1)) - 1;
}
static inline uint64_t float_sign_bit(FloatFormat format) {
  return UINT64_C(1) << (float_width(format) - 1);
}
static inline uint64_t float_infinity(FloatFormat format) {
  return width_mask(float_exponent_width(format)) << float_fraction_width(format);
}
static inline uint64_t float_quiet_bit(FloatFormat format) {
  return UINT64_C(1) << (float_fraction_width(format) - 1);
}
// Positive, quiet, with no payload.
static inline uint64_t float_default_nan(FloatFormat format) {
  return float_infinity(format) | float_quiet_bit(format);
}
static inline bool float_is_nan(FloatFormat format, uint64_t pattern) {
  return (pattern & ~float_sign_bit(format)) > float_infinity(format);
}

// Exact, except that every NaN becomes the host's.
double float_to_double(FloatFormat format, uint64_t pattern);
// Rounds to nearest, ties to even. Every NaN becomes the default one.
uint64_t float_from_double(FloatFormat format, double value);

#endif
