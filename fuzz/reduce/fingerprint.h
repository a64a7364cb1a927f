// Telling the causes of reduced findings apart.
#ifndef FOLDCHECK_REDUCE_FINGERPRINT_H
#define FOLDCHECK_REDUCE_FINGERPRINT_H

#include "oracle/ir/module.h"

// One line that gives the operations and flags of a reduced program and how they feed each other,
// such as "arith.addi<nsw>(arith.muli(x,C),x)". It leaves out names, types, predicates and the
// values of constants, in which the findings of one cause differ.
const char *fingerprint(Arena *arena, const Module *reduced);

// Whether `program` holds the operations of a reduced finding, joined in the same way. The
// finding's parameters stand for any value, a zero for any constant with a zero lane, and its
// other constants for any constant. It is a quick guess that the two fail for one cause.
bool program_resembles(Arena *arena, const Module *program, const Module *reduced);

#endif
