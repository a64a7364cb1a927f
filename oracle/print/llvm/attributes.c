// Attributes, as oracle/ir/attribute_table.c lists them.
#include "oracle/print/llvm/printer.h"

#include <inttypes.h>

static void print_words(FILE *out, const FlagSpelling *word, uint32_t bits, const char *separator) {
  if (!bits)
    fputs("none", out);
  for (; bits && word->name; word++)
    if (word->bits && (bits & word->bits) == word->bits) {
      bits &= ~word->bits;
      fprintf(out, "%s%s", word->name, bits ? separator : "");
    }
}

static void print_float_classes(FILE *out, uint32_t classes) {
  static const FlagSpelling names[] = {
      {"snan", 1},   {"qnan", 2},   {"ninf", 4},    {"nnorm", 8},  {"nsub", 16}, {"nzero", 32},
      {"pzero", 64}, {"psub", 128}, {"pnorm", 256}, {"pinf", 512}, {0}};
  print_words(out, names, classes, " ");
}

static void print_ranges(FILE *out, const Range *ranges, uint32_t count, bool are_offsets) {
  for (uint32_t i = 0; i < count; i++) {
    if (are_offsets)
      fputs(i ? ", (" : "(", out);
    else
      fprintf(out, "i%u ", ranges[i].low.width);
    bits_print(out, ranges[i].low, true);
    fputs(", ", out);
    bits_print(out, ranges[i].high, true);
    fputs(are_offsets ? ")" : "", out);
  }
}

static void print_captures(FILE *out, uint32_t uncaptured) {
  uint32_t other = ~uncaptured & CAPTURE_WHOLE;
  uint32_t result = ~(uncaptured / CAPTURE_BY_RESULT) & CAPTURE_WHOLE;
  if (other || !result)
    print_words(out, capture_components, other, ", ");
  if (result != other) {
    fputs(other ? ", ret: " : "ret: ", out);
    print_words(out, capture_components, result, ", ");
  }
}

static void print_memory(FILE *out, uint32_t bans) {
  const char *other = memory_access_name(bans, NO_OTHER_READ);
  fputs(other, out);
  for (const FlagSpelling *location = memory_locations; location->name; location++)
    if (memory_access_name(bans, location->bits) != other)
      fprintf(out, ", %s: %s", location->name, memory_access_name(bans, location->bits));
}

static void print_arguments(FILE *out, const AttributeRow *row, const void *record) {
  const uint32_t *field = &ATTRIBUTE_FIELD(uint32_t, row, record);
  switch (row->kind) {
  case FIELD_NUMBER:
    fprintf(out, "%" PRIu64, ATTRIBUTE_FIELD(uint64_t, row, record));
    break;
  case FIELD_TYPE:
    print_llvm_type(out, ATTRIBUTE_FIELD(const Type *, row, record));
    break;
  case FIELD_RANGES:
  case FIELD_OFFSETS:
    print_ranges(out, ATTRIBUTE_ITEMS(Range, row, record), *field, row->kind == FIELD_OFFSETS);
    break;
  case FIELD_FLOAT_CLASSES:
    print_float_classes(out, *field);
    break;
  case FIELD_CAPTURES:
    print_captures(out, *field);
    break;
  case FIELD_MEMORY:
    print_memory(out, *field);
    break;
  case FIELD_VSCALE:
    fprintf(out, "%u,%u", MAX(field[0], 1), field[1]);
    break;
  case FIELD_ALLOCATION_KIND:
    fputc('"', out);
    print_words(out, allocation_kinds, *field, ",");
    fputc('"', out);
    break;
  default:
    fprintf(out, "%u", field[0] - 1);
    if (field[1])
      fprintf(out, ",%u", field[1] - 1);
  }
}

// Several ranges take metadata.
static void print_attribute(FILE *out, const AttributeRow *row, const void *record) {
  if (row->kind == FIELD_RANGES && ATTRIBUTE_FIELD(uint32_t, row, record) > 1)
    return;
  if (row->kind == FIELD_CAPTURES && ATTRIBUTE_FIELD(uint32_t, row, record) == CAPTURE_ANY) {
    fputs(" nocapture", out);
    return;
  }
  fprintf(out, " %s", row->name);
  if (row->kind == FIELD_TEXT) {
    fputc('=', out);
    print_llvm_string(out, ATTRIBUTE_FIELD(const char *, row, record));
  } else if (row->kind != FIELD_FLAG) {
    bool is_bare = strcmp(row->name, "align") == 0;
    fputc(is_bare ? ' ' : '(', out);
    print_arguments(out, row, record);
    fputs(is_bare ? "" : ")", out);
  }
}

void print_llvm_value_attributes(FILE *out, const ValueAttributes *attributes) {
  if (value_attributes_empty(attributes))
    return;
  ValueAttributes left = *attributes;
  for (const AttributeRow *row; (row = attribute_take(RECORD_VALUE, &left, ON_VALUE));)
    print_attribute(out, row, attributes);
}

void print_llvm_call_attributes(FILE *out, const CallAttributes *attributes) {
  CallAttributes left = *attributes;
  for (const AttributeRow *row; (row = attribute_take(RECORD_CALL, &left, ON_FUNCTION));)
    print_attribute(out, row, attributes);
}

void print_llvm_convention(FILE *out, uint32_t convention) {
  if (convention)
    fprintf(out, " cc %u", convention);
}
