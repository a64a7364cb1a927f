// Constants, and the constant expressions that are an address or a splat.
#include "oracle/read/llvm/reader.h"

#include "oracle/ir/layout.h"

#include <stdlib.h>

static const Constant *keep(LlvmReader *reader, Constant constant) {
  return arena_copy(reader->module->arena, &constant, sizeof constant);
}

// The C API's getters stop at 64 bits.
static Bits integer_bits(LlvmReader *reader, LLVMValueRef integer) {
  uint32_t width = LLVMGetIntTypeWidth(LLVMTypeOf(integer));
  if (width <= 64)
    return bits_from_word(NULL, width, LLVMConstIntGetZExtValue(integer));
  Bits bits;
  const char *text = take_message(&reader->scratch, LLVMPrintValueToString(integer));
  if (!bits_parse(reader->module->arena, strchr(text, ' ') + 1, width, &bits))
    refuse(reader, "the constant %s", text);
  return bits;
}

// Reading a float as a double would quiet a signalling NaN.
static const Constant *read_number(LlvmReader *reader, LLVMValueRef number, const Type *type) {
  if (type->kind == TYPE_VECTOR)
    return constant_splat(reader->module->arena, type,
                          read_llvm_constant(reader, LLVMGetAggregateElement(number, 0)));
  if (type->kind == TYPE_FLOAT)
    number = LLVMConstBitCast(number, LLVMIntTypeInContext(reader->context, type->width));
  return constant_bits(reader->module->arena, type, integer_bits(reader, number));
}

static const Constant *read_composite(LlvmReader *reader, LLVMValueRef value, const Type *type) {
  const Constant **members = ARENA_ARRAY(&reader->scratch, const Constant *, type->count);
  for (uint32_t i = 0; i < type->count; i++) {
    members[i] = read_llvm_constant(reader, LLVMGetAggregateElement(value, i));
    if (!members[i])
      return NULL;
  }
  return constant_composite(reader->module->arena, type, members);
}

static bool may_be_interposed(const LlvmReader *reader, LLVMValueRef symbol) {
  static const char flag[] = "SemanticInterposition";
  LLVMLinkage linkage = LLVMGetLinkage(symbol);
  if (linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage)
    return false;
  return (linkage != LLVMExternalLinkage && linkage != LLVMLinkOnceODRLinkage &&
          linkage != LLVMWeakODRLinkage && linkage != LLVMAvailableExternallyLinkage) ||
         (LLVMGetVisibility(symbol) == LLVMDefaultVisibility &&
          LLVMGetModuleFlag(reader->source, flag, sizeof flag - 1));
}

// An alias stays with the definition in this module, even if the linker takes another for its name.
LLVMValueRef resolve_aliases(const LlvmReader *reader, LLVMValueRef value) {
  while (LLVMIsAGlobalAlias(value) && !may_be_interposed(reader, value)) {
    LLVMValueRef base = LLVMAliasGetAliasee(value);
    while (LLVMIsAConstantExpr(base))
      base = LLVMGetOperand(base, 0);
    if (!LLVMIsAGlobalValue(base) || may_be_interposed(reader, base))
      break;
    value = LLVMAliasGetAliasee(value);
  }
  return value;
}

// An initialiser may point to a global with no semantics, which matters only to what follows it.
const char *read_symbol_name(LlvmReader *reader, LLVMValueRef symbol) {
  const char *name = arena_string(reader->module->arena, llvm_value_name(symbol));
  const char *refusal = recall(&reader->refusals, symbol);
  if (refusal && (reader->function || LLVMIsAFunction(symbol)))
    refuse(reader, "%s, in @%s", refusal, name);
  return name;
}

static const Constant *read_symbol(LlvmReader *reader, LLVMValueRef symbol, const Type *type) {
  const char *name = read_symbol_name(reader, symbol);
  if (LLVMIsAFunction(symbol) && LLVMHasPrefixData(symbol))
    refuse(reader, "the address of @%s, which has prefix data", name);
  return keep(reader, (Constant){.kind = CONSTANT_ADDRESS, .type = type, .symbol = name});
}

uint32_t read_gep_flags(LLVMValueRef gep) {
  LLVMGEPNoWrapFlags flags = LLVMGEPGetNoWrapFlags(gep);
  return (flags & LLVMGEPFlagInBounds ? FLAG_INBOUNDS : 0U) |
         (flags & LLVMGEPFlagNUSW ? FLAG_NUSW : 0U) | (flags & LLVMGEPFlagNUW ? FLAG_NUW : 0U);
}

