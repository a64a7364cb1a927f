#include "oracle/support/float_format.h"

#include <math.h>

double float_to_double(FloatFormat format, uint64_t pattern) {
  if (float_is_nan(format, pattern))
    return NAN;
  uint32_t fraction_width = float_fraction_width(format);
  uint64_t magnitude = pattern & ~float_sign_bit(format);
  uint64_t significand = magnitude & width_mask(fraction_width);
  int exponent = (int)(magnitude >> fraction_width);
  if (exponent)
    significand |= UINT64_C(1) << fraction_width;
  int scale = (exponent ? exponent : 1) - (int)(float_bias(format) + fraction_width);
  double value = magnitude == float_infinity(format) ? INFINITY : ldexp((double)significand, scale);
  return magnitude == pattern ? value : -value;
}

uint64_t float_from_double(FloatFormat format, double value) {
  if (isnan(value))
    return float_default_nan(format);
  uint64_t sign = signbit(value) ? float_sign_bit(format) : 0;
  int bias = (int)float_bias(format);
  int exponent = ilogb(value);
  if (exponent > bias)
    return sign | float_infinity(format);
  if (exponent < 1 - bias)
    exponent = 1 - bias;
  int fraction_width = (int)float_fraction_width(format);
  uint64_t significand = (uint64_t)nearbyint(ldexp(fabs(value), fraction_width - exponent));
  // The hidden bit, and a carry out of rounding, add to the exponent field.
  return sign | (((uint64_t)(exponent + bias - 1) << fraction_width) + significand);
}
