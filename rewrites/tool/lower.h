// Gives operations with no semantics the meaning that the user's own lowering gives them.
#ifndef FOLDCHECK_TOOL_LOWER_H
#define FOLDCHECK_TOOL_LOWER_H

#include "rewrites/tool/trial.h"

// A zeroed map is empty. It lets one run of the tool serve all the functions of a module.
typedef struct {
  Arena *arena;
  Tool *tool; // its command may be NULL
  Map lowered_by_module;
} Lowering;

// Sets `trial->lowered` if there is a lowering, and either side has no semantics without it.
void lower_trial(Lowering *lowering, Trial *trial);

#endif