// Fails unless every index is a constant that steps forward, without leaving the index type.
static bool forward_offset(LlvmReader *reader, LLVMValueRef gep, uint32_t space, int64_t *total) {
  const Layout *layout = layout_of(reader->module->data_layout);
  const Type *type = read_llvm_type(reader, LLVMGetGEPSourceElementType(gep));
  uint64_t most = width_mask(MIN(layout_index_width(layout, space), 64) - 1);
  for (uint32_t i = 1; i < (uint32_t)LLVMGetNumOperands(gep); i++) {
    const Constant *index = read_llvm_constant(reader, LLVMGetOperand(gep, i));
    if (!index || index->kind != CONSTANT_BITS || index->bits.width > 64 ||
        bits_is_negative(index->bits) || type_is_scalable(type) ||
        (i > 1 && type->kind == TYPE_VECTOR))
      return false;
    uint64_t step = 0;
    if (i > 1 && type->kind == TYPE_STRUCT)
      step = layout_member_offset(layout, type, index->bits.word);
    else if (__builtin_mul_overflow(layout_size(layout, i > 1 ? type->element : type),
                                    index->bits.word, &step))
      return false;
    if (index->bits.word > most || step > most - (uint64_t)*total)
      return false;
    *total += (int64_t)step;
    type = i > 1 ? type_member(type, index->bits.word) : type;
  }
  return true;
}

// The bytes that a symbol's object is sure to have, or 0.
static int64_t least_size(LlvmReader *reader, const char *name) {
  const Global *global = module_global(reader->module, name);
  if (!global || global->symbol.linkage == LINKAGE_EXTERN_WEAK)
    return 0;
  return (int64_t)MIN(layout_size(layout_of(reader->module->data_layout), global->type), INT64_MAX);
}

// `inrange` says nothing if it takes in the whole object, as it does for a class with one vtable.
static bool read_range(LlvmReader *reader, LLVMValueRef gep, int64_t size, Constant *address) {
  if (!strstr(expression_heading(reader, gep), "inrange"))
    return true;
  char *text = take_message(&reader->scratch, LLVMPrintValueToString(gep));
  int64_t low = strtoll(strstr(text, "inrange(") + strlen("inrange("), &text, 10);
  int64_t high = strtoll(text + 1, NULL, 10);
  if (!size || low > -address->offset || high < size - address->offset)
    memcpy(address->range, (int64_t[]){low, high}, sizeof address->range);
  return low < high && (address->offset || !constant_is_confined(address));
}

// One step of any sign over bytes, which is how LLVM's folder leaves an address.
static bool byte_offset(LlvmReader *reader, LLVMValueRef gep, uint32_t space, int64_t *offset) {
  uint32_t width = layout_index_width(layout_of(reader->module->data_layout), space);
  if (LLVMGetNumOperands(gep) != 2 ||
      LLVMGetGEPSourceElementType(gep) != LLVMInt8TypeInContext(reader->context))
    return false;
  const Constant *index = read_llvm_constant(reader, LLVMGetOperand(gep, 1));
  if (!index || index->kind != CONSTANT_BITS || index->bits.width != width || width > 64)
    return false;
  *offset = bits_to_int(index->bits);
  return true;
}

// Going forward, `inbounds` implies the other flags, and inside the object all of them hold. An
// initialiser then goes without them, since passes add them there and only bytes are compared.
static const Constant *read_offset_address(LlvmReader *reader, LLVMValueRef gep,
                                           const Constant *base) {
  if (base->kind != CONSTANT_ADDRESS)
    return NULL;
  uint32_t flags = read_gep_flags(gep), space = base->type->address_space;
  Constant address = *base;
  if (base->offset < 0 ||
      !(forward_offset(reader, gep, space, &address.offset) ||
        (!flags && !base->offset && byte_offset(reader, gep, space, &address.offset))))
    return NULL;
  int64_t size = least_size(reader, base->symbol);
  bool is_inside = size && address.offset >= 0 && address.offset <= size;
  address.inbounds = flags & FLAG_INBOUNDS && (reader->function || !is_inside);
  if ((!is_inside && (base->offset || (flags && !address.inbounds))) ||
      constant_is_confined(base) || !read_range(reader, gep, size, &address))
    return NULL;
  return keep(reader, address);
}

