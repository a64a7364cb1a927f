// Bitwise operators as sums. Any bitwise function of a few atoms is one linear combination of the
// ANDs of sets of them, as x | y is x + y - (x & y); so only those ANDs are unknown.
#include "oracle/solver/integer/encoder.h"

enum { MOST_ATOMS = 4, MOST_ROWS = 1 << MOST_ATOMS, MOST_MASK_RUNS = 4 };

// Bit i of a row's or a set's index stands for atom i.
typedef struct Bitwise {
  const Number *atoms[MOST_ATOMS];
  uint32_t count;
  int32_t weights[MOST_ROWS]; // of the AND of each set; that of the empty set is all ones
} Bitwise;

// Constants come last, where they serve as masks.
static bool precedes(const Number *a, const Number *b) {
  return a->is_constant != b->is_constant ? b->is_constant : a->term->id < b->term->id;
}

static bool add_atom(Bitwise *bitwise, const Number *atom) {
  uint32_t place = 0;
  while (place < bitwise->count && precedes(bitwise->atoms[place], atom))
    place++;
  if (place < bitwise->count && bitwise->atoms[place] == atom)
    return true;
  if (bitwise->count == MOST_ATOMS)
    return false;
  for (uint32_t i = bitwise->count++; i > place; i--)
    bitwise->atoms[i] = bitwise->atoms[i - 1];
  bitwise->atoms[place] = atom;
  return true;
}

static bool gather_atoms(Bitwise *bitwise, const Number *number, bool look_inside) {
  bitwise->count = 0;
  for (uint32_t i = 0; i < number->term->arity; i++) {
    const Bitwise *inner = look_inside ? number->args[i]->bitwise : NULL;
    for (uint32_t j = 0; j < (inner ? inner->count : 1); j++)
      if (!add_atom(bitwise, inner ? inner->atoms[j] : number->args[i]))
        return false;
  }
  return true;
}

static bool atom_in_row(const Bitwise *bitwise, const Number *atom, uint32_t row) {
  uint32_t place = 0;
  while (bitwise->atoms[place] != atom)
    place++;
  return row >> place & 1;
}

static bool operand_in_row(const Bitwise *bitwise, const Number *operand, bool look_inside,
                           uint32_t row) {
  const Bitwise *inner = look_inside ? operand->bitwise : NULL;
  if (!inner)
    return atom_in_row(bitwise, operand, row);
  uint32_t inner_row = 0;
  for (uint32_t i = 0; i < inner->count; i++)
    inner_row |= (uint32_t)atom_in_row(bitwise, inner->atoms[i], row) << i;
  int32_t sum = 0;
  for (uint32_t set = 0; set < 1U << inner->count; set++)
    sum += set & ~inner_row ? 0 : inner->weights[set];
  return sum;
}

// Turns a truth table into weights (the Moebius transform).
static void table_to_weights(int32_t *table, uint32_t atoms) {
  for (uint32_t atom = 1; atom < 1U << atoms; atom *= 2)
    for (uint32_t row = 0; row < 1U << atoms; row++)
      table[row] -= row & atom ? table[row ^ atom] : 0;
}

static const Bitwise *describe(Arena *arena, const Number *number) {
  Bitwise *bitwise = ARENA_NEW(arena, Bitwise);
  bool look_inside = gather_atoms(bitwise, number, true);
  if (!look_inside)
    gather_atoms(bitwise, number, false);
  TermOperator op = number->term->op;
  for (uint32_t row = 0; row < 1U << bitwise->count; row++) {
    bool a = operand_in_row(bitwise, number->args[0], look_inside, row);
    bool b = op == TERM_NOT || operand_in_row(bitwise, number->args[1], look_inside, row);
    bitwise->weights[row] = op == TERM_AND ? a && b : op == TERM_OR ? a || b : a != b;
  }
  table_to_weights(bitwise->weights, bitwise->count);
  return bitwise;
}

// The mask as a numeral with its leading zeros or ones cut short, or a width of 0.
static Bits mask_bits(Encoder *encoder, const Number *mask) {
  int64_t small = 0;
  if (!mask->is_constant)
    return (Bits){0};
  if (theory_is_numeral(encoder->theory, mask->width.count))
    return term_is_constant(mask->term) ? mask->term->value : (Bits){0};
  if (!theory_small_numeral(encoder->theory, mask->signed_value, &small))
    return (Bits){0};
  return bits_from_int(encoder->theory->arena, 64, small);
}

// Each run of ones in a constant mask keeps the difference of two remainders.
static void state_constant_mask(Encoder *encoder, Z3_ast both, Z3_ast x, const Number *mask) {
  Theory *theory = encoder->theory;
  Bits bits = mask_bits(encoder, mask);
  uint32_t edges = 0;
  for (uint32_t i = 1; i < bits.width; i++)
    edges += bits_test(bits, i) != bits_test(bits, i - 1);
  if (!bits.width || edges > 2 * MOST_MASK_RUNS)
    return;
  Z3_ast sum = bits_is_negative(bits) ? x : theory_int(theory, 0);
  for (uint32_t i = 1; i < bits.width; i++) {
    if (bits_test(bits, i) == bits_test(bits, i - 1))
      continue;
    Z3_ast low = divide(encoder, x, power_of_size(encoder, (Size){i}), false).remainder;
    sum = EXPRESSION(theory, bits_test(bits, i) ? "(- sum low)" : "(+ sum low)", sum, low);
  }
  FACT(theory, "(= both sum)", both, sum);
}

