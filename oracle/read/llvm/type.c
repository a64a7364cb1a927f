// Types. A named struct is read as its members, so that two files need not agree on its name.
#include "oracle/read/llvm/reader.h"

#include "oracle/support/limits.h"

// Named structs that hold each other twice make a short text of a type that is vast written out.
enum { MOST_TYPE_PARTS = 16 * LIMIT_LANES };

static const Type *read_nested(LlvmReader *reader, LLVMTypeRef type, uint32_t depth);

// Stops counting once it is past `most`.
static uint32_t count_parts(const Type *type, uint32_t most) {
  uint32_t parts = 1 + (type->element ? count_parts(type->element, most) : 0);
  for (uint32_t i = 0; type->members && i < type->count && parts <= most; i++)
    parts += count_parts(type->members[i], most - parts);
  return parts;
}

static const Type *read_struct(LlvmReader *reader, LLVMTypeRef type, uint32_t depth) {
  if (LLVMIsOpaqueStruct(type))
    refuse(reader, "an opaque struct");
  uint32_t count = LLVMCountStructElementTypes(type);
  const Type **members = ARENA_ARRAY(&reader->scratch, const Type *, count);
  for (uint32_t i = 0; i < count; i++)
    members[i] = read_nested(reader, LLVMStructGetTypeAtIndex(type, i), depth + 1);
  return type_intern((Type){.kind = TYPE_STRUCT,
                            .family = FAMILY_LLVM,
                            .packed = LLVMIsPackedStruct(type),
                            .count = count,
                            .members = members});
}

static const Type *read_function_type(LlvmReader *reader, LLVMTypeRef type, uint32_t depth) {
  uint32_t count = LLVMCountParamTypes(type);
  LLVMTypeRef *parameters = ARENA_ARRAY(&reader->scratch, LLVMTypeRef, count);
  LLVMGetParamTypes(type, parameters);
  const Type **members = ARENA_ARRAY(&reader->scratch, const Type *, count);
  for (uint32_t i = 0; i < count; i++)
    members[i] = read_nested(reader, parameters[i], depth + 1);
  return type_intern((Type){.kind = TYPE_FUNCTION,
                            .family = FAMILY_LLVM,
                            .variadic = LLVMIsFunctionVarArg(type),
                            .element = read_nested(reader, LLVMGetReturnType(type), depth + 1),
                            .count = count,
                            .members = members});
}

static const Type *translate(LlvmReader *reader, LLVMTypeRef type, uint32_t depth) {
  LLVMTypeKind kind = LLVMGetTypeKind(type);
  switch (kind) {
  case LLVMVoidTypeKind:
    return type_void();
  case LLVMIntegerTypeKind:
    if (LLVMGetIntTypeWidth(type) > LIMIT_INTEGER_WIDTH)
      refuse_past_limit(reader, "an integer", LIMIT_INTEGER_WIDTH, "bits");
    return type_int(LLVMGetIntTypeWidth(type));
  case LLVMHalfTypeKind:
    return type_float(FLOAT_HALF);
  case LLVMBFloatTypeKind:
    return type_float(FLOAT_BFLOAT);
  case LLVMFloatTypeKind:
    return type_float(FLOAT_SINGLE);
  case LLVMDoubleTypeKind:
    return type_float(FLOAT_DOUBLE);
  case LLVMPointerTypeKind:
    return type_pointer(LLVMGetPointerAddressSpace(type));
  case LLVMVectorTypeKind:
  case LLVMScalableVectorTypeKind:
    return type_vector(read_nested(reader, LLVMGetElementType(type), depth + 1),
                       LLVMGetVectorSize(type), kind == LLVMScalableVectorTypeKind);
  case LLVMArrayTypeKind:
    return type_array(FAMILY_LLVM, read_nested(reader, LLVMGetElementType(type), depth + 1),
                      LLVMGetArrayLength2(type));
  case LLVMStructTypeKind:
    return read_struct(reader, type, depth);
  case LLVMFunctionTypeKind:
    return read_function_type(reader, type, depth);
  default:
    refuse(reader, "the type %s", take_message(&reader->scratch, LLVMPrintTypeToString(type)));
  }
}

static const Type *read_nested(LlvmReader *reader, LLVMTypeRef type, uint32_t depth) {
  const Type *result = recall(&reader->known, type);
  if (result)
    return result;
  if (depth > LIMIT_NESTING)
    refuse_past_limit(reader, "a type", LIMIT_NESTING, "levels");
  result = translate(reader, type, depth);
  if (count_parts(result, MOST_TYPE_PARTS) > MOST_TYPE_PARTS)
    refuse_past_limit(reader, "a type", MOST_TYPE_PARTS, "parts");
  remember(&reader->arena, &reader->known, type, result);
  return result;
}

const Type *read_llvm_type(LlvmReader *reader, LLVMTypeRef type) {
  return read_nested(reader, type, 0);
}

const Type *read_llvm_value_type(LlvmReader *reader, LLVMValueRef value) {
  const Type *type = read_llvm_type(reader, LLVMTypeOf(value));
  if (type_lane_count(type, 1) > LIMIT_LANES)
    refuse_past_limit(reader, "a value", LIMIT_LANES, "lanes");
  return type;
}
