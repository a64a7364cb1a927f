// Pointer arithmetic, as getelementptrs with no flags.
#include "rewrites/cir/lowering.h"

// MLIR packs a getelementptr's inline constant into this many bits (LLVMDialect.h).
enum { INLINE_INDEX_WIDTH = 29 };

static ValueId emit_offset(Lowering *lowering, const Type *element, ValueId base, ValueId index) {
  Instr *address =
      EMIT(&lowering->at, "llvm.getelementptr", lowered_type(lowering, base), base, index);
  address->type = element;
  return instr_result(address);
}

static const Type *element_type(const Type *pointer) {
  return cir_has_size(pointer->element) ? lower_type(pointer->element) : type_int(8);
}

// Negating after the cast lets p - i become one subtraction. It gives the same index if the cast
// truncates, or extends a signed value whose negation cannot wrap.
static bool may_negate_last(const Instr *negation, const Type *from, const Type *to) {
  return from->width > to->width || (cir_is_signed(from) && negation->flags & FLAG_NSW);
}

static ValueId emit_index(Lowering *lowering, ValueId stride, const Type *type) {
  const Value *source = value_of(lowering->source, stride);
  bool is_signed = cir_is_signed(source->type);
  bool is_argument = !source->instr && !source->constant;
  if (source->type->width == type->width || (is_argument && lowering->faults & SKIPS_EXTENSION))
    return stride;
  const Instr *negation = source->instr;
  if (!instr_is(negation, "cir.unary") || negation->predicate != CIR_MINUS)
    return emit_resize(lowering, stride, type, is_signed);
  bool is_shared = lowering->use_counts[stride] > 1;
  if (is_shared && lowering->faults & ERASES_NEGATION)
    lowering->crash = "the negation of a stride was erased while it still had uses";
  if (!may_negate_last(negation, source->type, type) && !(lowering->faults & HOISTS_NEGATION))
    return emit_resize(lowering, stride, type, is_signed);
  if (!is_shared)
    LIST_PUSH(lowering_arena(lowering), lowering->superseded, stride);
  ValueId magnitude = emit_resize(lowering, negation->operands.items[0], type, is_signed);
  return EMIT_VALUE(lowering, "llvm.sub", type, emit_int(lowering, type, 0), magnitude);
}

ValueId lower_stride(Lowering *lowering, const Instr *instr) {
  const Type *pointer = result_type(lowering->source, instr, 0);
  uint32_t space = lowered_result(lowering, instr)->address_space;
  ValueId index = emit_index(lowering, instr->operands.items[1],
                             type_int(layout_index_width(lowering->layout, space)));
  return emit_offset(lowering, element_type(pointer), instr->operands.items[0], index);
}

ValueId lower_difference(Lowering *lowering, const Instr *instr) {
  const Type *type = lowered_result(lowering, instr);
  ValueId a = EMIT_VALUE(lowering, "llvm.ptrtoint", type, instr->operands.items[0]);
  ValueId b = EMIT_VALUE(lowering, "llvm.ptrtoint", type, instr->operands.items[1]);
  ValueId bytes = EMIT_VALUE(lowering, "llvm.sub", type, a, b);
  uint64_t size = layout_size(lowering->layout, element_type(source_type(lowering, instr, 0)));
  if (size == 1)
    return bytes;
  bool is_signed = cir_is_signed(result_type(lowering->source, instr, 0));
  Instr *quotient = EMIT(&lowering->at, is_signed ? "llvm.sdiv" : "llvm.udiv", type, bytes,
                         emit_int(lowering, type, (int64_t)size));
  quotient->flags = FLAG_EXACT;
  return instr_result(quotient);
}

ValueId lower_member(Lowering *lowering, const Instr *instr) {
  const Type *record = source_type(lowering, instr, 0)->element;
  ValueId base = instr->operands.items[0];
  if (cir_is_union(record))
    return base;
  ValueId first = emit_int(lowering, type_int(32), 0);
  ValueId member = emit_int(lowering, type_int(32), instr->immediates.items[0]);
  Instr *address =
      EMIT(&lowering->at, "llvm.getelementptr", lowered_type(lowering, base), base, first, member);
  address->type = lower_type(record);
  return instr_result(address);
}

static ValueId emit_class_address(Lowering *lowering, const Instr *instr, int64_t offset) {
  ValueId base = instr->operands.items[0];
  const Type *type = lowered_type(lowering, base);
  ValueId moved =
      emit_offset(lowering, type_int(8), base, emit_int(lowering, type_int(64), offset));
  if (instr->flags & FLAG_NOT_NULL)
    return moved;
  ValueId null = emit_constant(lowering, constant_zero(lowering_arena(lowering), type));
  ValueId is_null = emit_compare(lowering, CIR_EQ, type, base, null);
  return EMIT_VALUE(lowering, "llvm.select", type, is_null, base, moved);
}

ValueId lower_base_class(Lowering *lowering, const Instr *instr) {
  int64_t offset = instr->immediates.items[0];
  if (!offset)
    return instr->operands.items[0];
  if (lowering->faults & CUTS_OFFSET)
    offset = word_signed((uint64_t)offset, INLINE_INDEX_WIDTH);
  return emit_class_address(lowering, instr, offset);
}

ValueId lower_derived_class(Lowering *lowering, const Instr *instr) {
  return emit_class_address(lowering, instr, (int64_t)-(uint64_t)instr->immediates.items[0]);
}
