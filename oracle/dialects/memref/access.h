// Elements of memrefs, in the memory model or in buffers (tensor/buffer.h), whichever is in use. An
// index out of bounds is undefined behaviour.
#ifndef FOLDCHECK_DIALECTS_MEMREF_ACCESS_H
#define FOLDCHECK_DIALECTS_MEMREF_ACCESS_H

#include "oracle/tensor/index.h"

Lanes memref_load(Step *step, Lanes memref, Index at);
void memref_store(Step *step, Lanes memref, Index at, Lanes value);
// Of a memref or a tensor.
Lanes shaped_load(Step *step, Lanes shaped, Index at);

// For an operation that reads one memref and writes another, in no stated order, with the memory
// model: no counterexample has them in one object.
void memref_doubt_overlap(Step *step, Lanes read, Lanes written);

// What the type fixes, and otherwise what the descriptor holds.
Term memref_offset(Step *step, Lanes memref);
Index memref_strides(Step *step, Lanes memref);

extern const OpTable memref_view_table;

#endif
