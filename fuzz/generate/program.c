#include "fuzz/generate/program.h"

#include "oracle/dialects/dialects.h"

Function *add_subject(Module *module) {
  return module_add_function(module, "f",
                             module->language == LANGUAGE_LLVM ? &llvm_dialect : &func_dialect);
}

void add_return(Cursor *at, const ValueId *values, uint32_t count) {
  Function *function = at->function;
  for (uint32_t i = 0; i < count; i++)
    LIST_PUSH(function_arena(function), function->results, value_type(function, values[i]));
  cursor_emit(at, function->dialect == &llvm_dialect ? "llvm.return" : "func.return", NULL, values,
              count);
}
