// The operations on single positions and whole shapes, and the list of tables.
#include "oracle/dialects/common/composite.h"
#include "oracle/dialects/dialects.h"
#include "oracle/dialects/vector/tables.h"

// A position has an immediate for each leading dimension, where DYNAMIC stands for the next
// operand from `first` on. Returns the first lane that it picks, and sets `step->poison`.
static Term lane_of_position(Step *step, uint32_t first, Term *outside) {
  const Type *type = step->operands[0].type;
  Term lane = term_word(step->terms, 32, 0);
  *outside = step->poison = term_bool(step->terms, false);
  LIST_EACH (immediate, step->instr->immediates) {
    Lane index = *immediate == DYNAMIC ? step->operands[first++].lanes[0]
                                       : lane_of(term_int(step->terms, 64, *immediate));
    step->poison = term_or(step->poison, index.poison);
    step_poison_if(step, term_equals(index.bits, -1), "the poison index -1");
    *outside = term_or(*outside, term_not(term_below(index.bits, type->count)));
    type = type->element;
    Term stride = term_word(step->terms, 32, type_lane_count(type, 1));
    lane = term_add(lane, term_mul(term_resize(index.bits, 32, false), stride));
  }
  return lane;
}

// VectorOps.td calls the result of a position out of range "undefined".
static void spoil_where(Step *step, Term outside) {
  Term bad_position = step->poison;
  for (uint32_t i = 0; i < step->results[0].count; i++) {
    Lane *lane = &step->results[0].lanes[i];
    step->poison = term_or(bad_position, term_and_not(lane->poison, outside));
    lane->bits = step_unclear_poison(step, outside, lane->bits, "a vector position out of range");
    lane->poison = step->poison;
  }
}

static void extract(Step *step) {
  Term outside;
  Term first = lane_of_position(step, 1, &outside);
  for (uint32_t i = 0; i < step->results[0].count; i++)
    step->results[0].lanes[i] = lane_at(step->operands[0], term_add(first, term_like(first, i)));
  spoil_where(step, outside);
}

static void insert(Step *step) {
  Term outside;
  Term first = lane_of_position(step, 2, &outside);
  Lanes part = step->operands[1];
  for (uint32_t i = 0; i < step->results[0].count; i++)
    step->results[0].lanes[i] = lane_select(term_equals(first, i - i % part.count),
                                            part.lanes[i % part.count], step->operands[0].lanes[i]);
  spoil_where(step, outside);
}

static const char *verify_position(const Function *function, const Instr *instr) {
  bool inserts = instr->op->meaning == insert;
  uint32_t operand = 1 + inserts;
  if (instr->operands.count < operand || instr->results.count != 1)
    return "it has the wrong number of operands or results";
  const Type *vector = operand_type(function, instr, 0);
  const Type *part = vector;
  LIST_EACH (immediate, instr->immediates) {
    if (part->kind != TYPE_VECTOR ||
        (*immediate == DYNAMIC ? operand == instr->operands.count ||
                                     operand_type(function, instr, operand) != type_index()
                               : *immediate < -1 || *immediate >= (int64_t)part->count))
      return "its position does not fit the vector";
    operand += *immediate == DYNAMIC;
    part = part->element;
  }
  const Type *result = result_type(function, instr, 0);
  bool agree =
      inserts ? result == vector && operand_type(function, instr, 1) == part : result == part;
  if (!agree || operand != instr->operands.count || !type_in_class(vector, VECTORS))
    return "it does not take these types";
  return NULL;
}

// Trailing dimensions match, or are stretched from 1.
static uint64_t broadcast_lane(const Type *from, const Type *to, uint64_t lane) {
  if (from->kind != TYPE_VECTOR)
    return 0;
  uint64_t inner = type_lane_count(to->element, 1);
  if (vector_rank(to) > vector_rank(from))
    return broadcast_lane(from, to->element, lane % inner);
  return type_member_lane(from, lane / inner % from->count, 1) +
         broadcast_lane(from->element, to->element, lane % inner);
}

static void broadcast(Step *step) {
  Lanes from = step->operands[0];
  Lanes to = step->results[0];
  for (uint32_t i = 0; i < to.count; i++)
    to.lanes[i] = from.lanes[broadcast_lane(from.type, to.type, i)];
}

