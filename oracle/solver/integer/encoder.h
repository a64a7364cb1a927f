// States terms over the integers, at fixed or symbolic widths. Each term gets an unknown for its
// unsigned value, and facts that tie it to its arguments. An operator with few facts or none is
// approximated, never misstated.
#ifndef FOLDCHECK_SOLVER_INTEGER_ENCODER_H
#define FOLDCHECK_SOLVER_INTEGER_ENCODER_H

#include "oracle/solver/integer/generic.h"
#include "oracle/solver/integer/theory.h"

typedef struct {
  Z3_ast count;         // of bits
  Z3_ast modulus, half; // 2^count and 2^(count - 1)
} Width;

typedef struct Number {
  Term term;
  const struct Number *args[3];
  Width width;
  Z3_ast value, signed_value;
  Z3_ast truth; // of a condition
  // A polynomial that is congruent to the value. Terms with the same one share their value.
  Z3_ast residue;
  uint32_t degree;
  bool is_constant;
  const struct Bitwise *bitwise; // NULL unless it is a bitwise operator
} Number;

// dividend = quotient * divisor + remainder, rounding towards zero. For a divisor of 0 the
// quotient is unspecified.
typedef struct {
  Z3_ast dividend, divisor, quotient, remainder;
} Division;

typedef struct {
  Z3_ast exponent, value;
  Z3_ast form; // a polynomial that the exponent is likely to equal
} Power;

typedef struct {
  Z3_ast factors[2], value;
} Product;

typedef struct {
  Theory *theory;
  const Generic *generic;
  Z3_ast symbols[GENERIC_MOST_SYMBOLS];
  TermMap by_term;
  Map by_residue, equalities;   // by width and residue; for the latter, that of the difference
  LIST(const Number *) numbers; // arguments before their users
  LIST(Division) divisions;
  LIST(Power) powers;
  LIST(Product) products;
  Formulas logarithms; // the values whose logarithm is taken
} Encoder;

static inline Z3_ast number_as(const Number *number, bool is_signed) {
  return is_signed ? number->signed_value : number->value;
}

// encode.c. Adds the facts about every subterm, and returns the condition's truth.
Z3_ast encode_condition(Encoder *encoder, Term condition);
Z3_ast encode_size(Encoder *encoder, Size size);

// arithmetic.c
// NULL if the operator has no polynomial. Sets the degree.
Z3_ast arithmetic_residue(Encoder *encoder, Number *number);
void define_arithmetic(Encoder *encoder, const Number *number);

// powers.c
Z3_ast power_of_size(Encoder *encoder, Size size);
// 2^amount for the amount of a shift.
Z3_ast shift_factor(Encoder *encoder, const Number *shift);
// Whether a value that is not negative has one bit set.
Z3_ast is_power_of_two(Encoder *encoder, Z3_ast value);
void define_bit_count(Encoder *encoder, const Number *number);
void relate_powers(Encoder *encoder);

// products.c
Z3_ast multiply(Encoder *encoder, Z3_ast x, Z3_ast y);
void relate_products(Encoder *encoder);

// divide.c
// Unless `is_signed`, neither operand may be negative.
Division divide(Encoder *encoder, Z3_ast dividend, Z3_ast divisor, bool is_signed);
// The division that a division, remainder or right shift performs.
Division division_of(Encoder *encoder, const Number *number);
void relate_divisions(Encoder *encoder);

// bitwise.c
// Sets `bitwise`, and returns the residue.
Z3_ast bitwise_residue(Encoder *encoder, Number *number);
void define_bitwise(Encoder *encoder, const Number *number);
void relate_masks(Encoder *encoder);

// positions.c. Adds what the condition's equalities say about single bits.
void relate_positions(Encoder *encoder, Term condition);

#endif
