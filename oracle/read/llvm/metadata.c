// Metadata. Each of LLVM's own kinds has a meaning here, is listed as harmless, or is refused by
// name. Kinds that a file makes up mean nothing to LLVM either.
#include "oracle/read/llvm/reader.h"

// Debugging, profiles, and hints that promise nothing.
static const char *const harmless_names[] = {
    "DIAssignID",    "annotation",     "associated",  "callsite",      "dbg",
    "exclude",       "func_sanitize",  "irr_loop",    "kcfi_type",     "llvm.loop",
    "make.implicit", "memprof",        "nontemporal", "nosanitize",    "pcsections",
    "prof",          "section_prefix", "type",        "unpredictable", "vcall_visibility"};

// The operands of a node that holds only integers.
static const Bits *read_integers(LlvmReader *reader, LLVMValueRef node, uint32_t *count) {
  *count = LLVMGetMDNodeNumOperands(node);
  LLVMValueRef *operands = ARENA_ARRAY(&reader->scratch, LLVMValueRef, *count);
  LLVMGetMDNodeOperands(node, operands);
  Bits *integers = ARENA_ARRAY(&reader->scratch, Bits, *count);
  for (uint32_t i = 0; i < *count; i++)
    integers[i] = read_llvm_constant(reader, operands[i])->bits;
  return integers;
}

static void read_ranges(LlvmReader *reader, LLVMValueRef node, ValueAttributes *into) {
  if (into->range_count)
    refuse(reader, "!range beside a range attribute");
  uint32_t count;
  const Bits *bounds = read_integers(reader, node, &count);
  Range *ranges = ARENA_ARRAY(reader->module->arena, Range, count / 2);
  for (uint32_t i = 0; i + 1 < count; i += 2)
    ranges[i / 2] = (Range){bounds[i], bounds[i + 1]};
  into->ranges = ranges;
  into->range_count = count / 2;
}

static bool read_promise(LlvmReader *reader, const char *name, LLVMValueRef holder,
                         LLVMValueRef node, ValueAttributes *into) {
  uint32_t count;
  bool is_range = strcmp(name, "range") == 0;
  if (!is_range && !LLVMIsALoadInst(holder))
    return false;
  if (is_range)
    read_ranges(reader, node, into);
  else if (strcmp(name, "noundef") == 0)
    into->flags |= VALUE_NOUNDEF;
  else if (strcmp(name, "nonnull") == 0)
    into->flags |= VALUE_NONNULL;
  else if (strcmp(name, "align") == 0)
    into->align = read_integers(reader, node, &count)->word;
  else if (strcmp(name, "dereferenceable") == 0)
    into->dereferenceable = read_integers(reader, node, &count)->word;
  else if (strcmp(name, "dereferenceable_or_null") == 0)
    into->dereferenceable_or_null = read_integers(reader, node, &count)->word;
  else
    return false;
  return true;
}

ValueAttributes read_llvm_metadata(LlvmReader *reader, LLVMValueRef holder,
                                   ValueAttributes promises) {
  bool is_instruction = LLVMIsAInstruction(holder);
  if (is_instruction && !LLVMHasMetadata(holder))
    return promises;
  size_t count;
  LLVMValueMetadataEntry *entries =
      is_instruction ? LLVMInstructionGetAllMetadataOtherThanDebugLoc(holder, &count)
                     : LLVMGlobalCopyAllMetadata(holder, &count);
  unsigned *kinds = ARENA_ARRAY(&reader->scratch, unsigned, count);
  for (unsigned i = 0; i < count; i++)
    kinds[i] = LLVMValueMetadataEntriesGetKind(entries, i);
  LLVMDisposeValueMetadataEntries(entries);

  const Predicates harmless = {COUNT_OF(harmless_names), harmless_names};
  for (unsigned i = 0; i < count; i++) {
    if (kinds[i] >= reader->first_custom_metadata)
      continue;
    const char *name = metadata_name(reader, kinds[i]);
    if (predicate_named(&harmless, name) < 0 &&
        !(is_instruction &&
          read_promise(reader, name, holder, LLVMGetMetadata(holder, kinds[i]), &promises)))
      refuse(reader, "the metadata !%s", name);
  }
  return promises;
}