// An integer as wide as a pointer, made from an address and then moved by a constant.
static const Constant *read_moved_integer(LlvmReader *reader, LLVMValueRef sum,
                                          const Constant *first) {
  const Layout *layout = layout_of(reader->module->data_layout);
  const Constant *step = read_llvm_constant(reader, LLVMGetOperand(sum, 1));
  const Global *global = first->symbol ? module_global(reader->module, first->symbol) : NULL;
  uint32_t space = global ? global->address_space : 0, width = first->type->width;
  if (first->kind != CONSTANT_ADDRESS || first->inbounds || constant_is_confined(first) || !step ||
      step->kind != CONSTANT_BITS || width > MIN(layout_index_width(layout, space), 64) ||
      strlen(expression_heading(reader, sum)) > strlen("add "))
    return NULL;
  Constant moved = *first;
  uint64_t distance = LLVMGetConstOpcode(sum) == LLVMAdd ? step->bits.word : -step->bits.word;
  moved.offset = word_signed((uint64_t)first->offset + distance, width);
  return keep(reader, moved);
}

// A scalable splat is a shuffle of an insertion into lane 0.
static const Constant *read_splat(LlvmReader *reader, LLVMValueRef shuffle, const Type *type) {
  LLVMValueRef insertion = LLVMGetOperand(shuffle, 0);
  if (!type->scalable || !LLVMIsAConstantExpr(insertion) ||
      LLVMGetConstOpcode(insertion) != LLVMInsertElement ||
      !LLVMIsNull(LLVMGetOperand(insertion, 2)))
    return NULL;
  const Constant *scalar = read_llvm_constant(reader, LLVMGetOperand(insertion, 1));
  return scalar ? constant_splat(reader->module->arena, type, scalar) : NULL;
}

static const Constant *read_expression(LlvmReader *reader, LLVMValueRef value, const Type *type) {
  LLVMOpcode opcode = LLVMGetConstOpcode(value);
  if (opcode == LLVMShuffleVector)
    return read_splat(reader, value, type);
  const Constant *first = read_llvm_constant(reader, LLVMGetOperand(value, 0));
  if (!first || type->kind == TYPE_VECTOR)
    return NULL;
  if (opcode == LLVMGetElementPtr)
    return read_offset_address(reader, value, first);
  if (!reader->function && (opcode == LLVMAdd || opcode == LLVMSub))
    return read_moved_integer(reader, value, first);
  Constant cast = *first;
  cast.type = type;
  if (opcode == LLVMPtrToInt && first->kind == CONSTANT_ADDRESS)
    return keep(reader, cast);
  if (opcode != LLVMIntToPtr || first->kind != CONSTANT_BITS || first->bits.width > 64)
    return NULL;
  uint32_t width =
      layout_pointer_width(layout_of(reader->module->data_layout), type->address_space);
  cast.bits = bits_from_word(reader->module->arena, width, first->bits.word);
  return keep(reader, cast);
}

// LLVMGetValueKind is of no use, since LLVM 23 numbers the kinds otherwise.
static const Constant *translate(LlvmReader *reader, LLVMValueRef value) {
  Arena *arena = reader->module->arena;
  const Type *type = read_llvm_type(reader, LLVMTypeOf(value));
  if (LLVMIsAPoisonValue(value))
    return constant_poison(arena, type);
  if (LLVMIsAUndefValue(value))
    return constant_undef(arena, type);
  if (LLVMIsAConstantAggregateZero(value) || LLVMIsAConstantPointerNull(value))
    return constant_zero(arena, type);
  if (LLVMIsAConstantInt(value) || LLVMIsAConstantFP(value))
    return read_number(reader, value, type);
  if (LLVMIsAConstantArray(value) || LLVMIsAConstantStruct(value) || LLVMIsAConstantVector(value) ||
      LLVMIsAConstantDataSequential(value))
    return read_composite(reader, value, type);
  if (LLVMIsAFunction(value) || LLVMIsAGlobalVariable(value))
    return read_symbol(reader, value, type);
  if (LLVMIsAConstantExpr(value))
    return read_expression(reader, value, type);
  if (LLVMIsAGlobalAlias(value))
    refuse(reader, "the alias @%s, which the linker may replace", llvm_value_name(value));
  if (LLVMIsAGlobalIFunc(value))
    refuse(reader, "the ifunc @%s", llvm_value_name(value));
  refuse(reader, "the constant %s", take_message(&reader->scratch, LLVMPrintValueToString(value)));
}

// An address is not kept, because its symbol may yet turn out to have no semantics.
const Constant *read_llvm_constant(LlvmReader *reader, LLVMValueRef constant) {
  const Constant *result = recall(&reader->known, constant);
  if (result)
    return result;
  result = translate(reader, resolve_aliases(reader, constant));
  if (result && !constant_contains(result, CONSTANT_ADDRESS))
    remember(&reader->arena, &reader->known, constant, result);
  return result;
}
