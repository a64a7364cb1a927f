// Each dialect is defined in the dialect.c of its own folder, which lists its tables.
#ifndef FOLDCHECK_DIALECTS_DIALECTS_H
#define FOLDCHECK_DIALECTS_DIALECTS_H

#include "oracle/ir/op.h"

// clang-format off
#define DIALECTS(DIALECT) \
  DIALECT(builtin) DIALECT(func) DIALECT(spirv) DIALECT(arith) DIALECT(llvm) DIALECT(memref) \
  DIALECT(cir) DIALECT(index) DIALECT(math) DIALECT(cf) DIALECT(scf) DIALECT(vector) \
  DIALECT(affine) DIALECT(ub) DIALECT(tensor) DIALECT(linalg) DIALECT(bufferization)
// clang-format on

#define DECLARE_DIALECT(name) extern const Dialect name##_dialect;
DIALECTS(DECLARE_DIALECT)
#undef DECLARE_DIALECT

#endif