static const char *verify_broadcast(const Function *function, const Instr *instr) {
  const Type *from = operand_type(function, instr, 0);
  const Type *to = result_type(function, instr, 0);
  while (vector_rank(to) > vector_rank(from))
    to = to->element;
  for (; from->kind == TYPE_VECTOR && to->kind == TYPE_VECTOR; to = to->element) {
    if (from->count != 1 && from->count != to->count)
      break;
    from = from->element;
  }
  return from == to ? NULL : "the operand does not stretch to the result";
}

static void keep_lanes(Step *step) {
  for (uint32_t i = 0; i < step->results[0].count; i++)
    step->results[0].lanes[i] = step->operands[0].lanes[i];
}

static const char *verify_reshape(const Function *function, const Instr *instr) {
  const Type *from = operand_type(function, instr, 0);
  const Type *to = result_type(function, instr, 0);
  return type_scalar(from) == type_scalar(to) && type_lane_count(from, 1) == type_lane_count(to, 1)
             ? NULL
             : "it cannot change the lanes";
}

static const char *verify_bitcast(const Function *function, const Instr *instr) {
  const Type *from = operand_type(function, instr, 0);
  const Type *to = result_type(function, instr, 0);
  for (; vector_rank(from) > 1 && vector_rank(to) > 1 && from->count == to->count; to = to->element)
    from = from->element;
  return vector_rank(from) == 1 && vector_rank(to) == 1 ? NULL
                                                        : "only the last dimension may change";
}

static const char *verify_elements(const Function *function, const Instr *instr) {
  const Type *vector = result_type(function, instr, 0);
  for (uint32_t i = 0; i < instr->operands.count; i++)
    if (operand_type(function, instr, i) != type_scalar(vector))
      return "it takes scalars";
  return type_in_class(vector, VECTORS) ? NULL : "it makes a fixed vector";
}

static const char *verify_shuffle(const Function *function, const Instr *instr) {
  const Type *vector = operand_type(function, instr, 0);
  return type_in_class(vector, VECTORS) && instr->immediates.count
             ? NULL
             : "it has semantics only for fixed vectors";
}

static void number_lanes(Step *step) {
  uint32_t width = step_width(step, type_index());
  for (uint32_t i = 0; i < step->results[0].count; i++)
    step->results[0].lanes[i] = lane_of(term_word(step->terms, width, i));
}

static const char *verify_step(const Function *function, const Instr *instr) {
  return vector_rank(result_type(function, instr, 0)) == 1 ? NULL : "its result has one dimension";
}

static const OpInfo rows[] = {
    // As in every dialect the vector comes first, then what is inserted.
    {"vector.extract", .types = VECTORS, .meaning = extract, .form = FORM_CUSTOM,
     .verify = verify_position},
    {"vector.insert", .types = VECTORS, .meaning = insert, .form = FORM_CUSTOM,
     .verify = verify_position},
    {"vector.broadcast", "T>U", VECTORS | TYPES_SCALAR, .meaning = broadcast, .other = VECTORS,
     .relation = RELATION_NONE, .verify = verify_broadcast},
    {"vector.shape_cast", "T>U", VECTORS, .meaning = keep_lanes, .other = VECTORS,
     .relation = RELATION_NONE, .verify = verify_reshape},
    {"vector.bitcast", "T>U", VECTORS & ~TYPES_INDEX, .meaning = composite_bitcast,
     .other = VECTORS & ~TYPES_INDEX, .relation = RELATION_SAME_SIZE, .verify = verify_bitcast},
    {"vector.shuffle", .types = VECTORS, .meaning = composite_shuffle, .form = FORM_SHUFFLE,
     .verify = verify_shuffle, .syntax = "$n $* [$i] : $T"},
    {"vector.from_elements", .types = VECTORS, .meaning = composite_construct,
     .form = FORM_CONSTRUCT, .verify = verify_elements, .syntax = "$n $* : $r"},
    {"vector.step", ">T", TYPES_INDEX | TYPES_VECTOR, .meaning = number_lanes,
     .verify = verify_step, .syntax = "$n : $r"},
};
static const OpTable table = OP_TABLE(rows);
static const OpTable *const tables[] = {&table,
                                        &vector_rearrangement_table,
                                        &vector_reduction_table,
                                        &vector_transfer_table,
                                        &vector_contraction_table,
                                        NULL};

const Dialect vector_dialect = {
    .name = "vector", .tables = tables, .accepts_type = arith_accepts_type};
