// The machines that LLVM programs may be for. Each costs a batch another run of the tool.
#ifndef FOLDCHECK_GENERATE_TARGETS_H
#define FOLDCHECK_GENERATE_TARGETS_H

#include "oracle/ir/module.h"

typedef enum {
  TARGET_NONE,
  TARGET_X86_64,     // it has vector registers, and widths that folds prefer
  TARGET_BIG_ENDIAN, // with no triple
  TARGET_COUNT,
} Target;

void module_aim_at(Module *module, Target target);
// x86 has no scalable vectors, and its cost model aborts on them, which nobody would call a bug.
bool target_suits(const Function *function);

#endif
