// What a harness makes of bytes, and the mutator behind both engines' adapters.
#ifndef FOLDCHECK_CONTINUOUS_INPUTS_H
#define FOLDCHECK_CONTINUOUS_INPUTS_H

#include "fuzz/continuous/harness.h"
#include "fuzz/generate/decisions.h"
#include "fuzz/mutate/pack.h"

// A packed program stands for itself, and other bytes are the generator's decisions. The result is
// valid and has a subject. Not for the rule parser, whose inputs are text.
Module *input_program(Arena *arena, const Harness *harness, Input input);

// Returns at most `most_bytes`, and at least one if that allows. The donor may be empty.
Bytes input_mutate(Arena *arena, const Harness *harness, Input input, Input donor,
                   size_t most_bytes, uint64_t seed);

// rule_source.c. A program that is the rule's source at some types and constants, or NULL if the
// types that it drew do not suit.
Module *rule_source_program(Arena *arena, const Rule *rule, Decisions *decisions);
// rule_text.c
Bytes mutate_rule_text(Arena *arena, Input input, Input donor, Decisions *decisions);

#endif
