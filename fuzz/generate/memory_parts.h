// What the generators of LLVM programs on memory share.
#ifndef FOLDCHECK_GENERATE_MEMORY_PARTS_H
#define FOLDCHECK_GENERATE_MEMORY_PARTS_H

#include "fuzz/generate/parts.h"
#include "fuzz/generate/targets.h"
#include "oracle/ir/layout.h"

// What is expected of a pointer, which keeps most accesses defined.
typedef struct {
  ValueId value;
  uint64_t room, align; // in bytes
  bool is_local, is_constant;
} Pointer;

// A value that is one of two pointers.
static inline Pointer pointer_either(ValueId value, Pointer a, Pointer b) {
  return (Pointer){value, MIN(a.room, b.room), MIN(a.align, b.align), a.is_local || b.is_local,
                   a.is_constant || b.is_constant};
}

typedef struct {
  Builder builder;
  const Layout *layout;
  const Type *element;    // what most accesses are of
  LIST(Pointer) pointers; // those that are visible
  ValueIds living;        // objects whose lives are to be ended
  uint32_t locals;        // the percentage of new objects that are allocas
} MemoryPlan;

// Inserts an operation with those of `flags` that the vocabulary has for it. Returns NULL if the
// vocabulary lacks it. `result` may be NULL.
Instr *plan_emit(MemoryPlan *plan, const char *name, const Type *result, uint32_t flags,
                 const ValueId *operands, uint32_t count);
// Declares the callee too, if need be.
Instr *plan_call(MemoryPlan *plan, const char *name, const Type *result, const ValueId *arguments,
                 uint32_t count);
ValueId plan_integer(MemoryPlan *plan, uint32_t width, int64_t value);
ValueId plan_address(MemoryPlan *plan, const char *symbol);

const Type *decide_accessed_type(MemoryPlan *plan);
// One that is visible or new, mostly with room for `size` bytes.
Pointer decide_pointer(MemoryPlan *plan, uint64_t size, bool is_written);
// A pointer that the caller or a callee supplies.
Pointer note_foreign_pointer(MemoryPlan *plan, ValueId value);

// Adds the subject to an empty module.
MemoryPlan memory_plan_begin(Module *module, const Vocabulary *vocabulary, Decisions *decisions);
void add_memory_statement(MemoryPlan *plan, bool may_branch);
void add_alias_metadata(const MemoryPlan *plan);
// NO_VALUE is no result, in both.
ValueId build_memory_result(MemoryPlan *plan);
void memory_plan_finish(MemoryPlan *plan, ValueId result);

#endif
