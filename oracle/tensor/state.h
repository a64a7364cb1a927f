// What the files of this folder keep for one encoding.
#ifndef FOLDCHECK_TENSOR_STATE_H
#define FOLDCHECK_TENSOR_STATE_H

#include "oracle/tensor/buffer.h"
#include "oracle/tensor/plan.h"

// A value that differs from one index to the next and is no function of it: a choice that is made
// for each element, or what a tensor held before a trip of a loop.
typedef struct {
  bool is_state;
  Map by_index;
  LIST(struct Instance *) closed; // those whose indexes hold no placeholder
} Family;

typedef struct Instance {
  Family *family; // NULL for a choice that is made once, however many indexes are open
  Index at;
  Term variable;
} Instance;

typedef enum {
  BUFFER_ARGUMENT,
  BUFFER_GLOBAL,
  BUFFER_HEAP,
  BUFFER_STACK,
  BUFFER_FOREIGN, // unknown code gave it
} BufferKind;

// A buffer in which a tensor may lie (backing.h).
typedef struct {
  Term when;
  uint32_t buffer;
  Term version; // that the tensor was made from
  bool is_writable;
} Backing;
typedef LIST(Backing) Backings;

typedef struct {
  BufferKind kind;
  const char *name; // of an argument or global that the caller sees again; else NULL
  Lanes contents, initial;
  Lanes marks; // 1 where it has been written, within a parallel loop of the target; else zeroed
  Term alive;
  Term lent;         // tensors may have been computed in place in it
  Term version;      // counts the writes since a tensor was first made from it; NULL until then
  Backings backings; // of the tensor that it was made from
  BufferAccess access;
  bool is_dense, is_changed, backs_tensor, is_cloned;
  bool is_updated; // a writable tensor that was made from it has been
  uint32_t reads;
  uint64_t align;          // that an allocation states; else 0
  uint32_t number_outside; // from 1, if it has no name and unknown code may know it
  Term is_outside;         // where that code does
} Buffer;
typedef LIST(Buffer) Buffers;

static inline bool buffer_may_be_freed(const Buffer *buffer) {
  return buffer->access == ACCESS_FREE &&
         (buffer->kind == BUFFER_HEAP || buffer->kind == BUFFER_FOREIGN ||
          (buffer->kind == BUFFER_ARGUMENT && buffer->name));
}

typedef struct {
  uint32_t buffer;
  View view;
  bool is_derived; // from another memref, by more than a cast
} Window;

typedef struct {
  const Run *run;
  Buffers buffers;
  LIST(Window) windows;
  LIST(struct Handover *) handovers;
  Term handover_count; // of those that happen; NULL for none
  uint32_t buffers_outside;
} Side;

typedef struct Tensors {
  TensorPlan *plan;
  Term position[TENSOR_MOST_RANK], witness[TENSOR_MOST_RANK];
  TermList open; // the placeholders of the scopes under way
  Term in_range; // what they satisfy; NULL for none
  TermMap instances;
  Map functions, arguments, folds, loops;
  Map backings; // of each tensor that has some
  Side sides[2];
  Map returned; // the best that the source's buffer for each result has
  Enclosing *enclosing;
} Tensors;

Tensors *tensors_of(const Step *step);
Side *side_of(const Step *step);

// The variable of a new family, at the given index.
Term instance_new(Step *step, Variable description, bool is_state, Index at);
// NULL for a variable of no family.
const Instance *instance_of(const Step *step, Term variable);

// All that running a region changes, but the terms.
typedef struct {
  Term reach, running, ub, past_bound;
  const char *bound;
  uint32_t notes, assumptions, windows;
  Buffers buffers;
} Checkpoint;
Checkpoint checkpoint_take(Step *step);
void checkpoint_restore(Step *step, const Checkpoint *checkpoint);

// An unknown function of any number of arguments, which both sides share by name and widths.
Term apply_unknown(Step *step, Variable description, TermList arguments);
TermList unknown_arguments(Arena *arena, Term application);

// The windows that a memref may be, each with the condition under which it is.
typedef struct {
  Term when;
  Window window;
} Possibility;
typedef LIST(Possibility) Possibilities;
Possibilities windows_of(Step *step, Lanes memref);
// Makes a buffer and returns the memref, whose descriptor is dense if its type leaves that open.
Lanes buffer_add(Step *step, const Type *memref, Buffer buffer);
// The tensors that have been made from it no longer agree with it, where `when` holds.
void buffer_outdate(Buffer *buffer, Term when);
// For a write, where `when` holds, to a buffer that a tensor or a clone may share.
void doubt_shared_write(Step *step, Term when);
// What it holds, with the doubt that the update of a writable tensor leaves.
Lanes buffer_contents(Step *step, const Buffer *buffer);
Term buffer_differs(Step *in_source, Step *in_target, Buffer source, Buffer target);
// Whether no two indexes of such a memref can name one element.
bool layout_is_dense(const Type *memref);
// Whether a lane of the descriptor is an offset or stride that the type does not fix.
bool layout_leaves_open(const Type *memref, uint32_t lane);

#endif
