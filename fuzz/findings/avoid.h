// Keeps a tool from failing again in a way that is known, since each failure costs a whole run.
#ifndef FOLDCHECK_FINDINGS_AVOID_H
#define FOLDCHECK_FINDINGS_AVOID_H

#include "fuzz/findings/cause.h"

// Whether an example within the horizon suggests that the program will stop a tool's whole run.
bool examples_predict_failure(Arena *arena, const Examples *examples, uint64_t horizon,
                              const Module *program);

enum { OFTEN = 2 };
// What has stopped the tool OFTEN, each time in another shape.
typedef struct {
  Strings operations; // that did so by themselves
  bool absent_lanes;
} Frailty;
Frailty examples_frailty(Arena *arena, const Examples *examples, uint64_t horizon);
bool program_meets_frailty(const Module *program, Frailty frailty);
bool program_holds_any(const Module *program, Strings operations);

// Those that at least so many examples within the horizon have.
Stacks examples_stacks(Arena *arena, const Examples *examples, uint64_t horizon, uint32_t least);
bool examples_hold_hang(const Examples *examples, uint64_t horizon);

#endif
