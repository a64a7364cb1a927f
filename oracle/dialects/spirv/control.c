// Calls, and terminators, which the executor gives their meaning by form.
#include "oracle/dialects/func/call.h"
#include "oracle/dialects/spirv/tables.h"

static const char *verify_return(const Function *function, const Instr *instr) {
  (void)function;
  return instr->operands.count == (uint32_t)instr->op->variant ? NULL : "it has the wrong operands";
}

static const OpInfo rows[] = {
    DIRECT_CALL("spirv.FunctionCall"),
    {"spirv.Return", .form = FORM_RETURN, .verify = verify_return},
    {"spirv.ReturnValue", .variant = 1, .form = FORM_RETURN, .verify = verify_return},
    {"spirv.Branch", .form = FORM_BRANCH},
    {"spirv.BranchConditional", .form = FORM_CONDITIONAL},
    {"spirv.Unreachable", .form = FORM_UNREACHABLE},
};
const OpTable spirv_control_table = OP_TABLE(rows);
