// The lowering of ClangIR to MLIR's llvm dialect. Types change with it, so any one of its rewrites
// lowers the whole module. A rewrite's name says which part is proved, or is made faulty.
#ifndef FOLDCHECK_REWRITES_CIR_CIR_H
#define FOLDCHECK_REWRITES_CIR_CIR_H

#include "rewrites/rewrite.h"

extern const RewriteTable cir_rewrites;

#endif
