// Lowers a function in one pass over its blocks. A pattern may use a value that is not lowered yet,
// so uses are pointed at their replacements only at the end.
#include "oracle/dialects/dialects.h"
#include "oracle/ir/edit.h"
#include "rewrites/cir/lowering.h"

Instr *emit_like(Lowering *lowering, const char *op_name, const Instr *instr) {
  const Type *type = instr->results.count ? lowered_result(lowering, instr) : NULL;
  Instr *lowered =
      cursor_emit(&lowering->at, op_name, type, instr->operands.items, instr->operands.count);
  lowered->flags = instr->flags & lowered->op->flags;
  lowered->align = instr->align;
  return lowered;
}

ValueId emit_constant(Lowering *lowering, const Constant *constant) {
  return function_add_constant(lowering->at.function, constant);
}

ValueId emit_int(Lowering *lowering, const Type *type, int64_t value) {
  return emit_constant(lowering, constant_int(lowering_arena(lowering), type, value));
}

ValueId emit_resize(Lowering *lowering, ValueId value, const Type *type, bool is_signed) {
  uint32_t from = type_scalar(lowered_type(lowering, value))->width, to = type_scalar(type)->width;
  if (from == to)
    return value;
  const char *op_name = from > to ? "llvm.trunc" : is_signed ? "llvm.sext" : "llvm.zext";
  return EMIT_VALUE(lowering, op_name, type, value);
}

static ValueId lower_call(Lowering *lowering, const Instr *instr) {
  Instr *call = emit_like(lowering, "llvm.call", instr);
  call->symbol = instr->symbol;
  if (instr->attributes) {
    call->attributes = ARENA_NEW(lowering_arena(lowering), CallAttributes);
    *call->attributes = lower_call_attributes(instr->attributes);
  }
  return call->results.count ? instr_result(call) : NO_VALUE;
}

// An operation has a pattern, or else a twin in the llvm dialect.
typedef struct {
  const char *name;
  Pattern *pattern;
  const char *twin;
} Conversion;

static const Conversion conversions[] = {
    {"cir.cmp", lower_compare},
    {"cir.vec.cmp", lower_compare},
    {"cir.unary", lower_unary},
    {"cir.binop", lower_binary},
    {"cir.shift", lower_shift},
    {"cir.select", .twin = "llvm.select"},
    {"cir.cast", lower_cast},
    {"cir.ptr_stride", lower_stride},
    {"cir.get_element", lower_stride},
    {"cir.ptr_diff", lower_difference},
    {"cir.get_member", lower_member},
    {"cir.base_class_addr", lower_base_class},
    {"cir.derived_class_addr", lower_derived_class},
    {"cir.alloca", lower_alloca},
    {"cir.load", lower_load},
    {"cir.store", lower_store},
    {"cir.copy", lower_copy},
    {"cir.libc.memcpy", lower_memcpy},
    {"cir.memcpy_inline", lower_memcpy},
    {"cir.libc.memmove", .twin = "llvm.intr.memmove"},
    {"cir.libc.memset", lower_memset},
    {"cir.memset_inline", lower_memset},
    {"cir.libc.memchr", lower_memchr},
    {"cir.extract_member", lower_extract_member},
    {"cir.insert_member", lower_insert_member},
    {"cir.vec.create", lower_vector},
    {"cir.vec.splat", lower_vector},
    {"cir.vec.extract", .twin = "llvm.extractelement"},
    {"cir.vec.insert", .twin = "llvm.insertelement"},
    {"cir.call", lower_call},
    {"cir.br", .twin = "llvm.br"},
    {"cir.brcond", .twin = "llvm.cond_br"},
    {"cir.switch.flat", .twin = "llvm.switch"},
    {"cir.unreachable", .twin = "llvm.unreachable"},
};

