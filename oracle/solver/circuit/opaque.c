#include "oracle/solver/circuit/opaque.h"

enum { WIDEST_TRANSPARENT = 4, MOST_TRANSPARENT_ROWS = 3, MOST_FLOAT_POINTS = 4 };

typedef struct Opaque {
  TermNode shape; // with no arguments
  Word args[3], result;
  uint32_t lemmas; // how often a model has got it wrong
  Bits values[3];  // of the arguments, in the latest model
} Opaque;

// How many additions a multiplication by `factor` takes, roughly.
static uint32_t product_rows(Word factor) {
  uint32_t changes = 0;
  for (uint32_t i = 0; i < factor.width; i++)
    changes += factor.wires[i] != (i ? factor.wires[i - 1] : WIRE_FALSE);
  return word_unknown_bits(factor) + changes / 2;
}

bool operator_is_opaque(const TermNode *shape, const Word *args) {
  switch (shape->op) {
  case TERM_MUL:
  case TERM_UMULH:
  case TERM_SMULH:
  case TERM_UMULO:
  case TERM_SMULO:
    return args[0].width > WIDEST_TRANSPARENT &&
           MIN(product_rows(args[0]), product_rows(args[1])) > MOST_TRANSPARENT_ROWS;
  case TERM_UDIV:
  case TERM_UREM:
    return args[0].width > WIDEST_TRANSPARENT;
  default:
    return shape->op == TERM_APPLY || term_operator_is_float(shape->op);
  }
}

typedef LIST(uint64_t) Key;

static Key operator_key(Arena *arena, const Opaque *opaque) {
  const TermNode *shape = &opaque->shape;
  Key key = {0};
  LIST_PUSH(arena, key, shape->op | (uint64_t)shape->detail << 8 | (uint64_t)shape->width << 32);
  LIST_PUSH(arena, key, shape->op == TERM_APPLY ? shape->variable->index : shape->parameter);
  LIST_PUSH(arena, key, opaque->args[0].width);
  return key;
}

// Returns the operator that `map` has under the key, after adding `opaque` if it had none.
static Opaque *first_with_key(Arena *arena, Map *map, Key key, Opaque *opaque) {
  Opaque *first = map_get(map, key.items, key.count * sizeof *key.items);
  if (!first)
    map_put(arena, map, key.items, key.count * sizeof *key.items, opaque);
  return first ? first : opaque;
}

Word opaque_result(Opaques *opaques, const TermNode *shape, const Word *args,
                   const Landmarks *landmarks) {
  Arena *arena = opaques->circuit->arena;
  Opaque *opaque = ARENA_NEW(arena, Opaque);
  opaque->shape = *shape;
  memcpy(opaque->args, args, shape->arity * sizeof *args);
  Key key = operator_key(arena, opaque);
  for (uint32_t i = 0; i < shape->arity; i++)
    for (uint32_t bit = 0; bit < args[i].width; bit++)
      LIST_PUSH(arena, key, (uint64_t)args[i].wires[bit]);
  const Opaque *first = first_with_key(arena, &opaques->by_wires, key, opaque);
  if (first != opaque)
    return first->result;
  Variable any = {.width = shape->width};
  opaque->result =
      word_input(opaques->circuit, shape->op == TERM_APPLY ? shape->variable : &any, landmarks);
  LIST_PUSH(arena, opaques->all, opaque);
  return opaque->result;
}

// Commutative arguments are taken in the order of their values.
static uint32_t argument_place(const Opaque *opaque, uint32_t i) {
  bool swaps = i < 2 && term_operator_is_commutative(opaque->shape.op) &&
               bits_compare(opaque->values[0], opaque->values[1]) > 0;
  return swaps ? 1 - i : i;
}

static void require_congruence(Circuit *circuit, const Opaque *a, const Opaque *b) {
  Wire same = WIRE_TRUE;
  for (uint32_t i = 0; i < a->shape.arity; i++)
    same =
        gate_and(circuit, same,
                 word_equal(circuit, a->args[argument_place(a, i)], b->args[argument_place(b, i)]));
  for (uint32_t i = 0; i < a->result.width; i++)
    circuit_require(circuit, same, -gate_xor(circuit, a->result.wires[i], b->result.wires[i]));
}

// Equal arguments give equal results. Returns whether the model broke that.
static bool restore_congruence(Opaques *opaques) {
  Circuit *circuit = opaques->circuit;
  Map by_values = {0};
  bool was_broken = false;
  LIST_EACH (each, opaques->all) {
    Opaque *opaque = *each;
    for (uint32_t i = 0; i < opaque->shape.arity; i++)
      opaque->values[i] = word_value(circuit, opaque->args[i]);
    Key key = operator_key(circuit->arena, opaque);
    for (uint32_t i = 0; i < opaque->shape.arity; i++) {
      const Bits *value = &opaque->values[argument_place(opaque, i)];
      for (uint32_t k = 0; k < bits_word_count(value->width); k++)
        LIST_PUSH(circuit->arena, key, bits_words(value)[k]);
    }
    const Opaque *first = first_with_key(circuit->arena, &by_values, key, opaque);
    if (!bits_equal(word_value(circuit, first->result), word_value(circuit, opaque->result))) {
      require_congruence(circuit, first, opaque);
      was_broken = true;
    }
  }
  return was_broken;
}

static Wire equals(Circuit *circuit, Word a, int64_t value) {
  return word_equal(circuit, a,
                    word_constant(circuit, bits_from_int(circuit->arena, a.width, value)));
}

