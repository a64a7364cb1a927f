#ifndef FOLDCHECK_DIALECTS_FUNC_CALL_H
#define FOLDCHECK_DIALECTS_FUNC_CALL_H

#include "oracle/memory/memory.h"

// The callee must be in the module, with the types of the operands and results.
const char *verify_direct_call(const Function *function, const Instr *instr);

// step_call, for a callee whose results are values of their types.
void direct_call(Step *step);

#define DIRECT_CALL(name)                                                                          \
  {name, .meaning = direct_call, .traits = TRAIT_EFFECTS | TRAIT_READS_MEMORY, .form = FORM_CALL,  \
   .verify = verify_direct_call}

#endif
