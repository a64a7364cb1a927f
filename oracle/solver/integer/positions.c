// Reasoning bit by bit, at unknown positions. Values that differ do so at some position; there,
// shifts, casts and bitwise operators only move bits about, and equal values have equal bits.
#include "oracle/solver/integer/encoder.h"

enum { MOST_POSITIONS = 24, OCCURS_TRUE = 1, OCCURS_FALSE = 2 };

typedef struct {
  Encoder *encoder;
  Map bits;           // by term and position
  Formulas positions; // at which a bit that has no structure is read
} Positions;

static Z3_ast bit_at(Positions *positions, const Number *number, Z3_ast i);

// NULL for an operator that does more than move bits. `i` is within the width.
static Z3_ast moved_bit(Positions *positions, const Number *number, Z3_ast i) {
  Theory *theory = positions->encoder->theory;
  const Number *a = number->args[0], *b = number->args[1];
  TermOperator op = number->term->op;
  Z3_ast from = i, outside = Z3_mk_false(theory->z3);
  switch (op) {
  case TERM_SHL:
    from = EXPRESSION(theory, "(- i b->value)", i, b->value);
    break;
  case TERM_LSHR:
  case TERM_ASHR:
    from = EXPRESSION(theory, "(+ i b->value)", i, b->value);
    break;
  case TERM_EXTRACT:
    from = encode_size(positions->encoder,
                       generic_size(positions->encoder->generic, number->term->parameter));
    from = EXPRESSION(theory, "(+ i from)", i, from);
    break;
  case TERM_CONCAT:
    from = EXPRESSION(theory, "(- i b->width.count)", i, b->width.count);
    outside = bit_at(positions, b, i);
    break;
  case TERM_REVERSE:
    from = EXPRESSION(theory, "(- a->width.count 1 i)", a->width.count, i);
    break;
  case TERM_ZEXT:
  case TERM_SEXT:
    break;
  default:
    return NULL;
  }
  if (op == TERM_ASHR || op == TERM_SEXT)
    outside = bit_at(positions, a, EXPRESSION(theory, "(- a->width.count 1)", a->width.count));
  Z3_ast inside = bit_at(positions, a, from);
  return EXPRESSION(theory, "(ite (< -1 from a->width.count) inside outside)", from, a->width.count,
                    inside, outside);
}

// Adding 1, taking 1 and negating flip the bits on one side of the end of the operand's lowest run.
// NULL for any other sum.
static Z3_ast carried_bit(Positions *positions, const Number *sum, const Number *operand,
                          Z3_ast i) {
  Theory *theory = positions->encoder->theory;
  Z3_ast x = operand->value, s = sum->residue, r = operand->residue;
  Z3_ast step = POLYNOMIAL(theory, "(- s r)", s, r);
  bool is_next = step == theory_int(theory, 1);
  bool is_negation = POLYNOMIAL(theory, "(+ s r)", s, r) == theory_int(theory, 0);
  if (operand->is_constant || !(is_next || is_negation || step == theory_int(theory, -1)))
    return NULL;
  Z3_ast bit = bit_at(positions, operand, i), w = sum->width.count;
  // The trailing ones of a value are the trailing zeros of the next.
  Z3_ast end = EXPRESSION(theory, "(zeros x)", x), ends = bit;
  if (is_next) {
    end = EXPRESSION(theory, "(zeros sum->value)", sum->value);
    ends = Z3_mk_not(theory->z3, bit);
  }
  FACT(theory, "(and (<= 0 end) (=> (< -1 i w) (=> (<= i end) (= ends (= i end)))))", i, w, end,
       ends);
  return EXPRESSION(theory, is_negation ? "(xor bit (> i end))" : "(xor bit (<= i end))", bit, i,
                    end);
}

static Z3_ast structural_bit(Positions *positions, const Number *number, Z3_ast i) {
  Theory *theory = positions->encoder->theory;
  TermOperator op = number->term->op;
  if (number->truth)
    return number->truth;
  if (op == TERM_NOT)
    return Z3_mk_not(theory->z3, bit_at(positions, number->args[0], i));
  if (op == TERM_ADD || op == TERM_SUB) {
    Z3_ast bit = carried_bit(positions, number, number->args[0], i);
    return bit ? bit : carried_bit(positions, number, number->args[1], i);
  }
  if (op != TERM_ITE && !number->bitwise)
    return moved_bit(positions, number, i);
  Z3_ast a = bit_at(positions, number->args[0], i), b = bit_at(positions, number->args[1], i);
  if (op == TERM_ITE)
    return Z3_mk_ite(theory->z3, a, b, bit_at(positions, number->args[2], i));
  return EXPRESSION(theory,
                    op == TERM_AND  ? "(and a b)"
                    : op == TERM_OR ? "(or a b)"
                                    : "(xor a b)",
                    a, b);
}

// NULL unless the number is a numeral, whose bits past the 64th repeat its sign.
static Z3_ast numeral_bit(Theory *theory, const Number *number, Z3_ast i) {
  int64_t value = 0;
  if (!theory_small_numeral(theory, number->signed_value, &value))
    return NULL;
  uint64_t differing = (uint64_t)(value < 0 ? ~value : value);
  Z3_ast differs = Z3_mk_false(theory->z3);
  for (; differing; differing &= differing - 1) {
    Z3_ast position = theory_int(theory, __builtin_ctzll(differing));
    differs = EXPRESSION(theory, "(or differs (= i position))", differs, i, position);
  }
  return value < 0 ? Z3_mk_not(theory->z3, differs) : differs;
}

