// Calls, and the terminators, which the executor gives their meaning by form. The reader turns
// scopes, conditionals and loops into these.
#include "oracle/dialects/cir/tables.h"

static const char *check_arguments(const Function *function, const Instr *instr, uint32_t count,
                                   const Type *callee) {
  if (callee->variadic ? count < callee->count : count != callee->count)
    return "it passes the wrong number of arguments";
  for (uint32_t i = 0; i < callee->count; i++)
    if (!cir_types_agree(operand_type(function, instr, i), callee->members[i]))
      return "it passes an argument of another type";
  const Type *result = instr->results.count ? result_type(function, instr, 0) : cir_void();
  return instr->results.count <= 1 && cir_types_agree(result, callee->element)
             ? NULL
             : "its callee returns another type";
}

static const char *verify_call(const Function *function, const Instr *instr) {
  uint32_t count = instr->operands.count;
  if (!instr->symbol) {
    const Type *pointer = count ? operand_type(function, instr, count - 1) : cir_void();
    return cir_type_is(pointer, 'p') && pointer->element->kind == TYPE_FUNCTION
               ? check_arguments(function, instr, count - 1, pointer->element)
               : "it has no callee";
  }
  const Function *callee = module_function(function->module, instr->symbol);
  if (!callee)
    return "its callee is no function of the module";
  return callee->unsupported
             ? NULL
             : check_arguments(function, instr, count, cir_type_of_function(callee));
}

static const char *verify_condition(const Function *function, const Instr *instr) {
  return cir_check_types(function, instr, "b>");
}

static const char *verify_switch(const Function *function, const Instr *instr) {
  return instr->operands.count && cir_type_is(operand_type(function, instr, 0), 'i')
             ? NULL
             : "it needs an integer";
}

static const OpInfo rows[] = {
    {"cir.call", .meaning = step_call, .form = FORM_CALL, .verify = verify_call,
     .traits = TRAIT_EFFECTS | TRAIT_READS_MEMORY},
    {"cir.return", .form = FORM_RETURN},
    {"cir.br", .form = FORM_BRANCH},
    {"cir.brcond", .form = FORM_CONDITIONAL, .verify = verify_condition},
    {"cir.switch.flat", .form = FORM_SWITCH, .verify = verify_switch},
    {"cir.unreachable", .form = FORM_UNREACHABLE},
};
const OpTable cir_control_table = OP_TABLE(rows);
