// Affine maps and integer sets. MLIR's parser simplifies them, sometimes wrongly, so they are read
// from the file's text.
#ifndef FOLDCHECK_READ_MLIR_AFFINE_TEXT_H
#define FOLDCHECK_READ_MLIR_AFFINE_TEXT_H

#include "oracle/read/mlir/parts.h"

typedef LIST(int64_t) AffineCodes;

// A map or set among the operation's attributes, coded as dialects/common/affine_map.h says, in the
// scratch arena. A set has a result for each expression that must not be negative. Ask for an
// operation's maps in the order of its text.
AffineCodes mlir_affine_codes(MlirReader *reader, MlirOp *op, MlirAttribute attribute);

#endif
