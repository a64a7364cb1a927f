// Attributes, as oracle/ir/attribute_table.c lists them. Their arguments are read from LLVM's print
// of them, since their encodings change between versions.
#include "oracle/read/llvm/reader.h"

#include <stdlib.h>

// Each of these returns false at a word that it does not know.

// "i8 0, 10"
static bool read_range(LlvmReader *reader, char *text, const AttributeRow *row, void *record) {
  Arena *arena = reader->module->arena;
  uint32_t width = (uint32_t)strtoul(strsep(&text, " ") + 1, NULL, 10);
  Range *range = ARENA_NEW(arena, Range);
  ATTRIBUTE_FIELD(uint32_t, row, record) = 1;
  ATTRIBUTE_ITEMS(Range, row, record) = range;
  return bits_parse(arena, strsep(&text, ","), width, &range->low) && text &&
         bits_parse(arena, text + 1, width, &range->high);
}

// "(0, 4), (8, 12)"
static bool read_offsets(LlvmReader *reader, char *text, const AttributeRow *row, void *record) {
  LIST(Range) ranges = {0};
  while ((text = strchr(text, '('))) {
    Bits low = bits_from_int(NULL, 64, strtoll(text + 1, &text, 10));
    Bits high = bits_from_int(NULL, 64, strtoll(text + 1, &text, 10));
    LIST_PUSH(reader->module->arena, ranges, (Range){low, high});
  }
  ATTRIBUTE_FIELD(uint32_t, row, record) = ranges.count;
  ATTRIBUTE_ITEMS(Range, row, record) = ranges.items;
  return ranges.count;
}

static char *next_word(char **text) {
  *text += *text ? strspn(*text, " ,\"") : 0;
  return *text && **text ? strsep(text, " ,\"") : NULL;
}

static bool read_words(const FlagSpelling *list, char *text, uint32_t *bits) {
  for (const char *word; (word = next_word(&text));) {
    if (!flag_spelled(list, word))
      return false;
    *bits |= flag_spelled(list, word)->bits;
  }
  return true;
}

// "address, ret: address, provenance". The result is as the other ways unless it is named.
static bool read_captures(char *text, uint32_t *uncaptured) {
  char *of_result = strstr(text, "ret:");
  uint32_t other = 0, result = 0;
  if (of_result)
    *of_result = 0;
  if (!read_words(capture_components, text, &other) ||
      (of_result && !read_words(capture_components, of_result + strlen("ret:"), &result)))
    return false;
  *uncaptured = CAPTURE_ANY & ~(other | (of_result ? result : other) * CAPTURE_BY_RESULT);
  return true;
}

// "read, argmem: readwrite"
static bool read_memory(char *text, uint32_t *bans) {
  *bans = NO_READ | NO_WRITE;
  for (char *word; (word = next_word(&text));) {
    uint32_t locations = NO_READ;
    if (strchr(word, ':')) {
      // LLVM 23 has one name for all of a target's own memory.
      static const FlagSpelling newer[] = {{"target_mem", NO_TARGET0_READ | NO_TARGET1_READ}, {0}};
      const char *name = strsep(&word, ":");
      const FlagSpelling *location =
          flag_spelled(newer, name) ? newer : flag_spelled(memory_locations, name);
      word = next_word(&text);
      if (!location || !word)
        return false;
      locations = location->bits;
    }
    const FlagSpelling *access = flag_spelled(memory_accesses, word);
    if (!access)
      return false;
    *bans = (*bans & ~(3 * locations)) | access->bits * locations;
  }
  return true;
}

// "0" or "0,1". `bias` is added to each that is there.
static bool read_pair(char *text, uint32_t bias, uint32_t *pair) {
  const char *word;
  for (uint32_t i = 0; i < 2 && (word = next_word(&text)); i++)
    pair[i] = (uint32_t)strtoul(word, NULL, 10) + bias;
  return !next_word(&text);
}

static bool read_arguments(LlvmReader *reader, LLVMAttributeRef attribute, const AttributeRow *row,
                           void *record) {
  const char *whole = attribute_text(reader, attribute) + strlen(row->name);
  uint32_t *field = &ATTRIBUTE_FIELD(uint32_t, row, record);
  if (row->kind == FIELD_FLAG) {
    *field |= row->bits;
    return !*whole;
  }
  if (*whole != '(')
    return false;
  char *text = arena_text(&reader->scratch, whole + 1, strlen(whole) - 2);
  switch (row->kind) {
  case FIELD_RANGES:
    return read_range(reader, text, row, record);
  case FIELD_OFFSETS:
    return read_offsets(reader, text, row, record);
  case FIELD_CAPTURES:
    return read_captures(text, field);
  case FIELD_MEMORY:
    return read_memory(text, field);
  case FIELD_ALLOCATION_KIND:
    return read_words(allocation_kinds, text, field);
  case FIELD_VSCALE:
  case FIELD_ALLOCATION_SIZE:
    return read_pair(text, row->kind == FIELD_ALLOCATION_SIZE, field);
  default:
    return false;
  }
}

