// Operations that pass on values of any type: select, freeze, bitcast, and those on aggregates.
#include "oracle/dialects/common/composite.h"
#include "oracle/dialects/common/float_result.h"
#include "oracle/dialects/llvm/tables.h"
#include "oracle/step/run.h"

// Fast-math flags speak of the arm that is chosen, not of the other.
static void choose(Step *step) {
  composite_select(step);
  Lanes result = step->results[0];
  step->lane_type = type_of_lane(result.type, 0, 1);
  for (uint32_t i = 0; step->instr->flags && i < result.count; i++) {
    step->poison = result.lanes[i].poison;
    step_choose_for(step, &result.lanes[i], 1);
    result.lanes[i].bits = floating_apply_flags(step, result.lanes[i].bits);
    result.lanes[i].poison = step->poison;
  }
}

static bool holds_floats_alike(const Type *type) {
  if (!type_is_composite(type) || !type->count)
    return type->kind == TYPE_FLOAT;
  for (uint64_t i = 1; type->kind == TYPE_STRUCT && i < type->count; i++)
    if (type->members[i] != type->members[0])
      return false;
  return holds_floats_alike(type_member(type, 0));
}

static const char *verify_select(const Function *function, const Instr *instr) {
  const Type *type = result_type(function, instr, 0);
  return instr->flags && !holds_floats_alike(type) ? "its flags need a float type" : NULL;
}

static void freeze(Step *step) {
  for (uint32_t i = 0; i < step->results[0].count; i++)
    step->results[0].lanes[i] = step_freeze(step, step->operands[0].lanes[i]);
}

static void pass_on(Step *step) {
  for (uint32_t i = 0; i < step->results[0].count; i++)
    step->results[0].lanes[i] = step->operands[0].lanes[i];
}

// It may turn out either way, unless the operand is a number already.
static void is_constant(Step *step) {
  const Constant *operand = operand_constant(step->function, step->instr, 0);
  step->any_vscale = true;
  step->run->draws_undef = NULL; // the answer is about the operand's form, not its value
  step->results[0].lanes[0] =
      lane_of(operand && operand->kind == CONSTANT_BITS
                  ? term_bool(step->terms, true)
                  : step_choice(step, 1, "is.constant", step->operands[0].lanes[0].bits,
                                term_bool(step->terms, false)));
}

static void bitcast(Step *step) {
  if (step_operand_scalar(step, 0)->kind != TYPE_POINTER) {
    composite_bitcast(step);
    return;
  }
  step->any_vscale = true;
  pass_on(step);
}

static const char *verify_bitcast(const Function *function, const Instr *instr) {
  const Type *from = operand_type(function, instr, 0);
  const Type *to = result_type(function, instr, 0);
  if (type_scalar(from)->kind != TYPE_POINTER && type_scalar(to)->kind != TYPE_POINTER)
    return NULL;
  return type_scalar(from) == type_scalar(to) && type_lane_count(from, 1) == type_lane_count(to, 1)
             ? NULL
             : "it cannot change the type of a pointer";
}

static const char *verify_aggregate(const Function *function, const Instr *instr) {
  const Type *type = operand_type(function, instr, 0);
  LIST_EACH (index, instr->immediates) {
    if (type->kind == TYPE_VECTOR)
      return "it cannot index a vector";
    type = type_member(type, (uint64_t)*index);
  }
  return instr->immediates.count ? NULL : "it needs an index";
}

static const OpInfo rows[] = {
    {"llvm.select", "CTT>T", FIRST_CLASS, .meaning = choose, .flags = FLAGS_FAST_MATH,
     .traits = TRAIT_LANEWISE, .verify = verify_select},
    {"llvm.freeze", "T>T", FIRST_CLASS, .meaning = freeze,
     .traits = TRAIT_FREEZES | TRAIT_LANEWISE},
    {"llvm.bitcast", "T>U", INTEGERS | FLOATS | POINTERS, .meaning = bitcast,
     .other = INTEGERS | FLOATS | POINTERS, .relation = RELATION_SAME_SIZE,
     .verify = verify_bitcast},
    {"llvm.extractvalue", .types = TYPES_AGGREGATE, .meaning = composite_extract,
     .form = FORM_EXTRACT_MEMBER, .verify = verify_aggregate},
    {"llvm.insertvalue", .types = TYPES_AGGREGATE, .meaning = composite_insert,
     .form = FORM_INSERT_MEMBER, .verify = verify_aggregate},
    {"llvm.intr.expect", "TT>T", SCALAR_INTEGERS, .meaning = pass_on, .traits = TRAIT_LANEWISE},
    {"llvm.intr.is.constant", "T>b", INTEGERS | FLOATS | POINTERS, .meaning = is_constant},
};
const OpTable llvm_value_table = OP_TABLE(rows);
