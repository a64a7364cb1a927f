// A quick guess that a program fails for the same cause as a reduced finding.
#ifndef FOLDCHECK_REDUCE_RESEMBLE_H
#define FOLDCHECK_REDUCE_RESEMBLE_H

#include "oracle/ir/module.h"

// Whether the subject of `program` holds the operations of the reduced one's, joined in the same
// way and with at least their flags and promises, and whether it passes its landmarks from block to
// block. Reduction leaves only what the fault needs, so a parameter stands for any one value, a
// landmark (weight.h) for any constant that has it in a lane, and another constant for any. Widths
// may differ, and a scalar stands for a vector too.
bool program_resembles(Arena *arena, const Module *program, const Module *reduced);
// The same, but every number stands for any.
bool program_has_shape_of(Arena *arena, const Module *program, const Module *reduced);

#endif
