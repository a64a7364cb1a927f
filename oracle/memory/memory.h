// Memory, as the meanings of every dialect see it. docs/memory.md describes the model.
//
// A pointer is a Lane whose `block` names the object that it may reach and whose `bits` are its
// offset in that object, not its address. Each function here acts only where `step->reach` holds,
// and itself raises the undefined behaviour of a poison, dangling, misaligned or stray pointer.
// Sizes and lengths are unsigned counts of bytes, of any width.
#ifndef FOLDCHECK_MEMORY_MEMORY_H
#define FOLDCHECK_MEMORY_MEMORY_H

#include "oracle/ir/layout.h"
#include "oracle/step/step.h"

const Layout *memory_layout(const Step *step);

// C's sizeof, at the run's vscale.
uint64_t memory_size_of(Step *step, const Type *type);

// No counterexample may come this way.
void memory_doubt(const Step *step, const char *reason);

// Pointers.

Lane memory_null(Step *step, const Type *pointer_type);
// The start of a global or function of the step's module.
Lane memory_symbol(Step *step, const char *name, const Type *pointer_type);
// An uninitialised object that lasts until the function returns.
Lane memory_allocate(Step *step, const Type *pointer_type, Term size, uint64_t align);
// `bytes` is as wide as the pointer's bits.
Lane memory_offset(Step *step, Lane pointer, Term bytes);
// FLAG_INBOUNDS, FLAG_NUSW and FLAG_NUW mean what they do on a getelementptr of i8.
Lane memory_flagged_offset(Step *step, const Type *type, Lane pointer, Term bytes, uint32_t flags);

// A lane meaning is given this as the bits of a pointer operand.
Term memory_address(Step *step, Lane pointer);
// Two terms that compare as the addresses of two pointers do, and are often simpler.
void memory_comparands(Step *step, IntPredicate predicate, const Lane *pointers, Term *bits);
Term memory_is_null(Step *step, Lane pointer);
// The address, for a cast to an integer, after which memory_from_address may reach the object.
Term memory_expose(Step *step, Lane pointer);
// `address` is resized to the pointer's width.
Lane memory_from_address(Step *step, const Type *pointer_type, Lane address);
Lane memory_cast_space(Step *step, Lane pointer, const Type *from, const Type *to);

// Conditions, which raise nothing and ignore poison.
Term memory_is_aligned(Step *step, Lane pointer, uint64_t align);
// Whether `size` bytes from the pointer lie in a live object.
Term memory_is_dereferenceable(Step *step, Lane pointer, Term size);
// To the end of its object; 0 outside it.
Term memory_bytes_left(Step *step, Lane pointer);

// Accesses. They are volatile if the step's instruction has FLAG_VOLATILE.

// An `align` of 0 is the type's own.
Lanes memory_load(Step *step, Lane pointer, const Type *type, uint64_t align);
void memory_store(Step *step, Lane pointer, Lanes value, uint64_t align);

// With a length of 0 these take any pointer. Unless `may_overlap`, the ranges must be the same or
// disjoint.
void memory_copy(Step *step, Lane to, Lane from, Lane length, bool may_overlap);
// `byte` has 8 bits.
void memory_fill(Step *step, Lane to, Lane byte, Lane length);
// C's memchr: the first of `length` bytes that equals `byte`, or null.
Lane memory_find(Step *step, Lane from, Lane byte, Lane length);

// Starts the life of an allocated object afresh, uninitialised, or ends it.
void memory_set_alive(Step *step, Lane pointer, bool alive);
// A pointer to the top of the stack, and the end of what has been allocated on the way since.
Lane memory_mark_stack(Step *step, const Type *pointer_type);
void memory_pop_stack(Step *step, Lane mark);

// Atomic operations, which are ordered as the step's instruction says.

// Stores what `update` makes of the old value, which it returns.
typedef Lanes (*Updater)(Step *step, Lanes old);
Lanes memory_update(Step *step, Lane pointer, Lanes operand, Updater update);
// Returns the old value, and sets `*succeeds`.
Lanes memory_exchange(Step *step, Lane pointer, Lanes expected, Lanes value, Lane *succeeds);
void memory_fence(Step *step);
void memory_declare_scope(Step *step, const Scope *scope);

// Exceptions.

// The one that was last thrown on this path.
Lane memory_exception(Step *step, const Type *pointer_type);
// Passes it on to the caller. The step is then not reached any more.
void memory_unwind(Step *step, Lane exception);

#endif