// Operations of other dialects stay, on the new types.
static ValueId lower_instr(Lowering *lowering, Instr *instr) {
  const Function *function = lowering->at.function;
  if (instr_is(instr, "cir.return") || instr_is(instr, "func.return")) {
    emit_like(lowering, function->dialect == &llvm_dialect ? "llvm.return" : "func.return", instr);
    return NO_VALUE;
  }
  if (op_dialect(instr->op) != &cir_dialect) {
    cursor_insert(&lowering->at, instr);
    return NO_VALUE;
  }
  for (const Conversion *row = conversions; row < conversions + COUNT_OF(conversions); row++) {
    if (!instr_is(instr, row->name))
      continue;
    if (row->pattern)
      return row->pattern(lowering, instr);
    Instr *twin = emit_like(lowering, row->twin, instr);
    twin->successors = instr->successors;
    return twin->results.count ? instr_result(twin) : NO_VALUE;
  }
  lowering->crash =
      arena_format(lowering_arena(lowering), "failed to legalize operation %s", instr->op->name);
  return NO_VALUE;
}

static bool suits_llvm(const Function *function) {
  LIST_EACH (parameter, *function_parameters(function))
    if (!llvm_dialect.accepts_type(value_type(function, *parameter)))
      return false;
  return function->results.count == 0 ||
         (function->results.count == 1 && llvm_dialect.accepts_type(function->results.items[0]));
}

// Returns the function as it was.
static Function retype(Function *function) {
  Arena *arena = function_arena(function);
  Function source = *function;
  LIST_UNSHARE(arena, source.values);
  LIST_UNSHARE(arena, source.blocks);
  function->symbol = lower_symbol(function->symbol);
  function->attributes = lower_call_attributes(&function->attributes);
  LIST_EACH (type, function->results)
    *type = lower_type(*type);
  LIST_EACH (value, function->values) {
    value->type = lower_type(value->type);
    value->constant = value->constant ? lower_constant(arena, value->constant) : NULL;
    value->dialect = NULL;
  }
  LIST_EACH (block, function->blocks)
    block->instrs = (__typeof__(block->instrs)){0};
  function->dialect = suits_llvm(function) ? &llvm_dialect : &func_dialect;
  return source;
}

// `replacements` has an entry for each value of the source.
static ValueId replaced(const Function *source, const ValueId *replacements, ValueId value) {
  while (value < source->values.count && replacements[value] != value)
    value = replacements[value];
  return value;
}

static void redirect_uses(const Lowering *lowering, const ValueId *replacements) {
  Function *function = lowering->at.function;
  LIST_EACH (value, lowering->superseded)
    function_erase(function, value_of(function, replacements[*value])->instr);
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      for (uint32_t i = 0, uses = instr_use_count(*instr); i < uses; i++)
        *instr_use(*instr, i) = replaced(lowering->source, replacements, *instr_use(*instr, i));
}

const char *lower_function(Function *function, uint32_t faults) {
  Arena *arena = function_arena(function);
  function_drop_unreachable(function);
  Function source = retype(function);
  Lowering lowering = {.source = &source,
                       .layout = layout_of(function->module->data_layout),
                       .faults = faults,
                       .use_counts = function_use_counts(arena, &source)};
  ValueId *replacements = ARENA_ARRAY(arena, ValueId, source.values.count);
  for (ValueId value = 0; value < source.values.count; value++)
    replacements[value] = value;
  for (BlockId block = 0; block < source.blocks.count; block++) {
    lowering.at = cursor_at_end(function, block);
    LIST_EACH (instr, source.blocks.items[block].instrs) {
      ValueId result = lower_instr(&lowering, *instr);
      if (lowering.crash)
        return lowering.crash;
      if (result == NO_VALUE)
        continue;
      replacements[instr_result(*instr)] = result;
      if (result >= source.values.count)
        value_of(function, result)->name = value_of(&source, instr_result(*instr))->name;
    }
  }
  redirect_uses(&lowering, replacements);
  function_compact(function);
  return NULL;
}
