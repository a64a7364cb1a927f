// Records and vectors as values.
#include "oracle/dialects/common/composite.h"
#include "oracle/dialects/cir/tables.h"

// The member that the immediate names, sharing the record's lanes.
static Lanes member_of(Step *step, Lanes record) {
  uint64_t index = (uint64_t)step->instr->immediates.items[0];
  const Type *type = type_member(record.type, index);
  return (Lanes){type, (uint32_t)type_lane_count(type, 1),
                 record.lanes + step_member_lane(step, record.type, index)};
}

static void extract_member(Step *step) {
  cir_copy_lanes(step->results[0], cir_from_memory(step, member_of(step, step->operands[0])));
}

static void insert_member(Step *step) {
  cir_copy_lanes(step->results[0], step->operands[0]);
  cir_copy_lanes(member_of(step, step->results[0]), cir_to_memory(step, step->operands[1]));
}

static void splat(Step *step) {
  for (uint32_t i = 0; i < step->results[0].count; i++)
    step->results[0].lanes[i] = scalar_operand(step, 0);
}

static void poison_unless_in_vector(Step *step, Lane position) {
  Term misses = term_not(term_below(position.bits, step->operands[0].count));
  for (uint32_t i = 0; i < step->results[0].count; i++) {
    Lane *lane = &step->results[0].lanes[i];
    lane->poison = term_or(lane->poison, position.poison);
    step_poison_lane_if(step, lane, misses, "a lane past the end of the vector");
  }
}

static void extract_lane(Step *step) {
  step->results[0].lanes[0] = lane_at(step->operands[0], scalar_operand(step, 1).bits);
  poison_unless_in_vector(step, scalar_operand(step, 1));
}

static void insert_lane(Step *step) {
  replace_lane_at(step->operands[0], scalar_operand(step, 2).bits, scalar_operand(step, 1),
                  step->results);
  poison_unless_in_vector(step, scalar_operand(step, 2));
}

static const char *verify_member(const Function *function, const Instr *instr) {
  bool inserts = instr->op->meaning == insert_member;
  const char *fault = cir_check_immediate(function, instr, inserts ? "r.>0" : "r>.");
  if (fault)
    return fault;
  const Type *record = operand_type(function, instr, 0);
  const Type *member = type_at_path(record, instr->immediates.items, 1);
  if (!member || cir_is_union(record))
    return "it names no member of a struct";
  const Type *value = inserts ? operand_type(function, instr, 1) : result_type(function, instr, 0);
  return cir_types_agree(member, value) ? NULL : "the member has another type";
}

static const char *verify_create(const Function *function, const Instr *instr) {
  const Type *type = result_type(function, instr, 0);
  return cir_type_is(type, 'v') && type->count == instr->operands.count
             ? NULL
             : "it needs an operand for each lane of a vector";
}

static const char *verify_splat(const Function *function, const Instr *instr) {
  const char *fault = cir_check_types(function, instr, ".>v");
  return fault || result_type(function, instr, 0)->element == operand_type(function, instr, 0)
             ? fault
             : "its lanes have another type";
}

static const char *verify_lane(const Function *function, const Instr *instr) {
  return cir_check_types(function, instr, instr->op->meaning == insert_lane ? "vei>0" : "vi>e");
}

#define MEMBER CIR_IMMEDIATE("index_attr", "index")

static const OpInfo rows[] = {
    CIR_ROW("cir.extract_member", verify_member, .meaning = extract_member, MEMBER),
    CIR_ROW("cir.insert_member", verify_member, .meaning = insert_member, MEMBER),
    {"cir.vec.create", .meaning = composite_construct, .form = FORM_CONSTRUCT,
     .verify = verify_create},
    CIR_ROW("cir.vec.splat", verify_splat, .meaning = splat),
    CIR_ROW("cir.vec.extract", verify_lane, .meaning = extract_lane),
    CIR_ROW("cir.vec.insert", verify_lane, .meaning = insert_lane),
};
const OpTable cir_composite_table = OP_TABLE(rows);
