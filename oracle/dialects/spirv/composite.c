// SPIR-V 3.3.12, Composite Instructions, and OpBitcast.
#include "oracle/dialects/common/composite.h"
#include "oracle/dialects/dialects.h"
#include "oracle/dialects/spirv/tables.h"

static void require_position(Step *step, Lane position) {
  Term outside = term_not(term_below(position.bits, step->operands[0].count));
  step_ub_if(step, term_and_not(outside, position.poison), "a lane index out of range");
  if (!term_is_false(position.poison))
    step_ub_if(step,
               term_and(position.poison,
                        step_strict_reading(step, "what a SPIR-V lane index of poison does")),
               "a lane index that is poison");
}

static void extract_dynamic(Step *step) {
  Lane position = step->operands[1].lanes[0];
  require_position(step, position);
  Lane lane = lane_at(step->operands[0], position.bits);
  lane.poison = term_or(lane.poison, position.poison);
  step->results[0].lanes[0] = lane;
}

static void insert_dynamic(Step *step) {
  Lane position = step->operands[2].lanes[0];
  Lanes *result = &step->results[0];
  require_position(step, position);
  replace_lane_at(step->operands[0], position.bits, step->operands[1].lanes[0], result);
  for (uint32_t i = 0; i < result->count; i++)
    result->lanes[i].poison = term_or(result->lanes[i].poison, position.poison);
}

static void shuffle(Step *step) {
  composite_shuffle(step);
  for (uint32_t i = 0; i < step->results[0].count; i++) {
    if (step->instr->immediates.items[i] >= 0)
      continue;
    Lane *lane = &step->results[0].lanes[i];
    step->poison = term_bool(step->terms, false);
    lane->bits = step_unclear_poison(step, term_bool(step->terms, true), lane->bits,
                                     "a SPIR-V shuffle's component 0xFFFFFFFF");
    lane->poison = step->poison;
  }
}

// Component 0 has the low bits, whatever the order of bytes in memory.
static void bitcast(Step *step) { composite_bitcast_in_order(step, false); }

static const char *verify_types(const Function *function, const Instr *instr) {
  for (uint32_t i = 0; i < instr->operands.count; i++)
    if (!spirv_dialect.accepts_type(operand_type(function, instr, i)))
      return "it does not take these types";
  if (!spirv_dialect.accepts_type(result_type(function, instr, 0)))
    return "it cannot make this type";
  bool is_empty =
      instr->op->form == FORM_CONSTRUCT ? instr->operands.count == 0 : instr->immediates.count == 0;
  return is_empty ? "it needs a member or an index" : NULL;
}

// A vector cannot be built from one other vector.
static const char *verify_construct(const Function *function, const Instr *instr) {
  if (instr->operands.count == 1 && result_type(function, instr, 0)->kind == TYPE_VECTOR)
    return "a vector needs two constituents";
  return verify_types(function, instr);
}

static const char *verify_bitcast(const Function *function, const Instr *instr) {
  return operand_type(function, instr, 0) == result_type(function, instr, 0)
             ? "it must change the type"
             : NULL;
}

static const OpInfo rows[] = {
    {"spirv.CompositeConstruct", .types = VECTORS | TYPES_AGGREGATE, .meaning = composite_construct,
     .form = FORM_CONSTRUCT, .verify = verify_construct, .syntax = "$n $* : ($T) -> $r"},
    {"spirv.CompositeExtract", .types = VECTORS | TYPES_AGGREGATE, .meaning = composite_extract,
     .form = FORM_EXTRACT_MEMBER, .verify = verify_types, .syntax = "$n $0[$j] : $t0"},
    {"spirv.CompositeInsert", .types = VECTORS | TYPES_AGGREGATE, .meaning = composite_insert,
     .form = FORM_INSERT_MEMBER, .verify = verify_types, .syntax = "$n $1, $0[$j] : $t1 into $t0"},
    {"spirv.VectorExtractDynamic", "TN>E", VECTORS, .meaning = extract_dynamic,
     .verify = spirv_verify_counts, .syntax = "$n $0[$1] : $T"},
    {"spirv.VectorInsertDynamic", "TEN>T", VECTORS, .meaning = insert_dynamic,
     .verify = spirv_verify_counts, .syntax = "$n $1, $0[$2] : $t0, $t2"},
    // Its custom form changed after MLIR 16.
    {"spirv.VectorShuffle", .types = VECTORS, .meaning = shuffle, .form = FORM_SHUFFLE,
     .verify = verify_types, .syntax = "\"$n\"($*) {components = [$j]} : ($T) -> $r"},
    {"spirv.Bitcast", "T>U", INTEGERS | FLOATS, .meaning = bitcast, .other = INTEGERS | FLOATS,
     .relation = RELATION_SAME_SIZE, .verify = verify_bitcast},
};
const OpTable spirv_composite_table = OP_TABLE(rows);
