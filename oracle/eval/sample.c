#include "oracle/eval/sample.h"

#include <math.h>

// From -1 to 1, and 0 half the time.
static uint64_t nudge(uint64_t noise) { return (noise & 1) - (noise >> 1 & 1); }

static uint64_t landmark(Random *random, const Landmarks *landmarks) {
  return landmarks->count ? landmarks->items[random_below(random, landmarks->count)] : 0;
}

static uint64_t sample_integer(Random *random, uint32_t width, const Landmarks *landmarks) {
  uint64_t noise = random_next(random);
  uint64_t kind = noise & 15;
  uint32_t position = (uint32_t)((noise >> 8 & 0xffff) * width >> 16);
  uint64_t offset = nudge(noise >> 4);
  uint64_t flip = noise & 64 ? UINT64_MAX : 0;
  switch (kind) {
  case 0:
  case 1:
    return offset;
  case 2:
    return ((noise >> 32) % 9) ^ flip;
  case 3:
  case 4:
    return position + (noise >> 32 & 1); // a shift amount
  case 5:
    return (UINT64_C(1) << (width - 1)) + offset;
  case 6:
    return ((UINT64_C(1) << position) + offset) ^ flip;
  case 7:
  case 8:
    return landmark(random, landmarks) + offset;
  case 9:
    return (landmark(random, landmarks) ^ flip) +
           (noise & 128 ? landmark(random, landmarks) : UINT64_C(1) << (width - 1)) + offset;
  case 10:
    return landmark(random, landmarks) * ((noise >> 32 & 7) - 3) + offset;
  case 11:
    return (random_next(random) >> (63 - position)) ^ flip;
  case 12:
    return random_next(random) << position;
  default:
    return random_next(random);
  }
}

static uint64_t sample_float(Random *random, FloatFormat format, const Landmarks *landmarks) {
  uint64_t noise = random_next(random);
  uint64_t sign = noise & 64 ? float_sign_bit(format) : 0;
  uint64_t offset = nudge(noise >> 4);
  switch (noise & 15) {
  case 0:
  case 1:
    return sign;
  case 2:
    return sign | float_infinity(format);
  case 3:
    return sign | float_default_nan(format);
  case 4:
    return sign | float_infinity(format) |
           random_next(random) >> (64 - float_fraction_width(format));
  case 5:
    return sign | (float_infinity(format) - 1);
  case 6:
    return sign | ((noise & 128 ? 2 * float_quiet_bit(format) : 2) + offset);
  case 7:
  case 8:
  case 9:
    return sign | float_from_double(format, (double)(noise >> 32 & 15) / 2);
  case 10:
    return sign | (float_from_double(format, ldexp(1, (int)(noise >> 32 & 127) - 48)) + offset);
  case 11:
  case 12:
    return (landmark(random, landmarks) ^ sign) + offset;
  case 13:
    return sign | float_from_double(format, (double)(noise >> 32) / 1e7);
  default:
    return random_next(random);
  }
}

uint64_t sample_word(Random *random, const Variable *variable, const Landmarks *landmarks) {
  uint32_t width = MIN(variable->width, 64);
  uint64_t parameter = variable->sample_parameter;
  uint64_t word;
  if (variable->sampling == SAMPLE_FLOAT)
    word = sample_float(random, (FloatFormat)parameter, landmarks);
  else if (variable->sampling != SAMPLE_INTEGER && random_below(random, 16) != 0)
    word = variable->sampling == SAMPLE_RARE ? 0
           : variable->sampling == SAMPLE_ALIGNED
               ? parameter * random_below(random, 5)
               : random_next(random) % (MIN(parameter, UINT64_MAX - 1) + 1);
  else
    word = width <= 3 ? random_next(random) : sample_integer(random, width, landmarks);
  return word & width_mask(width);
}

Bits sample_bits(Arena *arena, Random *random, const Variable *variable,
                 const Landmarks *landmarks) {
  uint32_t width = variable->width;
  if (width <= 64 || variable->sampling != SAMPLE_INTEGER || random_chance(random, 40))
    return bits_from_int(arena, width, (int64_t)sample_word(random, variable, landmarks));
  if (random_chance(random, 50)) {
    uint32_t position = random_chance(random, 50) ? width - 1 : random_below(random, width);
    return (random_chance(random, 50) ? bits_power_of_two : bits_low_mask)(arena, width, position);
  }
  uint64_t *words = ARENA_ARRAY(arena, uint64_t, bits_word_count(width));
  for (uint32_t i = 0; i < bits_word_count(width); i++)
    words[i] = sample_integer(random, 64, landmarks);
  return bits_from_words(arena, width, words);
}
