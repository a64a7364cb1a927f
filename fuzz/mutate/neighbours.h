// The programs that are one flag, predicate, operation, operand, constant, lane or width away from
// another. A miscompile is mostly that close to a program on which its fold fires, or nearly does.
#ifndef FOLDCHECK_MUTATE_NEIGHBOURS_H
#define FOLDCHECK_MUTATE_NEIGHBOURS_H

#include "fuzz/generate/generate.h"

typedef struct {
  uint16_t kind, operand;
  uint32_t instr, choice;
} Move;
typedef LIST(Move) Moves;

// In a fixed order. Of more than `most`, an even sample.
Moves program_moves(Arena *arena, const Module *program, const Vocabulary *vocabulary,
                    uint32_t most);
// Returns NULL if the move gives nothing new and valid.
Module *program_neighbour(Arena *arena, const Module *program, const Vocabulary *vocabulary,
                          Move move);

#endif
