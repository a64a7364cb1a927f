// LangRef, Vector Operations, and the intrinsics that move or number lanes.
#include "oracle/dialects/common/composite.h"
#include "oracle/dialects/llvm/tables.h"

static const char out_of_range[] = "a lane past the end of the vector";

// A position below the least number of lanes is the same lane at every vscale.
static Term misses_vector(Step *step, Lanes vector, Term position) {
  step->any_vscale = term_is_true(term_below(position, vector.type->count));
  return term_not(term_below(position, vector.count));
}

static void extract_element(Step *step) {
  Lanes vector = step->operands[0];
  Lane position = step->operands[1].lanes[0];
  Lane *result = step->results[0].lanes;
  *result = lane_at(vector, position.bits);
  result->poison = term_or(result->poison, position.poison);
  step_poison_lane_if(step, result, misses_vector(step, vector, position.bits), out_of_range);
}

static void insert_element(Step *step) {
  Lanes vector = step->operands[0];
  Lane position = step->operands[2].lanes[0];
  replace_lane_at(vector, position.bits, step->operands[1].lanes[0], step->results);
  Term misses = misses_vector(step, vector, position.bits);
  for (uint32_t i = 0; i < vector.count; i++) {
    Lane *lane = &step->results[0].lanes[i];
    lane->poison = term_or(lane->poison, position.poison);
    step_poison_lane_if(step, lane, misses, out_of_range);
  }
}

static const char *verify_shuffle(const Function *function, const Instr *instr) {
  return operand_type(function, instr, 0) == operand_type(function, instr, 1)
             ? NULL
             : "its operands have different types";
}

static void reverse(Step *step) {
  Lanes vector = step->operands[0];
  for (uint32_t i = 0; i < vector.count; i++)
    step->results[0].lanes[i] = vector.lanes[vector.count - 1 - i];
}

// The first lane of `part` in the whole vector: the index counts in vscales if `part` does.
static uint64_t part_start(Step *step, Lanes part, Lanes index) {
  uint64_t start = bits_low_word(index.lanes[0].bits->value);
  return MIN(start, UINT32_MAX) * (part.type->scalable ? step_vscale(step) : 1);
}

static void poison_result(Step *step) {
  Lanes result = step->results[0];
  for (uint32_t i = 0; i < result.count; i++) {
    result.lanes[i] = step_poison_lane(step, result.type->element);
    step_poison_lane_if(step, &result.lanes[i], term_bool(step->terms, true), out_of_range);
  }
}

static void extract_part(Step *step) {
  Lanes whole = step->operands[0], part = step->results[0];
  uint64_t start = part_start(step, part, step->operands[1]);
  if (start + part.count > whole.count)
    poison_result(step);
  else
    memcpy(part.lanes, whole.lanes + start, part.count * sizeof(Lane));
}

static void insert_part(Step *step) {
  Lanes whole = step->operands[0], part = step->operands[1];
  uint64_t start = part_start(step, part, step->operands[2]);
  if (start + part.count > whole.count) {
    poison_result(step);
    return;
  }
  memcpy(step->results[0].lanes, whole.lanes, whole.count * sizeof(Lane));
  memcpy(step->results[0].lanes + start, part.lanes, part.count * sizeof(Lane));
}

static const char *verify_part(const Function *function, const Instr *instr) {
  const Type *whole = operand_type(function, instr, 0);
  bool inserts = instr->op->meaning == insert_part;
  const Type *part = inserts ? operand_type(function, instr, 1) : result_type(function, instr, 0);
  const Constant *index = operand_constant(function, instr, instr->operands.count - 1);
  if (part->element != whole->element || (part->scalable && !whole->scalable))
    return "the two vectors do not agree";
  if (!index || index->kind != CONSTANT_BITS || index->type->width != 64 ||
      index->bits.word % part->count)
    return "its index must be a constant i64 and a multiple of the part's length";
  bool fits = index->bits.word < whole->count && index->bits.word + part->count <= whole->count;
  return fits || part->scalable != whole->scalable ? NULL : "its index is out of range";
}

// LangRef has said both that a number too large for its lane is poison and that it wraps.
static void number_lanes(Step *step) {
  Lanes result = step->results[0];
  uint32_t width = result.type->element->width;
  for (uint32_t i = 0; i < result.count; i++) {
    result.lanes[i] = lane_of(term_word(step->terms, width, i));
    if (i > width_mask(width))
      result.lanes[i].poison = step_strict_reading(step, "whether llvm.stepvector wraps");
  }
}

static const char *verify_step_vector(const Function *function, const Instr *instr) {
  return result_type(function, instr, 0)->element->width < 8 ? "its lanes need at least 8 bits"
                                                             : NULL;
}

static Term read_vscale(Step *step, const Term *x) {
  (void)x;
  uint32_t vscale = step_vscale(step);
  step_poison_if(step, term_bool(step->terms, vscale > width_mask(step->width)),
                 "a vscale that does not fit");
  return term_word(step->terms, step->width, vscale);
}

static const OpInfo rows[] = {
    {"llvm.extractelement", "TN>E", VECTORS, .meaning = extract_element},
    {"llvm.insertelement", "TEN>T", VECTORS, .meaning = insert_element},
    {"llvm.shufflevector", .types = VECTORS, .meaning = composite_shuffle, .form = FORM_SHUFFLE,
     .verify = verify_shuffle},
    {"llvm.intr.vector.reverse", "T>T", VECTORS, .meaning = reverse},
    {"llvm.intr.vector.extract", "TN>U", VECTORS, .meaning = extract_part, .other = VECTORS,
     .relation = RELATION_NONE, .verify = verify_part, INTRINSIC("r0", "pos")},
    {"llvm.intr.vector.insert", "TUN>T", VECTORS, .meaning = insert_part, .other = VECTORS,
     .relation = RELATION_NONE, .verify = verify_part, INTRINSIC("01", "pos")},
    {"llvm.intr.stepvector", ">T", TYPES_STANDARD | TYPES_ODD | VECTOR_SHAPES,
     .meaning = number_lanes, .verify = verify_step_vector, INTRINSIC("r")},
    {"llvm.intr.vscale", ">T", SCALAR_INTEGERS, read_vscale, INTRINSIC("r")},
};
const OpTable llvm_vector_table = OP_TABLE(rows);
