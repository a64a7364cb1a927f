// Memrefs as views of buffers, each of which holds a tensor that is replaced when it is written.
// Unlike the memory model, this writes any number of elements in one step, but it takes no two
// arguments to overlap and knows no addresses. TensorPlan.has_buffers says which is in use.
//
// Such a memref has its descriptor's numbers as usual. Its pointers hold the number of a view. Each
// function here acts only where `step->reach` holds, and does not check indexes against bounds.
#ifndef FOLDCHECK_TENSOR_BUFFER_H
#define FOLDCHECK_TENSOR_BUFFER_H

#include "oracle/tensor/view.h"

typedef enum {
  ACCESS_FREE,
  ACCESS_CONSTANT, // a write is undefined behaviour
  ACCESS_BORROWED, // it is a tensor's, and what a write does to that is not followed
} BufferAccess;

bool has_buffers(const Step *step);
// Gives up on the function unless `has_buffers` is `wanted`.
void require_buffers(Step *step, bool wanted);

// A new memref that holds the tensor.
Lanes buffer_allocate(Step *step, const Type *memref, Lanes contents, bool is_on_stack,
                      BufferAccess access);
void buffer_note_alignment(Step *step, uint64_t align); // of the newest
Lanes buffer_of_global(Step *step, const Type *memref, const Global *global);
void buffer_free(Step *step, Lanes memref);
// What is allocated on the stack between these two is gone afterwards.
uint32_t buffer_scope_begin(const Step *step);
void buffer_scope_end(Step *step, uint32_t first);
// Makes `result`, whose other numbers are in place, a view of the memref.
void buffer_view(Step *step, Lanes memref, View view, Lanes result);

Lane buffer_load(Step *step, Lanes memref, Index at);
void buffer_store(Step *step, Lanes memref, Index at, Lane value);
// All of it, as a tensor.
Lanes buffer_read(Step *step, Lanes memref);
void buffer_write(Step *step, Lanes memref, Lanes tensor);
// Says whether tensors are made from it from here on, and whether those may be updated in place.
void buffer_back_tensor(Step *step, Lanes memref, bool backs, bool is_writable);
// It is a clone, or has one.
void buffer_note_clone(Step *step, Lanes memref);

// Where the element of `read` at `at` is an element of `written`, other than the one at `spared`.
// `spared` may be NULL.
Term buffer_overlap(Step *step, Lanes read, Index at, Lanes written, const Index *spared);
// Whether each index of the two plainly names one element, which may be written.
bool buffer_views_coincide(Step *step, Lanes a, Lanes b);
// A number that changes when any buffer is written, or that of the memref is read.
uint64_t buffer_traffic(Step *step, Lanes memref);

#endif
