// LangRef, Vector Operations.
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

static const OpInfo rows[] = {
    {"llvm.extractelement", "TN>E", VECTORS, .meaning = extract_element},
    {"llvm.insertelement", "TEN>T", VECTORS, .meaning = insert_element},
    {"llvm.shufflevector", .types = VECTORS, .meaning = composite_shuffle, .form = FORM_SHUFFLE,
     .verify = verify_shuffle},
};
const OpTable llvm_vector_table = OP_TABLE(rows);
