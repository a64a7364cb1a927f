// What the dialects that build on arith share with it.
#ifndef FOLDCHECK_DIALECTS_ARITH_TYPES_H
#define FOLDCHECK_DIALECTS_ARITH_TYPES_H

#include "oracle/ir/function.h"

// Signless numbers, and vectors of them.
bool arith_accepts_type(const Type *type);
// For a row's `verify`: one side, and only one, is `index`.
const char *verify_index_cast(const Function *function, const Instr *instr);

#endif