static const char *string_part(Arena *arena, LLVMAttributeRef attribute,
                               const char *(*part)(LLVMAttributeRef, unsigned *)) {
  unsigned length;
  const char *text = part(attribute, &length);
  return arena_text(arena, length ? text : "", length);
}

static void read_field(LlvmReader *reader, LLVMAttributeRef attribute, const AttributeRow *row,
                       void *record) {
  switch (row->kind) {
  case FIELD_NONE:
    break;
  case FIELD_NUMBER:
    ATTRIBUTE_FIELD(uint64_t, row, record) = LLVMGetEnumAttributeValue(attribute);
    break;
  case FIELD_FLOAT_CLASSES:
    ATTRIBUTE_FIELD(uint32_t, row, record) = (uint32_t)LLVMGetEnumAttributeValue(attribute);
    break;
  case FIELD_TYPE:
    ATTRIBUTE_FIELD(const Type *, row, record) =
        read_llvm_type(reader, LLVMGetTypeAttributeValue(attribute));
    break;
  case FIELD_TEXT:
    ATTRIBUTE_FIELD(const char *, row, record) =
        string_part(reader->module->arena, attribute, LLVMGetStringAttributeValue);
    break;
  default:
    if (!read_arguments(reader, attribute, row, record))
      refuse(reader, "the attribute %s", attribute_text(reader, attribute));
  }
}

static const AttributeRow *row_of(LlvmReader *reader, LLVMAttributeRef attribute, Place place) {
  const uintptr_t key[] = {(uintptr_t)attribute, place};
  const AttributeRow *row = map_get(&reader->rows, key, sizeof key);
  if (row)
    return row;
  Arena *arena = &reader->scratch;
  const char *shown, *name;
  if (LLVMIsStringAttribute(attribute)) {
    shown =
        arena_format(arena, "\"%s\"", string_part(arena, attribute, LLVMGetStringAttributeKind));
    name = arena_format(arena, "%s=\"%s\"", shown,
                        string_part(arena, attribute, LLVMGetStringAttributeValue));
  } else {
    shown = attribute_text(reader, attribute);
    name = arena_text(arena, shown, strcspn(shown, " ("));
  }
  row = attribute_row(name, place);
  if (!row)
    refuse(reader, "the attribute %s", shown);
  map_put(&reader->arena, &reader->rows, key, sizeof key, row);
  return row;
}

static void read_at_index(LlvmReader *reader, LLVMValueRef holder, LLVMAttributeIndex index,
                          CallAttributes *into) {
  bool is_function = LLVMIsAFunction(holder);
  unsigned count =
      (is_function ? LLVMGetAttributeCountAtIndex : LLVMGetCallSiteAttributeCount)(holder, index);
  if (!count)
    return;
  LLVMAttributeRef *attributes = ARENA_ARRAY(&reader->scratch, LLVMAttributeRef, count);
  (is_function ? LLVMGetAttributesAtIndex : LLVMGetCallSiteAttributes)(holder, index, attributes);
  Place place = index == (LLVMAttributeIndex)LLVMAttributeFunctionIndex ? ON_FUNCTION
                : index == LLVMAttributeReturnIndex                     ? ON_RESULT
                                                                        : ON_PARAMETER;
  void *record = into;
  if (place != ON_FUNCTION)
    record = place == ON_RESULT ? &into->result
                                : attributes_edit_parameter(reader->module->arena, into, index - 1);
  for (unsigned i = 0; i < count; i++)
    read_field(reader, attributes[i], row_of(reader, attributes[i], place), record);
}

// The last parameter goes first, so that their records are allocated once.
CallAttributes read_llvm_attributes(LlvmReader *reader, LLVMValueRef holder, uint32_t count) {
  CallAttributes attributes = {0};
  for (uint32_t i = count; i > 0; i--)
    read_at_index(reader, holder, i, &attributes);
  read_at_index(reader, holder, LLVMAttributeReturnIndex, &attributes);
  read_at_index(reader, holder, (LLVMAttributeIndex)LLVMAttributeFunctionIndex, &attributes);
  attributes.convention = LLVMIsAFunction(holder) ? LLVMGetFunctionCallConv(holder)
                                                  : LLVMGetInstructionCallConv(holder);
  if (LLVMIsACallInst(holder) && LLVMIsTailCall(holder))
    attributes.flags |=
        CALL_TAIL | (LLVMGetTailCallKind(holder) == LLVMTailCallKindMustTail ? CALL_MUSTTAIL : 0U);
  return attributes;
}
