// LangRef, call.
#include "oracle/dialects/llvm/memory.h"

#include "oracle/memory/memory.h"

// LLVM lets a call disagree with its callee, which is then `unsupported`.
static const char *verify_call(const Function *function, const Instr *instr) {
  if (instr->results.count > 1)
    return "it has more than one result";
  if (instr->symbol)
    return module_function(function->module, instr->symbol) ? NULL : "its callee is not declared";
  bool has_callee = instr->operands.count &&
                    operand_type(function, instr, instr->operands.count - 1)->kind == TYPE_POINTER;
  return has_callee ? NULL : "its callee is no pointer";
}

static const OpInfo rows[] = {
    {"llvm.call", .meaning = memory_call, .form = FORM_CALL, .flags = FLAGS_FAST_MATH,
     .traits = TRAIT_EFFECTS | TRAIT_READS_MEMORY, .verify = verify_call},
};
const OpTable llvm_call_table = OP_TABLE(rows);
