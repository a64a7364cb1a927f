// The initial contents of globals, compared as bytes.
#ifndef FOLDCHECK_IR_INITIALISER_H
#define FOLDCHECK_IR_INITIALISER_H

#include "oracle/ir/constant.h"
#include "oracle/ir/layout.h"

// Whether the two have the same size and bytes, whatever their types. Undef, which padding is, is
// refined by anything but poison, and addresses are compared by symbol and offset.
bool initialiser_refines(Arena *arena, const Layout *layout, const Constant *source,
                         const Constant *target);

// A place where the target may not refine the source.
typedef struct {
  uint64_t offset;
  // The scalars that lie there, which for zero, undef and poison may be composites. Both start at
  // `offset` if both are addresses.
  const Constant *source, *target;
  bool is_certain; // they are numbers whose bytes differ, or a value became undef or poison
} Difference;

// Goes through the bytes that both have, and returns false at the first difference that
// `is_excused` does not accept.
bool initialiser_compare(Arena *arena, const Layout *layout, const Constant *source,
                         const Constant *target,
                         bool (*is_excused)(void *context, const Difference *difference),
                         void *context);

#endif
