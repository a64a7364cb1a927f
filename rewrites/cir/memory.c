// Variables, accesses, ranges of bytes, and the members of values. A bool is an i1 as a value and
// a byte everywhere else.
#include "oracle/dialects/dialects.h"
#include "rewrites/cir/lowering.h"

static const Type *type_in_memory(const Type *type) { return lower_type(cir_stored(type)); }

static ValueId emit_to_memory(Lowering *lowering, const Instr *instr, uint32_t operand) {
  return emit_resize(lowering, instr->operands.items[operand],
                     type_in_memory(source_type(lowering, instr, operand)), false);
}

// Reads `instr`'s result with an operation on its first operand.
static Instr *emit_read(Lowering *lowering, const char *op_name, const Instr *instr) {
  return EMIT(&lowering->at, op_name, type_in_memory(result_type(lowering->source, instr, 0)),
              instr->operands.items[0]);
}

static ValueId emit_from_memory(Lowering *lowering, const Instr *read, const Instr *instr) {
  return emit_resize(lowering, instr_result(read), lowered_result(lowering, instr), false);
}

static uint64_t alignment(const Lowering *lowering, const Instr *instr, const Type *type) {
  return instr->align ? instr->align : layout_align(lowering->layout, type);
}

ValueId lower_alloca(Lowering *lowering, const Instr *instr) {
  ValueId count =
      instr->operands.count ? instr->operands.items[0] : emit_int(lowering, type_int(64), 1);
  Instr *variable = EMIT(&lowering->at, "llvm.alloca", lowered_result(lowering, instr), count);
  variable->type = lower_type(result_type(lowering->source, instr, 0)->element);
  variable->align = alignment(lowering, instr, variable->type);
  return instr_result(variable);
}

ValueId lower_load(Lowering *lowering, const Instr *instr) {
  Instr *load = emit_read(lowering, "llvm.load", instr);
  load->flags = instr->flags;
  load->align = alignment(lowering, instr, lowered_result(lowering, load));
  return emit_from_memory(lowering, load, instr);
}

ValueId lower_store(Lowering *lowering, const Instr *instr) {
  ValueId value = emit_to_memory(lowering, instr, 0);
  Instr *store = EMIT(&lowering->at, "llvm.store", NULL, value, instr->operands.items[1]);
  store->flags = instr->flags;
  store->align = alignment(lowering, instr, lowered_type(lowering, value));
  return NO_VALUE;
}

ValueId lower_copy(Lowering *lowering, const Instr *instr) {
  const Type *object = lower_type(source_type(lowering, instr, 0)->element);
  ValueId length = emit_int(lowering, type_int(lowering->faults & CUTS_LENGTH ? 32 : 64),
                            (int64_t)layout_size(lowering->layout, object));
  const ValueId *operands = instr->operands.items;
  EMIT(&lowering->at, "llvm.intr.memcpy", NULL, operands[0], operands[1], length)->flags =
      instr->flags;
  return NO_VALUE;
}

// The inline forms have a constant length.
static void emit_range(Lowering *lowering, const Instr *instr, const char *op_name,
                       const char *inline_name, ValueId second) {
  bool is_inline = instr->immediates.count;
  ValueId length = is_inline ? emit_int(lowering, type_int(64), instr->immediates.items[0])
                             : instr->operands.items[2];
  EMIT(&lowering->at, is_inline ? inline_name : op_name, NULL, instr->operands.items[0], second,
       length);
}

ValueId lower_memcpy(Lowering *lowering, const Instr *instr) {
  emit_range(lowering, instr, "llvm.intr.memcpy", "llvm.intr.memcpy.inline",
             instr->operands.items[1]);
  return NO_VALUE;
}

static ValueId emit_character(Lowering *lowering, const Instr *instr, uint32_t width) {
  return emit_resize(lowering, instr->operands.items[1], type_int(width),
                     cir_is_signed(source_type(lowering, instr, 1)));
}

ValueId lower_memset(Lowering *lowering, const Instr *instr) {
  emit_range(lowering, instr, "llvm.intr.memset", "llvm.intr.memset.inline",
             emit_character(lowering, instr, 8));
  return NO_VALUE;
}

// Says whether the module then has C's memchr under that name.
static bool declare_memchr(Module *module, const Type *size_type) {
  const Type *parameters[] = {type_pointer(0), type_int(32), size_type};
  Function *memchr = module_function(module, "memchr");
  if (memchr || module_global(module, "memchr"))
    return memchr && function_is_declaration(memchr) &&
           lower_type(cir_type_of_function(memchr)) ==
               lower_type(cir_function(parameters[0], parameters, COUNT_OF(parameters), false));
  memchr = module_add_function(module, "memchr", &llvm_dialect);
  for (size_t i = 0; i < COUNT_OF(parameters); i++)
    function_add_parameter(memchr, 0, parameters[i], NULL);
  LIST_PUSH(module->arena, memchr->results, parameters[0]);
  return true;
}

// A search stops at its first match, so its length may be more than any object has.
static ValueId emit_saturated(Lowering *lowering, ValueId length, const Type *size_type) {
  const Type *type = lowered_type(lowering, length);
  if (type->width > size_type->width) {
    Bits most = bits_low_mask(lowering_arena(lowering), type->width, size_type->width);
    ValueId limit = emit_constant(lowering, constant_bits(lowering_arena(lowering), type, most));
    length = EMIT_VALUE(lowering, "llvm.intr.umin", type, length, limit);
  }
  return emit_resize(lowering, length, size_type, false);
}

ValueId lower_memchr(Lowering *lowering, const Instr *instr) {
  const Type *size_type = type_int(layout_index_width(lowering->layout, 0));
  if (!declare_memchr(lowering->source->module, size_type))
    lowering->crash = "cir.libc.memchr cannot be lowered, as @memchr is something else";
  ValueId character = emit_character(lowering, instr, 32);
  ValueId length = emit_saturated(lowering, instr->operands.items[2], size_type);
  Instr *call = EMIT(&lowering->at, "llvm.call", type_pointer(0), instr->operands.items[0],
                     character, length);
  call->symbol = "memchr";
  return instr_result(call);
}

ValueId lower_extract_member(Lowering *lowering, const Instr *instr) {
  Instr *extract = emit_read(lowering, "llvm.extractvalue", instr);
  extract->immediates = instr->immediates;
  return emit_from_memory(lowering, extract, instr);
}

ValueId lower_insert_member(Lowering *lowering, const Instr *instr) {
  ValueId member = emit_to_memory(lowering, instr, 1);
  Instr *insert = EMIT(&lowering->at, "llvm.insertvalue", lowered_result(lowering, instr),
                       instr->operands.items[0], member);
  insert->immediates = instr->immediates;
  return instr_result(insert);
}

// From an operand for each lane, or from one for all.
ValueId lower_vector(Lowering *lowering, const Instr *instr) {
  const Type *type = lowered_result(lowering, instr);
  ValueId vector = emit_constant(lowering, constant_poison(lowering_arena(lowering), type));
  bool is_splat = instr->operands.count < type->count;
  for (uint32_t i = 0; i < instr->operands.count; i++)
    vector = EMIT_VALUE(lowering, "llvm.insertelement", type, vector, instr->operands.items[i],
                        emit_int(lowering, type_int(64), i));
  if (!is_splat)
    return vector;
  Instr *shuffle = EMIT(&lowering->at, "llvm.shufflevector", type, vector, vector);
  for (uint64_t i = 0; i < type->count; i++)
    LIST_PUSH(lowering_arena(lowering), shuffle->immediates, 0);
  return instr_result(shuffle);
}
