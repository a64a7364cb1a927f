// Immutable bit patterns of any width. Up to 64 bits they are held inline; wider ones point to
// words in an arena. Bits above the width are always zero. Arithmetic is in term/reference.h.
#ifndef FOLDCHECK_SUPPORT_BITS_H
#define FOLDCHECK_SUPPORT_BITS_H

#include "oracle/support/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h> // before gmp.h, which then declares its stream functions

#include <gmp.h>

typedef struct {
  uint32_t width;
  union {
    uint64_t word;
    const uint64_t *words; // least significant first
  };
} Bits;

static inline uint64_t width_mask(uint32_t width) {
  return width >= 64 ? UINT64_MAX : (UINT64_C(1) << width) - 1;
}
// Reads the low `width` bits as two's complement; 1 <= width <= 64.
static inline int64_t word_signed(uint64_t word, uint32_t width) {
  return (int64_t)(word << (64 - width)) >> (64 - width);
}

static inline uint32_t bits_word_count(uint32_t width) { return (width + 63) / 64; }
static inline const uint64_t *bits_words(const Bits *bits) {
  return bits->width <= 64 ? &bits->word : bits->words;
}
static inline uint64_t bits_low_word(Bits bits) { return bits_words(&bits)[0]; }
// Exact when the signed value fits in 64 bits.
static inline int64_t bits_to_int(Bits bits) {
  return word_signed(bits_low_word(bits), bits.width < 64 ? bits.width : 64);
}
static inline bool bits_test(Bits bits, uint32_t position) {
  return bits_words(&bits)[position / 64] >> position % 64 & 1;
}
static inline bool bits_is_negative(Bits bits) { return bits_test(bits, bits.width - 1); }

// The constructors wrap modulo 2^width. They touch the arena only above 64 bits.
Bits bits_from_word(Arena *arena, uint32_t width, uint64_t word);
Bits bits_from_int(Arena *arena, uint32_t width, int64_t value);
Bits bits_from_words(Arena *arena, uint32_t width, const uint64_t *words);
Bits bits_from_mpz(Arena *arena, uint32_t width, mpz_srcptr value);
Bits bits_power_of_two(Arena *arena, uint32_t width, uint32_t exponent);
// The lowest `count` bits set.
Bits bits_low_mask(Arena *arena, uint32_t width, uint32_t count);
Bits bits_copy(Arena *arena, Bits bits);

// Sets an initialised `out` to the unsigned or the two's complement value.
void bits_to_mpz(mpz_ptr out, Bits bits, bool is_signed);

bool bits_equal(Bits a, Bits b);
// Compares as unsigned, like memcmp. The widths must agree.
int bits_compare(Bits a, Bits b);
uint32_t bits_popcount(Bits bits);
// The position of the highest set bit plus one; 0 for zero.
uint32_t bits_length(Bits bits);
static inline bool bits_is_zero(Bits bits) { return bits_length(bits) == 0; }
static inline bool bits_is_one(Bits bits) { return bits_length(bits) == 1; }
static inline bool bits_is_ones(Bits bits) { return bits_popcount(bits) == bits.width; }

// Reads `5`, `-1` or `0x10`. Fails on other text, and on a value that fits the width neither as
// signed nor as unsigned.
bool bits_parse(Arena *arena, const char *text, uint32_t width, Bits *out);
char *bits_decimal(Arena *arena, Bits bits, bool is_signed);
void bits_print(FILE *out, Bits bits, bool is_signed);

#endif
