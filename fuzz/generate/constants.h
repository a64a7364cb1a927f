// Constants at which rewrites go wrong: boundary values, and relatives of other constants.
#ifndef FOLDCHECK_GENERATE_CONSTANTS_H
#define FOLDCHECK_GENERATE_CONSTANTS_H

#include "fuzz/generate/decisions.h"
#include "oracle/ir/constant.h"

// Mostly small, extreme, a power of two or a mask.
Bits decide_integer(Arena *arena, Decisions *decisions, uint32_t width);
// One whose sums or products with its like overflow. The width must be 2 or more.
Bits decide_large_integer(Arena *arena, Decisions *decisions, uint32_t width);
// A multiple, divisor, neighbour, complement or the like of `other`, which may have any width.
Bits decide_related_integer(Arena *arena, Decisions *decisions, uint32_t width, Bits other);
// A small multiple or fraction of `other`.
Bits decide_commensurate(Arena *arena, Decisions *decisions, Bits other);
// Mostly a zero, infinity, NaN, extreme or small whole number.
Bits decide_float(Arena *arena, Decisions *decisions, FloatFormat format);

#endif
