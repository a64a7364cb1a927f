// The ways in which people spell a saturating sum, a rotation and the like. Compilers look for each
// as a whole, and random expressions are too seldom that large and that exact.
#ifndef FOLDCHECK_GENERATE_IDIOMS_H
#define FOLDCHECK_GENERATE_IDIOMS_H

#include "fuzz/generate/builder.h"

// Of LLVM IR, on the style's main type. Returns NO_VALUE if the vocabulary lacks what it needs.
ValueId build_idiom(Builder *builder);

#endif
