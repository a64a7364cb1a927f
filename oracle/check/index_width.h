// How wide MLIR's `index` is in a check.
#ifndef FOLDCHECK_CHECK_INDEX_WIDTH_H
#define FOLDCHECK_CHECK_INDEX_WIDTH_H

#include "oracle/ir/module.h"

enum { USUAL_INDEX_WIDTH = 64, NARROW_INDEX_WIDTH = 32 };

// What must hold with the narrow width too, where nothing settles the width. A fold of the index
// dialect must be right at both (IndexDialect.td); those of other dialects assume the usual one.
typedef enum {
  NARROW_NOTHING, // the index dialect is not used, or the target is lowered
  NARROW_UNCLEAR, // other dialects' operations on `index` were rewritten too
  NARROW_REFINEMENT,
} NarrowDuty;

NarrowDuty narrow_index_duty(const Function *source, const Function *target);

// Whether the two modules give `index` different widths. `asked` is that of --index-bits, or 0.
bool index_widths_differ(const Function *source, const Function *target, uint32_t asked);

#endif
