// Lowers memref.load and memref.store to the llvm dialect, with the address as one getelementptr.
#ifndef FOLDCHECK_REWRITES_ADDRESS_ADDRESS_H
#define FOLDCHECK_REWRITES_ADDRESS_ADDRESS_H

#include "rewrites/rewrite.h"

extern const RewriteTable address_rewrites;

void address_each_shape(const Rewrite *rewrite, ShapeVisitor visit, void *context);
#define ADDRESS_BOUND "ranks 0 to 8, with every mix of strides up to rank 5"

#endif
