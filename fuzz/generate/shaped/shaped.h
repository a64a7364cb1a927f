// Programs on tensors and buffers. Their operations are verified by MLIR alone, so they are written
// as text and then read.
#ifndef FOLDCHECK_GENERATE_SHAPED_SHAPED_H
#define FOLDCHECK_GENERATE_SHAPED_SHAPED_H

#include "fuzz/generate/vocabulary.h"

// Slices, reshapes, transfers and loops over small tensors. The vocabulary's name says whether
// linalg or bufferization comes in too.
void generate_tensors(Module *module, const Vocabulary *vocabulary, Decisions *decisions);
// Affine loops whose trips depend on one another through memrefs.
void generate_nests(Module *module, const Vocabulary *vocabulary, Decisions *decisions);

#endif