static bool may_be_mask(const Encoder *encoder, const Number *number) {
  LIST_EACH (value, encoder->logarithms) {
    if (*value == number->value)
      return true;
  }
  TermOperator op = number->term->op;
  return number->is_constant ? !theory_is_numeral(encoder->theory, number->signed_value)
                             : op == TERM_ADD || op == TERM_SUB;
}

// What the value says of the bit, for a position within the width.
static Z3_ast facts_from_value(const Encoder *encoder, const Number *number, Z3_ast i, Z3_ast bit) {
  Theory *theory = encoder->theory;
  Z3_ast x = number->value, m = number->width.modulus;
  Z3_ast facts =
      EXPRESSION(theory, "(and (=> (= x 0) (not bit)) (=> (= x (- m 1)) bit))", x, m, bit);
  if (!may_be_mask(encoder, number))
    return facts;
  LIST_EACH (power, encoder->powers) {
    Z3_ast e = power->exponent, p = power->value;
    facts = EXPRESSION(theory,
                       "(and facts (=> (<= 0 e) (and (=> (= x p) (= bit (= i e)))"
                       " (=> (= x (- p 1)) (= bit (< i e))) (=> (= x (- m p)) (= bit (>= i e)))"
                       " (=> (and (< x p) (>= i e)) (not bit)))))",
                       facts, e, x, p, bit, i, m);
  }
  return facts;
}

static void note_position(Positions *positions, Z3_ast i) {
  LIST_EACH (known, positions->positions) {
    if (*known == i)
      return;
  }
  LIST_PUSH(positions->encoder->theory->arena, positions->positions, i);
}

// The result means nothing unless `i` is within the width.
static Z3_ast bit_at(Positions *positions, const Number *number, Z3_ast i) {
  Theory *theory = positions->encoder->theory;
  i = theory_expand(theory, i);
  uint32_t key[] = {number->term->id, Z3_get_ast_id(theory->z3, i)};
  Z3_ast bit = map_get(&positions->bits, key, sizeof key);
  if (bit)
    return bit;
  Z3_ast x = number->value, w = number->width.count, half = number->width.half;
  Z3_ast of_value = EXPRESSION(theory, "(bit x i)", x, i);
  bit = number->is_constant ? numeral_bit(theory, number, i) : structural_bit(positions, number, i);
  Z3_ast facts = facts_from_value(positions->encoder, number, i, of_value);
  if (bit)
    facts = EXPRESSION(theory, "(and facts (= bit of_value))", facts, bit, of_value);
  if (!bit) {
    bit = of_value;
    note_position(positions, i);
  }
  FACT(theory, "(=> (< -1 i w) (and facts (=> (= i (- w 1)) (= bit (>= x half)))))", i, w, facts,
       bit, x, half);
  map_put(theory->arena, &positions->bits, key, sizeof key, bit);
  return bit;
}

// For each term by id, whether the condition is helped by its being true, false, or either.
static const uint8_t *occurrences(const Encoder *encoder, Term condition) {
  uint8_t *occurs = ARENA_ARRAY(encoder->theory->arena, uint8_t, condition->id + 1);
  occurs[condition->id] = OCCURS_TRUE;
  for (uint32_t i = encoder->numbers.count; i--;) {
    Term term = encoder->numbers.items[i]->term;
    uint8_t own = occurs[term->id], passed = OCCURS_TRUE | OCCURS_FALSE;
    if (term->width == 1 && (term->op == TERM_AND || term->op == TERM_OR))
      passed = own;
    else if (term->width == 1 && term->op == TERM_NOT && own != passed)
      passed ^= own;
    for (uint32_t j = 0; j < term->arity; j++)
      occurs[term->args[j]->id] |= passed;
  }
  return occurs;
}

static Z3_ast bits_differ(Positions *positions, const Number *equality, Z3_ast i) {
  Z3_ast a = bit_at(positions, equality->args[0], i), b = bit_at(positions, equality->args[1], i);
  Z3_ast w = equality->args[0]->width.count;
  return EXPRESSION(positions->encoder->theory, "(and (< -1 i w) (xor a b))", i, w, a, b);
}

static bool is_equality(const Number *number) {
  return number->term->op == TERM_EQ && number->args[0]->term->width > 1;
}

// A comparison with a sign in it may turn on the top bit alone.
static void read_signs(Positions *positions, const Number *comparison) {
  for (uint32_t i = 0; i < 2; i++) {
    Z3_ast w = comparison->args[i]->width.count;
    bit_at(positions, comparison->args[i], EXPRESSION(positions->encoder->theory, "(- w 1)", w));
  }
}

void relate_positions(Encoder *encoder, Term condition) {
  Theory *theory = encoder->theory;
  Positions positions = {encoder};
  const uint8_t *occurs = occurrences(encoder, condition);
  LIST_EACH (number, encoder->numbers) {
    if ((*number)->term->op == TERM_SLT)
      read_signs(&positions, *number);
    if (!is_equality(*number) || !(occurs[(*number)->term->id] & OCCURS_FALSE))
      continue;
    Z3_ast equal = (*number)->truth;
    Z3_ast differ = bits_differ(&positions, *number, theory_unknown(theory, "position"));
    FACT(theory, "(xor equal differ)", equal, differ);
  }
  uint32_t count = MIN(positions.positions.count, MOST_POSITIONS);
  LIST_EACH (number, encoder->numbers) {
    if (!is_equality(*number) || !(occurs[(*number)->term->id] & OCCURS_TRUE))
      continue;
    for (uint32_t i = 0; i < count; i++) {
      Z3_ast equal = (*number)->truth;
      Z3_ast differ = bits_differ(&positions, *number, positions.positions.items[i]);
      FACT(theory, "(not (and equal differ))", equal, differ);
    }
  }
}
