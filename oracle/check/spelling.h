// Values as `run` and reports spell them.
#ifndef FOLDCHECK_CHECK_SPELLING_H
#define FOLDCHECK_CHECK_SPELLING_H

#include "oracle/step/run.h"
#include "oracle/term/reference.h"

const char *spell_value(Evaluator *evaluator, const Run *run, Lanes value);
// A scalar of this type, or an integer if `scalar` is NULL.
const char *spell_bits(Arena *arena, const Type *scalar, Bits bits);

// Returns NULL unless all of the text spells a value of the type. A scalable vector takes
// `vscale` times its lanes.
const Constant *parse_value(Arena *arena, const char *text, const Type *type, uint32_t vscale);

#endif
