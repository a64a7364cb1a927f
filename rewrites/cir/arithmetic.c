// Comparisons, arithmetic and casts.
#include "rewrites/cir/lowering.h"

ValueId emit_compare(Lowering *lowering, CirComparison kind, const Type *type, ValueId a,
                     ValueId b) {
  static const struct {
    IntPredicate if_signed, if_unsigned;
    FloatPredicate if_float;
  } predicates[] = {
      [CIR_LT] = {ICMP_SLT, ICMP_ULT, FCMP_OLT}, [CIR_LE] = {ICMP_SLE, ICMP_ULE, FCMP_OLE},
      [CIR_GT] = {ICMP_SGT, ICMP_UGT, FCMP_OGT}, [CIR_GE] = {ICMP_SGE, ICMP_UGE, FCMP_OGE},
      [CIR_EQ] = {ICMP_EQ, ICMP_EQ, FCMP_OEQ},   [CIR_NE] = {ICMP_NE, ICMP_NE, FCMP_UNE},
  };
  bool is_float = type_scalar(type)->kind == TYPE_FLOAT;
  Instr *compare =
      EMIT(&lowering->at, is_float ? "llvm.fcmp" : "llvm.icmp", type_bool_like(type), a, b);
  compare->predicate = is_float              ? predicates[kind].if_float
                       : cir_is_signed(type) ? predicates[kind].if_signed
                                             : predicates[kind].if_unsigned;
  return instr_result(compare);
}

ValueId lower_compare(Lowering *lowering, const Instr *instr) {
  ValueId answer =
      emit_compare(lowering, (CirComparison)instr->predicate, source_type(lowering, instr, 0),
                   instr->operands.items[0], instr->operands.items[1]);
  const Type *type = lowered_result(lowering, instr);
  return emit_resize(lowering, answer, type, type->kind == TYPE_VECTOR);
}

// With the type and flags of `instr`.
static ValueId emit_arithmetic(Lowering *lowering, const Instr *instr, CirBinary kind, ValueId a,
                               ValueId b) {
  static const struct {
    const char *if_signed, *if_unsigned, *if_float;
  } names[] = {
      [CIR_MUL] = {"llvm.mul", "llvm.mul", "llvm.fmul"},
      [CIR_DIV] = {"llvm.sdiv", "llvm.udiv", "llvm.fdiv"},
      [CIR_REM] = {"llvm.srem", "llvm.urem", "llvm.frem"},
      [CIR_ADD] = {"llvm.add", "llvm.add", "llvm.fadd"},
      [CIR_SUB] = {"llvm.sub", "llvm.sub", "llvm.fsub"},
      [CIR_AND] = {"llvm.and", "llvm.and"},
      [CIR_XOR] = {"llvm.xor", "llvm.xor"},
      [CIR_OR] = {"llvm.or", "llvm.or"},
      [CIR_MAX] = {"llvm.intr.smax", "llvm.intr.umax"},
  };
  const Type *type = source_type(lowering, instr, 0);
  const char *name = type_scalar(type)->kind == TYPE_FLOAT ? names[kind].if_float
                     : cir_is_signed(type)                 ? names[kind].if_signed
                                                           : names[kind].if_unsigned;
  Instr *lowered = EMIT(&lowering->at, name, lowered_result(lowering, instr), a, b);
  lowered->flags = instr->flags & lowered->op->flags;
  return instr_result(lowered);
}

ValueId lower_binary(Lowering *lowering, const Instr *instr) {
  return emit_arithmetic(lowering, instr, (CirBinary)instr->predicate, instr->operands.items[0],
                         instr->operands.items[1]);
}

ValueId lower_unary(Lowering *lowering, const Instr *instr) {
  ValueId x = instr->operands.items[0];
  const Type *type = lowered_type(lowering, x), *lane = type_scalar(type);
  bool is_float = lane->kind == TYPE_FLOAT;
  int64_t one = is_float ? (int64_t)float_from_double(lane->format, 1) : 1;
  switch ((CirUnary)instr->predicate) {
  case CIR_INC:
    return emit_arithmetic(lowering, instr, CIR_ADD, x, emit_int(lowering, type, one));
  case CIR_DEC:
    return emit_arithmetic(lowering, instr, CIR_SUB, x, emit_int(lowering, type, one));
  case CIR_PLUS:
    return x;
  case CIR_MINUS:
    return is_float ? EMIT_VALUE(lowering, "llvm.fneg", type, x)
                    : emit_arithmetic(lowering, instr, CIR_SUB, emit_int(lowering, type, 0), x);
  default:
    return emit_arithmetic(lowering, instr, CIR_XOR, x, emit_int(lowering, type, -1));
  }
}

ValueId lower_shift(Lowering *lowering, const Instr *instr) {
  const Type *type = lowered_result(lowering, instr);
  const char *name = instr->predicate == CIR_LEFT                     ? "llvm.shl"
                     : cir_is_signed(source_type(lowering, instr, 0)) ? "llvm.ashr"
                                                                      : "llvm.lshr";
  ValueId amount = emit_resize(lowering, instr->operands.items[1], type, false);
  return EMIT_VALUE(lowering, name, type, instr->operands.items[0], amount);
}

// NULL if integers are only to be resized.
static const char *cast_name(CirCast kind, const Type *from, const Type *to) {
  switch (kind) {
  case CIR_BITCAST:
    return "llvm.bitcast";
  case CIR_INT_TO_POINTER:
    return "llvm.inttoptr";
  case CIR_POINTER_TO_INT:
    return "llvm.ptrtoint";
  case CIR_ADDRESS_SPACE:
    return "llvm.addrspacecast";
  case CIR_INT_TO_FLOAT:
  case CIR_BOOL_TO_FLOAT:
    return cir_is_signed(from) ? "llvm.sitofp" : "llvm.uitofp";
  case CIR_FLOAT_TO_INT:
    return cir_is_signed(to) ? "llvm.fptosi" : "llvm.fptoui";
  case CIR_FLOATING:
    return type_scalar(from)->width < type_scalar(to)->width ? "llvm.fpext" : "llvm.fptrunc";
  default:
    return NULL;
  }
}

ValueId lower_cast(Lowering *lowering, const Instr *instr) {
  CirCast kind = (CirCast)instr->predicate;
  ValueId x = instr->operands.items[0];
  const Type *from = source_type(lowering, instr, 0), *type = lowered_result(lowering, instr);
  if (kind == CIR_INT_TO_BOOL || kind == CIR_FLOAT_TO_BOOL || kind == CIR_POINTER_TO_BOOL) {
    const Constant *zero = constant_zero(lowering_arena(lowering), lowered_type(lowering, x));
    return emit_compare(lowering, CIR_NE, from, x, emit_constant(lowering, zero));
  }
  if (type == lowered_type(lowering, x))
    return x;
  const char *name = cast_name(kind, from, result_type(lowering->source, instr, 0));
  return name ? EMIT_VALUE(lowering, name, type, x)
              : emit_resize(lowering, x, type, cir_is_signed(from));
}
