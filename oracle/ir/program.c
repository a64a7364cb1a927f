#include "oracle/ir/program.h"

Function *program_subject(const Module *program) {
  LIST_EACH (function, program->functions)
    if (!(*function)->unsupported && !function_is_declaration(*function))
      return *function;
  return NULL;
}
