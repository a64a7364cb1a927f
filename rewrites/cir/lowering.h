// What the parts of the ClangIR lowering share.
#ifndef FOLDCHECK_REWRITES_CIR_LOWERING_H
#define FOLDCHECK_REWRITES_CIR_LOWERING_H

#include "oracle/dialects/cir/constants.h"
#include "oracle/dialects/cir/module.h"
#include "oracle/dialects/cir/spelling.h"
#include "oracle/dialects/cir/types.h"
#include "rewrites/rewrite.h"

// Rewrite.variant, and the bits of Module.pending.
typedef enum {
  HOISTS_NEGATION = 1 << 0,
  ERASES_NEGATION = 1 << 1,
  SKIPS_EXTENSION = 1 << 2,
  CUTS_LENGTH = 1 << 3,
  CUTS_OFFSET = 1 << 4,
} LoweringFault;

// One function being lowered. Its values keep their ids and take their new types; `source` is the
// function as it was.
typedef struct {
  const Function *source;
  Cursor at;
  const Layout *layout;
  uint32_t faults;            // LoweringFault
  const uint32_t *use_counts; // in the source
  ValueIds superseded;        // source values that their only use has no more need of
  const char *crash;
} Lowering;

// Emits what stands for a source instruction, and returns its result or NO_VALUE.
typedef ValueId Pattern(Lowering *lowering, const Instr *instr);

Pattern lower_compare, lower_unary, lower_binary, lower_shift, lower_cast;
Pattern lower_stride, lower_difference, lower_member, lower_base_class, lower_derived_class;
Pattern lower_alloca, lower_load, lower_store, lower_copy, lower_memcpy, lower_memset, lower_memchr;
Pattern lower_extract_member, lower_insert_member, lower_vector;

const Type *lower_type(const Type *type);
const Constant *lower_constant(Arena *arena, const Constant *constant);
void lower_global(Arena *arena, Global *global);
SymbolAttributes lower_symbol(SymbolAttributes symbol);
CallAttributes lower_call_attributes(const CallAttributes *attributes);
// Returns NULL, or why the conversion failed.
const char *lower_function(Function *function, uint32_t faults);
void lower_annotations(Module *module);

// The type that an operand had in ClangIR.
static inline const Type *source_type(const Lowering *lowering, const Instr *instr, uint32_t i) {
  return operand_type(lowering->source, instr, i);
}
static inline const Type *lowered_type(const Lowering *lowering, ValueId value) {
  return value_type(lowering->at.function, value);
}
static inline const Type *lowered_result(const Lowering *lowering, const Instr *instr) {
  return lowered_type(lowering, instr_result(instr));
}
static inline Arena *lowering_arena(const Lowering *lowering) {
  return function_arena(lowering->at.function);
}

#define EMIT_VALUE(lowering, ...) instr_result(EMIT(&(lowering)->at, __VA_ARGS__))
// The same operands, flags and alignment under another name.
Instr *emit_like(Lowering *lowering, const char *op_name, const Instr *instr);
ValueId emit_constant(Lowering *lowering, const Constant *constant);
ValueId emit_int(Lowering *lowering, const Type *type, int64_t value);
// Extends, truncates or does nothing.
ValueId emit_resize(Lowering *lowering, ValueId value, const Type *type, bool is_signed);
// Says whether the lanes of `a` and `b`, which have ClangIR's `type`, compare so.
ValueId emit_compare(Lowering *lowering, CirComparison kind, const Type *type, ValueId a,
                     ValueId b);

#endif
