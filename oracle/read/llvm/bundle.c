// Operand bundles (LangRef, Assume Operand Bundles).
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

// The second argument, if that is a constant and any third is zero; else 0.
static uint64_t amount_of(Bundle bundle) {
  if (bundle.count < 2 || !LLVMIsAConstantInt(bundle.arguments[1]) ||
      LLVMGetIntTypeWidth(LLVMTypeOf(bundle.arguments[1])) > 64 ||
      (bundle.count > 2 && !LLVMIsNull(bundle.arguments[2])))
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
  if (strcmp(bundle.tag, "dereferenceable") == 0 && amount)
    return (ValueAttributes){.flags = VALUE_NOUNDEF, .dereferenceable = amount};
  return (ValueAttributes){0};
}

void read_llvm_bundles(LlvmReader *reader, LLVMValueRef call, bool is_assumption) {
  Arena *arena = reader->module->arena;
  for (unsigned i = 0; i < LLVMGetNumOperandBundles(call); i++) {
    Bundle bundle = bundle_at(reader, call, i);
    if (is_assumption && (strcmp(bundle.tag, "ignore") == 0 || strcmp(bundle.tag, "cold") == 0))
      continue;
    ValueAttributes facts = is_assumption ? facts_of(bundle) : (ValueAttributes){0};
    if (!facts.flags)
      refuse(reader, "the operand bundle \"%s\"", bundle.tag);
    ValueId subject = read_llvm_operand(reader, bundle.arguments[0]);
    Instr *instr = EMIT(&reader->cursor, "llvm.assume_bundle", NULL, subject);
    instr->attributes = ARENA_NEW(arena, CallAttributes);
    *attributes_edit_parameter(arena, instr->attributes, 0) = facts;
  }
}