static void state_and(Encoder *encoder, Z3_ast both, Z3_ast x, const Number *atom) {
  Theory *theory = encoder->theory;
  Z3_ast y = atom->value, half = atom->width.half;
  FACT(theory, "(and (<= 0 both x) (<= both y) (= both (both y x)))", both, x, y);
  FACT(theory, "(=> (= x y) (= both x))", both, x, y);
  FACT(theory, "(= (>= both half) (and (>= x half) (>= y half)))", both, half, x, y);
  FACT(theory, "(=> (or (= x half) (= y half)) (or (= both 0) (= both half)))", both, half, x, y);
  FACT(theory, "(=> (= y (- half 1)) (= both (ite (< x half) x (- x half))))", both, half, x, y);
  state_constant_mask(encoder, both, x, atom);
}

static Z3_ast and_of_set(Encoder *encoder, const Bitwise *bitwise, uint32_t set) {
  Theory *theory = encoder->theory;
  Z3_ast m = bitwise->atoms[0]->width.modulus;
  if (!set)
    return EXPRESSION(theory, "(- m 1)", m);
  uint32_t last = 31 - (uint32_t)__builtin_clz(set);
  const Number *atom = bitwise->atoms[last];
  if (set == 1U << last)
    return atom->value;
  Z3_ast x = and_of_set(encoder, bitwise, set ^ 1U << last);
  Z3_ast both = EXPRESSION(theory, "(both x atom->value)", x, atom->value);
  if (theory_is_new(theory, both))
    state_and(encoder, both, x, atom);
  return both;
}

static Z3_ast weighted_sum(Encoder *encoder, const Bitwise *bitwise, const int32_t *weights,
                           bool as_residue) {
  Theory *theory = encoder->theory;
  Z3_ast sum = theory_int(theory, 0);
  for (uint32_t set = 0; set < 1U << bitwise->count; set++) {
    if (!weights[set])
      continue;
    Z3_ast weight = theory_int(theory, weights[set]), part = and_of_set(encoder, bitwise, set);
    if (as_residue && !(set & (set - 1)))
      part = set ? bitwise->atoms[__builtin_ctz(set)]->residue : theory_int(theory, -1);
    sum = EXPRESSION(theory, "(+ sum (* weight part))", sum, weight, part);
  }
  return theory_expand(theory, sum);
}

Z3_ast bitwise_residue(Encoder *encoder, Number *number) {
  const Bitwise *bitwise = number->bitwise = describe(encoder->theory->arena, number);
  number->degree = 1;
  for (uint32_t i = 0; i < bitwise->count; i++)
    number->degree = MAX(number->degree, bitwise->atoms[i]->degree);
  return weighted_sum(encoder, bitwise, bitwise->weights, true);
}

void define_bitwise(Encoder *encoder, const Number *number) {
  Theory *theory = encoder->theory;
  const Bitwise *bitwise = number->bitwise;
  Z3_ast sum = weighted_sum(encoder, bitwise, bitwise->weights, false);
  FACT(theory, "(= number->value sum)", number->value, sum);
  // The positions at which the atoms spell any one row make up a number too.
  for (uint32_t row = 0; row < 1U << bitwise->count; row++) {
    int32_t weights[MOST_ROWS] = {0};
    weights[row] = 1;
    table_to_weights(weights, bitwise->count);
    Z3_ast region = weighted_sum(encoder, bitwise, weights, false);
    Z3_ast fact = EXPRESSION(theory, "(>= region 0)", region);
    if (theory_is_new(theory, fact))
      theory_add(theory, fact);
  }
}

// Masking with one less than a power of two takes a remainder.
static void relate_mask(Encoder *encoder, Z3_ast both, const Number *number, const Number *mask) {
  Theory *theory = encoder->theory;
  Z3_ast x = number->value, y = mask->value;
  if (POLYNOMIAL(theory, "(- number->residue mask->residue)", number->residue, mask->residue) ==
      theory_int(theory, 1)) {
    Z3_ast single = is_power_of_two(encoder, x);
    FACT(theory, "(=> (> x 0) (= (= both 0) single))", x, both, single);
  }
  for (uint32_t i = 0; i < encoder->divisions.count; i++) {
    Division division = encoder->divisions.items[i];
    Z3_ast b = division.divisor, r = division.remainder;
    if (division.dividend != x || theory_is_numeral(theory, b))
      continue;
    Z3_ast single = is_power_of_two(encoder, b), m = mask->width.modulus;
    FACT(theory, "(=> (and single (= y (- b 1))) (= both r))", single, y, b, both, r);
    FACT(theory, "(=> (and single (= y (- m b))) (= both (- x r)))", single, y, m, b, both, x, r);
  }
}

void relate_masks(Encoder *encoder) {
  LIST_EACH (number, encoder->numbers) {
    const Bitwise *bitwise = (*number)->bitwise;
    if (!bitwise || bitwise->count != 2)
      continue;
    Z3_ast both = and_of_set(encoder, bitwise, 3);
    relate_mask(encoder, both, bitwise->atoms[0], bitwise->atoms[1]);
    relate_mask(encoder, both, bitwise->atoms[1], bitwise->atoms[0]);
  }
}
