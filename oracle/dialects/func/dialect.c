#include "oracle/dialects/dialects.h"
#include "oracle/dialects/func/call.h"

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

// The executor gives terminators their meaning, by form.
static const OpInfo rows[] = {
    DIRECT_CALL("func.call"),
    {.name = "func.return", .form = FORM_RETURN},
};
static const OpTable table = OP_TABLE(rows);
static const OpTable *const tables[] = {&table, NULL};

const Dialect func_dialect = {.name = "func", .tables = tables};
