// LangRef's intrinsics that move, number or count lanes.
#include "oracle/dialects/llvm/tables.h"
#include "oracle/step/step.h"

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
    step_poison_lane_if(step, &result.lanes[i], term_bool(step->terms, true),
                        "a part past the end of the vector");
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

// The row's variant says whether the second vector's lanes move right into view.
static void splice(Step *step) {
  const Lanes *x = step->operands;
  uint32_t count = x[0].count;
  uint64_t amount = x[2].lanes[0].bits->value.word;
  if (amount > count) {
    poison_result(step);
    return;
  }
  uint32_t start = step_variant(step) ? count - (uint32_t)amount : (uint32_t)amount;
  for (uint32_t i = 0; i < count; i++)
    step->results[0].lanes[i] = x[(start + i) / count].lanes[(start + i) % count];
}

static const char *verify_splice(const Function *function, const Instr *instr) {
  uint64_t most = operand_type(function, instr, 0)->count - !instr->op->variant;
  uint32_t vscale =
      operand_type(function, instr, 0)->scalable ? MAX(1, function->attributes.vscale_min) : 1;
  return operand_constant(function, instr, 2)->bits.word < (most + 1) * vscale
             ? NULL
             : "its amount is out of range";
}

static void interleave(Step *step) {
  for (uint32_t i = 0; i < step->results[0].count; i++)
    step->results[0].lanes[i] = step->operands[i % 2].lanes[i / 2];
}

static void deinterleave(Step *step) {
  Lanes whole = step->operands[0];
  for (uint32_t i = 0; i < whole.count; i++)
    step->results[0].lanes[i % 2 * (whole.count / 2) + i / 2] = whole.lanes[i];
}

static const char *check_halves(const Type *whole, const Type *half) {
  return whole == type_vector(half->element, 2 * half->count, half->scalable)
             ? NULL
             : "one vector must be twice as long as the other";
}

static const char *verify_interleave(const Function *function, const Instr *instr) {
  return check_halves(result_type(function, instr, 0), operand_type(function, instr, 0));
}

static const char *verify_deinterleave(const Function *function, const Instr *instr) {
  const Type *pair = instr->results.count == 1 ? result_type(function, instr, 0) : NULL;
  if (instr->operands.count != 1 || !pair || pair->kind != TYPE_STRUCT || pair->count != 2 ||
      pair->members[0] != pair->members[1] || pair->members[0]->kind != TYPE_VECTOR)
    return "it takes a vector and gives two";
  return check_halves(operand_type(function, instr, 0), pair->members[0]);
}

// The sum of the base and the lane's number does not wrap.
static void mask_active_lanes(Step *step) {
  Lane base = step->operands[0].lanes[0], end = step->operands[1].lanes[0];
  for (uint32_t i = 0; i < step->results[0].count; i++)
    step->results[0].lanes[i] =
        (Lane){.bits = term_and_not(term_ult(base.bits, end.bits),
                                    term_below(term_sub(end.bits, base.bits), i + 1)),
               .poison = term_or(base.poison, end.poison)};
}

static const OpInfo rows[] = {
    {"llvm.intr.vector.reverse", "T>T", VECTORS, .meaning = reverse},
    {"llvm.intr.vector.extract", "TN>U", VECTORS, .meaning = extract_part, .other = VECTORS,
     .relation = RELATION_NONE, .verify = verify_part, INTRINSIC("r0", "pos")},
    {"llvm.intr.vector.insert", "TUN>T", VECTORS, .meaning = insert_part, .other = VECTORS,
     .relation = RELATION_NONE, .verify = verify_part, INTRINSIC("01", "pos")},
    {"llvm.intr.stepvector", ">T", TYPES_STANDARD | TYPES_ODD | VECTOR_SHAPES,
     .meaning = number_lanes, .verify = verify_step_vector, INTRINSIC("r")},
    {"llvm.intr.vscale", ">T", SCALAR_INTEGERS, read_vscale, INTRINSIC("r")},
    {"llvm.intr.vector.splice.left", "TTK>T", VECTORS, .meaning = splice, .verify = verify_splice},
    {"llvm.intr.vector.splice.right", "TTK>T", VECTORS, .meaning = splice, .variant = true,
     .verify = verify_splice},
    {"llvm.intr.vector.interleave2", "TT>U", VECTORS, .meaning = interleave, .other = VECTORS,
     .relation = RELATION_NONE, .verify = verify_interleave, INTRINSIC("r")},
    {"llvm.intr.vector.deinterleave2", .types = VECTORS, .meaning = deinterleave,
     .form = FORM_CUSTOM, .verify = verify_deinterleave},
    {"llvm.intr.get.active.lane.mask", "TT>U", SCALAR_INTEGERS, .meaning = mask_active_lanes,
     .other = TYPES_BOOL | VECTOR_SHAPES, .relation = RELATION_NONE, INTRINSIC("r0")},
};
const OpTable llvm_vector_intrinsic_table = OP_TABLE(rows);
