// Metadata, as oracle/ir/attribute_table.c lists it. Kinds that a file makes up mean nothing to
// LLVM either.
#include "oracle/read/llvm/reader.h"

NodeOperands node_operands(LlvmReader *reader, LLVMValueRef node) {
  if (!node || !LLVMIsAMDNode(node))
    return (NodeOperands){0};
  uint32_t count = LLVMGetMDNodeNumOperands(node);
  LLVMValueRef *items = ARENA_ARRAY(&reader->scratch, LLVMValueRef, count);
  LLVMGetMDNodeOperands(node, items);
  return (NodeOperands){count, items};
}

const char *metadata_string(LlvmReader *reader, LLVMValueRef value) {
  if (!value || !LLVMIsAMDString(value))
    return NULL;
  unsigned length;
  const char *text = LLVMGetMDString(value, &length);
  return arena_text(&reader->scratch, length ? text : "", length);
}

// LLVM's verifier has seen to it that these nodes hold integers.
static Bits integer_at(LlvmReader *reader, NodeOperands operands, uint32_t index) {
  return read_llvm_constant(reader, operands.items[index])->bits;
}

static void read_ranges(LlvmReader *reader, NodeOperands bounds, ValueAttributes *into) {
  ValueAttributes stated = *into;
  Range *ranges = ARENA_ARRAY(reader->module->arena, Range, bounds.count / 2);
  for (uint32_t i = 0; i + 1 < bounds.count; i += 2)
    ranges[i / 2] = (Range){integer_at(reader, bounds, i), integer_at(reader, bounds, i + 1)};
  into->ranges = ranges;
  into->range_count = bounds.count / 2;
  if (stated.range_count && !value_attributes_equal(&stated, into))
    refuse(reader, "!range beside another range attribute");
}

// The node starts with itself, and may hold places in the source.
static void read_loop(LlvmReader *reader, NodeOperands loop, Place place, CallAttributes *into) {
  for (uint32_t i = 1; i < loop.count; i++) {
    NodeOperands property = node_operands(reader, loop.items[i]);
    const char *name = property.count ? metadata_string(reader, property.items[0]) : NULL;
    if (!name || strncmp(name, "llvm.", strlen("llvm.")) != 0)
      continue;
    const AttributeRow *row = attribute_row(name, IN_LOOP);
    if (!row || (row->bits && place != AT_BRANCH))
      refuse(reader, "the metadata !%s", name);
    into->flags |= row->bits;
  }
}

static Place place_of(LLVMValueRef holder) {
  if (!LLVMIsAInstruction(holder))
    return AT_OTHER;
  if (LLVMIsALoadInst(holder))
    return AT_LOAD;
  if (LLVMIsACallInst(holder) || LLVMIsAInvokeInst(holder) || LLVMIsAVAArgInst(holder))
    return AT_CALL;
  if (LLVMIsAStoreInst(holder) || LLVMIsAAtomicRMWInst(holder) ||
      LLVMIsAAtomicCmpXchgInst(holder) || LLVMIsAFenceInst(holder))
    return AT_WRITE;
  return LLVMIsATerminatorInst(holder) ? AT_BRANCH : AT_OTHER;
}

static const AttributeRow *row_of(LlvmReader *reader, unsigned kind, Place place) {
  const unsigned key[] = {kind, place};
  const AttributeRow *row = map_get(&reader->rows, key, sizeof key);
  if (row)
    return row;
  const char *name = arena_format(&reader->scratch, "!%s", metadata_name(reader, kind));
  row = attribute_row(name, place);
  if (!row)
    refuse(reader, "the metadata %s", name);
  map_put(&reader->arena, &reader->rows, key, sizeof key, row);
  return row;
}

static void read_promise(LlvmReader *reader, const AttributeRow *row, NodeOperands operands,
                         ValueAttributes *into) {
  if (row->kind == FIELD_RANGES)
    read_ranges(reader, operands, into);
  else if (row->kind == FIELD_NUMBER)
    ATTRIBUTE_FIELD(uint64_t, row, into) = integer_at(reader, operands, 0).word;
  else
    ATTRIBUTE_FIELD(uint32_t, row, into) |= row->bits;
}

void read_llvm_metadata(LlvmReader *reader, LLVMValueRef holder, CallAttributes *into) {
  bool is_instruction = LLVMIsAInstruction(holder);
  if (is_instruction && !LLVMHasMetadata(holder))
    return;
  size_t count;
  LLVMValueMetadataEntry *entries =
      is_instruction ? LLVMInstructionGetAllMetadataOtherThanDebugLoc(holder, &count)
                     : LLVMGlobalCopyAllMetadata(holder, &count);
  unsigned *kinds = ARENA_ARRAY(&reader->scratch, unsigned, count);
  for (unsigned i = 0; i < count; i++)
    kinds[i] = LLVMValueMetadataEntriesGetKind(entries, i);
  LLVMDisposeValueMetadataEntries(entries);

  Place place = place_of(holder);
  Aliasing aliasing = {0};
  for (unsigned i = 0; i < count; i++) {
    if (kinds[i] >= reader->first_custom_metadata)
      continue;
    const AttributeRow *row = row_of(reader, kinds[i], place);
    if (row->kind == FIELD_NONE || !is_instruction)
      continue;
    LLVMValueRef node = LLVMGetMetadata(holder, kinds[i]);
    if (row->kind == FIELD_LOOP)
      read_loop(reader, node_operands(reader, node), place, into);
    else if (row->record == RECORD_ALIASING)
      read_alias_metadata(reader, row, node, &aliasing);
    else
      read_promise(reader, row, node_operands(reader, node), &into->result);
  }
  into->aliasing = aliasing_intern(aliasing);
}
