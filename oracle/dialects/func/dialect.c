#include "oracle/dialects/dialects.h"
#include "oracle/dialects/func/call.h"
#include "oracle/step/run.h"
#include "oracle/tensor/boundary.h"
#include "oracle/tensor/descriptor.h"
#include "oracle/tensor/outside.h"
#include "oracle/tensor/plan.h"

const char *verify_direct_call(const Function *function, const Instr *instr) {
  const Function *callee = instr->symbol ? module_function(function->module, instr->symbol) : NULL;
  if (!callee)
    return "its callee is not in the module";
  if (callee->unsupported)
    return NULL;
  const ValueIds *parameters = function_parameters(callee);
  bool agree =
      parameters->count == instr->operands.count && callee->results.count == instr->results.count;
  for (uint32_t i = 0; agree && i < parameters->count; i++)
    agree = operand_type(function, instr, i) == value_type(callee, parameters->items[i]);
  for (uint32_t i = 0; agree && i < instr->results.count; i++)
    agree = result_type(function, instr, i) == callee->results.items[i];
  return agree ? NULL : "its types are not its callee's";
}

// The memory model knows nothing of tensors and buffers.
static bool is_beyond_memory(const Step *step) {
  bool is_beyond = has_shared_buffers(step);
  for (uint32_t i = 0; i < step->instr->operands.count; i++)
    is_beyond |= is_tensor_like(step, step->operands[i].type);
  for (uint32_t i = 0; i < step->instr->results.count; i++)
    is_beyond |= is_tensor_like(step, step->results[i].type);
  return is_beyond;
}

// A memref agrees with its type, and SPIR-V has no poison to hand back. This rules callees out, so
// it is said of the source alone: the target makes the same calls.
void direct_call(Step *step) {
  const Function *callee = module_function(step->function->module, step->instr->symbol);
  bool has_handovers = tensor_plan(step)->has_handovers;
  if (has_handovers && !callee->unsupported && function_is_declaration(callee)) {
    outside_call(step, arena_format(step->arena, "@%s", callee->name), false);
    return;
  }
  if (has_handovers || is_beyond_memory(step)) {
    step_run_function(step, callee, step->operands);
    return;
  }
  step_call(step);
  if (step->run->side != VARIABLE_SOURCE_CHOICE || !function_is_declaration(callee))
    return;
  Term is_invalid = term_bool(step->terms, false);
  for (const Lanes *result = step->results; result < step->results + step->instr->results.count;
       result++) {
    if (result->type->kind == TYPE_MEMREF)
      is_invalid = term_or(is_invalid, memref_belies_type(step, *result));
    for (uint32_t i = 0; callee->dialect == &spirv_dialect && i < result->count; i++)
      is_invalid = term_or(is_invalid, result->lanes[i].poison);
  }
  step_ub_if(step, is_invalid, "the callee returns no value of its type");
}

// The executor gives terminators their meaning, by form.
static const OpInfo rows[] = {
    DIRECT_CALL("func.call"),
    {.name = "func.return", .form = FORM_RETURN},
};
static const OpTable table = OP_TABLE(rows);
static const OpTable *const tables[] = {&table, NULL};

const Dialect func_dialect = {.name = "func", .tables = tables};
