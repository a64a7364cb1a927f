#include "oracle/support/bits.h"

#include <inttypes.h>
#include <string.h>

_Static_assert(sizeof(mp_limb_t) == sizeof(uint64_t), "GMP limbs serve as words");

// Takes over `words`, which has room for the whole width.
static Bits adopt_words(uint32_t width, uint64_t *words) {
  uint32_t last = bits_word_count(width) - 1;
  words[last] &= width_mask(width - 64 * last);
  return (Bits){.width = width, .words = words};
}

static Bits extend_word(Arena *arena, uint32_t width, uint64_t word, uint64_t filler) {
  if (width <= 64)
    return (Bits){.width = width, .word = word & width_mask(width)};
  uint64_t *words = ARENA_ARRAY(arena, uint64_t, bits_word_count(width));
  for (uint32_t i = 0; i < bits_word_count(width); i++)
    words[i] = i ? filler : word;
  return adopt_words(width, words);
}

Bits bits_from_word(Arena *arena, uint32_t width, uint64_t word) {
  return extend_word(arena, width, word, 0);
}

Bits bits_from_int(Arena *arena, uint32_t width, int64_t value) {
  return extend_word(arena, width, (uint64_t)value, value < 0 ? UINT64_MAX : 0);
}

Bits bits_from_words(Arena *arena, uint32_t width, const uint64_t *words) {
  if (width <= 64)
    return bits_from_word(arena, width, words[0]);
  return adopt_words(width, ARENA_COPY(arena, words, bits_word_count(width)));
}

Bits bits_from_mpz(Arena *arena, uint32_t width, mpz_srcptr value) {
  bool negative = mpz_sgn(value) < 0;
  if (width <= 64)
    return bits_from_word(arena, width,
                          negative ? -mpz_getlimbn(value, 0) : mpz_getlimbn(value, 0));
  uint32_t count = bits_word_count(width);
  uint64_t *words = ARENA_ARRAY(arena, uint64_t, count);
  for (uint32_t i = 0; i < count; i++)
    words[i] = mpz_getlimbn(value, i);
  if (negative)
    mpn_neg(words, words, count);
  return adopt_words(width, words);
}

Bits bits_power_of_two(Arena *arena, uint32_t width, uint32_t exponent) {
  if (width <= 64 || exponent >= width)
    return bits_from_word(arena, width, exponent < width ? UINT64_C(1) << exponent : 0);
  uint64_t *words = ARENA_ARRAY(arena, uint64_t, bits_word_count(width));
  words[exponent / 64] = UINT64_C(1) << exponent % 64;
  return adopt_words(width, words);
}

Bits bits_low_mask(Arena *arena, uint32_t width, uint32_t count) {
  if (width <= 64)
    return bits_from_word(arena, width, width_mask(count));
  uint64_t *words = ARENA_ARRAY(arena, uint64_t, bits_word_count(width));
  for (uint32_t i = 0; i < bits_word_count(width) && 64 * i < count; i++)
    words[i] = width_mask(count - 64 * i);
  return adopt_words(width, words);
}

Bits bits_copy(Arena *arena, Bits bits) {
  return bits_from_words(arena, bits.width, bits_words(&bits));
}

void bits_to_mpz(mpz_ptr out, Bits bits, bool is_signed) {
  mpz_t view;
  mpz_set(out, mpz_roinit_n(view, bits_words(&bits), bits_word_count(bits.width)));
  if (is_signed && bits_is_negative(bits))
    mpz_cdiv_r_2exp(out, out, bits.width);
}

int bits_compare(Bits a, Bits b) {
  return mpn_cmp(bits_words(&a), bits_words(&b), bits_word_count(a.width));
}

bool bits_equal(Bits a, Bits b) { return a.width == b.width && bits_compare(a, b) == 0; }

uint32_t bits_popcount(Bits bits) {
  return (uint32_t)mpn_popcount(bits_words(&bits), bits_word_count(bits.width));
}

uint32_t bits_length(Bits bits) {
  const uint64_t *words = bits_words(&bits);
  for (uint32_t i = bits_word_count(bits.width); i > 0; i--)
    if (words[i - 1])
      return 64 * i - (uint32_t)__builtin_clzll(words[i - 1]);
  return 0;
}

bool bits_parse(Arena *arena, const char *text, uint32_t width, Bits *out) {
  bool negative = *text == '-';
  text += negative;
  bool hexadecimal = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
  text += hexadecimal ? 2 : 0;
  if (!*text || text[strspn(text, hexadecimal ? "0123456789abcdefABCDEF" : "0123456789")])
    return false;
  mpz_t value;
  mpz_init_set_str(value, text, hexadecimal ? 16 : 10);
  size_t length = mpz_sizeinbase(value, 2);
  bool fits = length < width || (length == width && (!negative || mpz_popcount(value) <= 1));
  if (negative)
    mpz_neg(value, value);
  *out = bits_from_mpz(arena, width, value);
  mpz_clear(value);
  return fits;
}

char *bits_decimal(Arena *arena, Bits bits, bool is_signed) {
  mpz_t value;
  mpz_init(value);
  bits_to_mpz(value, bits, is_signed);
  char *text = mpz_get_str(arena_alloc(arena, mpz_sizeinbase(value, 10) + 2), 10, value);
  mpz_clear(value);
  return text;
}

void bits_print(FILE *out, Bits bits, bool is_signed) {
  if (bits.width > 64) {
    Arena scratch = {0};
    fputs(bits_decimal(&scratch, bits, is_signed), out);
    arena_free(&scratch);
  } else if (is_signed) {
    fprintf(out, "%" PRId64, bits_to_int(bits));
  } else {
    fprintf(out, "%" PRIu64, bits.word);
  }
}
