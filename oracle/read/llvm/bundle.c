// What a call assumes: its operand bundles (LangRef, Assume Operand Bundles) and its `!callees`.
#include "oracle/read/llvm/reader.h"

typedef struct {
  const char *tag;
  uint32_t count;
  LLVMValueRef *arguments;
} Bundle;

static Bundle bundle_at(LlvmReader *reader, LLVMValueRef call, unsigned index) {
  LLVMOperandBundleRef theirs = LLVMGetOperandBundleAtIndex(call, index);
  size_t length;
  const char *tag = LLVMGetOperandBundleTag(theirs, &length);
  Bundle bundle = {arena_text(&reader->scratch, tag, length), LLVMGetNumOperandBundleArgs(theirs)};
  bundle.arguments = ARENA_ARRAY(&reader->scratch, LLVMValueRef, bundle.count);
  for (uint32_t i = 0; i < bundle.count; i++)
    bundle.arguments[i] = LLVMGetOperandBundleArgAtIndex(theirs, i);
  LLVMDisposeOperandBundle(theirs);
  return bundle;
}

// The second argument, if that is a constant; else 0.
static uint64_t amount_of(Bundle bundle) {
  if (bundle.count < 2 || !LLVMIsAConstantInt(bundle.arguments[1]) ||
      LLVMGetIntTypeWidth(LLVMTypeOf(bundle.arguments[1])) > 64)
    return 0;
  return LLVMConstIntGetZExtValue(bundle.arguments[1]);
}

// Returns an empty record for a bundle that no attribute can state.
static ValueAttributes facts_of(Bundle bundle) {
  uint64_t amount = amount_of(bundle);
  if (strcmp(bundle.tag, "noundef") == 0 && bundle.count == 1)
    return (ValueAttributes){.flags = VALUE_NOUNDEF};
  if (strcmp(bundle.tag, "nonnull") == 0 && bundle.count == 1)
    return (ValueAttributes){.flags = VALUE_NOUNDEF | VALUE_NONNULL};
  if (strcmp(bundle.tag, "align") == 0 && __builtin_popcountll(amount) == 1)
    return (ValueAttributes){.flags = VALUE_NOUNDEF, .align = amount};
  if (strcmp(bundle.tag, "dereferenceable") == 0 && amount && bundle.count == 2)
    return (ValueAttributes){.flags = VALUE_NOUNDEF, .dereferenceable = amount};
  return (ValueAttributes){0};
}

static ValueId integer(LlvmReader *reader, const Type *type, int64_t value) {
  return function_add_constant(reader->function, constant_int(reader->module->arena, type, value));
}

static ValueId apply(LlvmReader *reader, const char *op_name, ValueId a, ValueId b) {
  return instr_result(EMIT(&reader->cursor, op_name, value_type(reader->function, a), a, b));
}

static ValueId are_equal(LlvmReader *reader, ValueId a, ValueId b) {
  Instr *test = EMIT(&reader->cursor, "llvm.icmp", type_int(1), a, b);
  test->predicate = ICMP_EQ;
  return instr_result(test);
}

// The third argument of "align" says how far the pointer lies past an aligned place.
static ValueId aligned_place(LlvmReader *reader, Bundle bundle) {
  ValueId pointer = read_llvm_operand(reader, bundle.arguments[0]);
  if (bundle.count < 3 || LLVMIsNull(bundle.arguments[2]))
    return pointer;
  ValueId offset = read_llvm_operand(reader, bundle.arguments[2]);
  ValueId back =
      apply(reader, "llvm.sub", integer(reader, value_type(reader->function, offset), 0), offset);
  ValueId place = apply(reader, "llvm.getelementptr", pointer, back);
  value_of(reader->function, place)->instr->type = type_int(8);
  return place;
}

// Only null has an alignment that is no power of two.
static void assume_any_alignment(LlvmReader *reader, ValueId place, ValueId align) {
  const Type *type = value_type(reader->function, align), *pointer = type_pointer(0);
  if (value_type(reader->function, place) != pointer)
    refuse(reader, "the operand bundle \"align\" in another address space");
  ValueId zero = integer(reader, type, 0), one = integer(reader, type, 1);
  ValueId address = instr_result(EMIT(&reader->cursor, "llvm.ptrtoint", type, place));
  ValueId low = apply(reader, "llvm.and", address, apply(reader, "llvm.sub", align, one));
  ValueId ones = instr_result(EMIT(&reader->cursor, "llvm.intr.ctpop", type, align));
  ValueId is_aligned =
      apply(reader, "llvm.and", are_equal(reader, ones, one), are_equal(reader, low, zero));
  ValueId null =
      function_add_constant(reader->function, constant_zero(reader->module->arena, pointer));
  EMIT(&reader->cursor, "llvm.intr.assume", NULL,
       apply(reader, "llvm.or", is_aligned, are_equal(reader, place, null)));
}

void read_llvm_bundles(LlvmReader *reader, LLVMValueRef call, bool is_assumption) {
  Arena *arena = reader->module->arena;
  for (unsigned i = 0; i < LLVMGetNumOperandBundles(call); i++) {
    Bundle bundle = bundle_at(reader, call, i);
    if (is_assumption && (strcmp(bundle.tag, "ignore") == 0 || strcmp(bundle.tag, "cold") == 0))
      continue;
    bool aligns = is_assumption && strcmp(bundle.tag, "align") == 0;
    ValueAttributes facts = is_assumption ? facts_of(bundle) : (ValueAttributes){0};
    if (!facts.flags && !aligns)
      refuse(reader, "the operand bundle \"%s\"", bundle.tag);
    ValueId subject =
        aligns ? aligned_place(reader, bundle) : read_llvm_operand(reader, bundle.arguments[0]);
    if (!facts.flags) {
      assume_any_alignment(reader, subject, read_llvm_operand(reader, bundle.arguments[1]));
      continue;
    }
    Instr *instr = EMIT(&reader->cursor, "llvm.assume_bundle", NULL, subject);
    instr->attributes = ARENA_NEW(arena, CallAttributes);
    *attributes_edit_parameter(arena, instr->attributes, 0) = facts;
  }
}

void read_llvm_callees(LlvmReader *reader, LLVMValueRef call, ValueId pointer) {
  unsigned kind = LLVMGetMDKindIDInContext(reader->context, "callees", strlen("callees"));
  NodeOperands callees = node_operands(reader, LLVMGetMetadata(call, kind));
  if (!callees.count)
    return;
  pointer = pointer == NO_VALUE ? read_llvm_operand(reader, LLVMGetCalledValue(call)) : pointer;
  ValueId is_listed = integer(reader, type_int(1), 0);
  for (uint32_t i = 0; i < callees.count; i++) {
    if (!callees.items[i] || !LLVMIsAConstant(callees.items[i]) ||
        LLVMTypeOf(callees.items[i]) != LLVMTypeOf(LLVMGetCalledValue(call)))
      refuse(reader, "a member of !callees that is no function");
    is_listed = apply(reader, "llvm.or", is_listed,
                      are_equal(reader, pointer, read_llvm_operand(reader, callees.items[i])));
  }
  EMIT(&reader->cursor, "llvm.assume_callee", NULL, is_listed);
}
