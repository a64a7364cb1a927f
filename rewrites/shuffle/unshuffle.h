// unshuffle-constant: op(shuffle(x, poison, mask), C) becomes shuffle(op(x, C'), poison, mask),
// where shuffling C' by the mask gives C. The constant may stand on either side.
#ifndef FOLDCHECK_REWRITES_SHUFFLE_UNSHUFFLE_H
#define FOLDCHECK_REWRITES_SHUFFLE_UNSHUFFLE_H

#include "rewrites/rewrite.h"

extern const RewriteTable unshuffle_rewrites;

// LLVM's binary operators; ends with NULL.
extern const char *const llvm_binary_operators[];

// Rewrite.each_shape and Rewrite.bound.
void each_unshuffle_shape(const Rewrite *rewrite, ShapeVisitor visit, void *context);
#define UNSHUFFLE_BOUND                                                                            \
  "i8 and half lanes with any constants, i3 with every divisor; every mask and poison pattern of " \
  "up to "                                                                                         \
  "4 lanes for sub and udiv, and of up to 2 lanes, or scalable, for every operator, side and flag"

#endif