static void bound_product(Circuit *circuit, Word a, Word b, Word product) {
  circuit_require(circuit, equals(circuit, a, 0), equals(circuit, product, 0));
  circuit_require(circuit, equals(circuit, a, 1), word_equal(circuit, product, b));
  Wire ends_in_zeros = WIRE_TRUE;
  for (uint32_t i = 0; i < a.width; i++) {
    Wire first_digit = gate_and(circuit, a.wires[i], b.wires[0]);
    circuit_require(circuit, ends_in_zeros, -gate_xor(circuit, product.wires[i], first_digit));
    ends_in_zeros = gate_and(circuit, ends_in_zeros, -a.wires[i]);
  }
}

static void bound_quotient(Circuit *circuit, Word a, Word b, Word quotient) {
  Wire by_zero = equals(circuit, b, 0);
  circuit_require(circuit, by_zero, equals(circuit, quotient, -1));
  circuit_require(circuit, -by_zero, -word_less(circuit, a, quotient));
  circuit_require(circuit, WIRE_TRUE,
                  -gate_xor(circuit, word_less(circuit, a, b), equals(circuit, quotient, 0)));
  circuit_require(circuit, equals(circuit, b, 1), word_equal(circuit, quotient, a));
  Wire is_below_twice = word_less(circuit, word_subtract(circuit, a, b), b);
  circuit_require(circuit, gate_and(circuit, -word_less(circuit, a, b), is_below_twice),
                  equals(circuit, quotient, 1));
  // A divisor of 2^i or more leaves the top i bits clear.
  Wire reaches = WIRE_FALSE;
  for (uint32_t i = a.width - 1; i > 0; i--) {
    reaches = gate_or(circuit, reaches, b.wires[i]);
    circuit_require(circuit, reaches, -quotient.wires[a.width - i]);
  }
}

static void bound_remainder(Circuit *circuit, Word a, Word b, Word remainder) {
  Wire is_short = word_less(circuit, a, b);
  Word less_one_divisor = word_subtract(circuit, a, b);
  circuit_require(circuit, gate_or(circuit, is_short, equals(circuit, b, 0)),
                  word_equal(circuit, remainder, a));
  circuit_require(circuit, -equals(circuit, b, 0), word_less(circuit, remainder, b));
  circuit_require(circuit, -is_short, -word_less(circuit, less_one_divisor, remainder));
  circuit_require(circuit, WIRE_TRUE, -word_less(circuit, a, remainder));
  // A multiple of 2^i leaves the low i bits as they are.
  Wire is_multiple = WIRE_TRUE;
  for (uint32_t i = 0; i < a.width; i++) {
    is_multiple = gate_and(circuit, is_multiple, -b.wires[i]);
    circuit_require(circuit, is_multiple, -gate_xor(circuit, remainder.wires[i], a.wires[i]));
  }
}

static void add_bounds(Circuit *circuit, const Opaque *opaque) {
  const Word *args = opaque->args;
  if (opaque->shape.op == TERM_UDIV)
    bound_quotient(circuit, args[0], args[1], opaque->result);
  if (opaque->shape.op == TERM_UREM)
    bound_remainder(circuit, args[0], args[1], opaque->result);
  for (int i = 0; opaque->shape.op == TERM_MUL && i < 2; i++)
    bound_product(circuit, args[i], args[1 - i], opaque->result);
}

static void require_point(Circuit *circuit, const Opaque *opaque, Bits value) {
  Wire here = WIRE_TRUE;
  for (uint32_t i = 0; i < opaque->shape.arity; i++)
    here =
        gate_and(circuit, here,
                 word_equal(circuit, opaque->args[i], word_constant(circuit, opaque->values[i])));
  circuit_require(circuit, here,
                  word_equal(circuit, opaque->result, word_constant(circuit, value)));
}

static void expand(Circuit *circuit, const Opaque *opaque) {
  Word exact = word_operator(circuit, &opaque->shape, opaque->args);
  for (uint32_t i = 0; i < exact.width; i++) {
    circuit_require(circuit, exact.wires[i], opaque->result.wires[i]);
    circuit_require(circuit, -exact.wires[i], -opaque->result.wires[i]);
  }
}

ModelCheck opaques_check_model(Opaques *opaques, bool may_expand) {
  if (restore_congruence(opaques))
    return MODEL_RULED_OUT;
  Circuit *circuit = opaques->circuit;
  ModelCheck check = MODEL_IS_REAL;
  const Opaque *to_expand = NULL;
  LIST_EACH (each, opaques->all) {
    Opaque *opaque = *each;
    if (opaque->shape.op == TERM_APPLY)
      continue;
    Bits value = reference_operator(circuit->arena, &opaque->shape, opaque->values);
    if (bits_equal(value, word_value(circuit, opaque->result)))
      continue;
    bool is_float = term_operator_is_float(opaque->shape.op);
    if (opaque->lemmas < (is_float ? MOST_FLOAT_POINTS : 1)) {
      opaque->lemmas++;
      add_bounds(circuit, opaque);
      require_point(circuit, opaque, value);
      check = MODEL_RULED_OUT;
    } else if (check == MODEL_IS_REAL) {
      check = MODEL_IS_FALSE;
    }
    to_expand = to_expand || is_float ? to_expand : opaque;
  }
  if (check != MODEL_IS_FALSE || !may_expand || !to_expand)
    return check;
  expand(circuit, to_expand);
  return MODEL_RULED_OUT;
}

void opaques_read_model(const Opaques *opaques, Assignment *model) {
  LIST_EACH (each, opaques->all) {
    const Opaque *opaque = *each;
    if (opaque->shape.op != TERM_APPLY)
      continue;
    Point point = {.function = opaque->shape.variable,
                   .value = word_value(opaques->circuit, opaque->result)};
    for (uint32_t i = 0; i < opaque->shape.arity; i++)
      point.args[i] = word_value(opaques->circuit, opaque->args[i]);
    assignment_add_point(model, point);
  }
}
