#include "oracle/ir/attributes.h"

#include "oracle/ir/attribute_table.h"
#include "oracle/support/list.h"

static const CallAttributes nothing;

bool texts_equal(const char *a, const char *b) { return a && b ? strcmp(a, b) == 0 : a == b; }

const ValueAttributes *attributes_of_parameter(const CallAttributes *attributes, uint32_t index) {
  return attributes && index < attributes->parameter_count ? &attributes->parameters[index]
                                                           : &nothing.result;
}

const ValueAttributes *attributes_of_result(const CallAttributes *attributes) {
  return attributes ? &attributes->result : &nothing.result;
}

ValueAttributes *attributes_edit_parameter(Arena *arena, CallAttributes *attributes,
                                           uint32_t index) {
  if (index >= attributes->parameter_count) {
    ValueAttributes *parameters = ARENA_ARRAY(arena, ValueAttributes, index + 1);
    for (uint32_t i = 0; i < attributes->parameter_count; i++)
      parameters[i] = attributes->parameters[i];
    attributes->parameters = parameters;
    attributes->parameter_count = index + 1;
  }
  return &attributes->parameters[index];
}

static bool holds_ranges(const AttributeRow *row) {
  return row->kind == FIELD_RANGES || row->kind == FIELD_OFFSETS;
}

static bool fields_equal(const AttributeRow *row, const void *a, const void *b) {
  if (row->kind == FIELD_TEXT)
    return texts_equal(ATTRIBUTE_FIELD(const char *, row, a),
                       ATTRIBUTE_FIELD(const char *, row, b));
  if (memcmp(&ATTRIBUTE_FIELD(char, row, a), &ATTRIBUTE_FIELD(char, row, b), row->size) != 0)
    return false;
  for (uint32_t i = 0; holds_ranges(row) && i < ATTRIBUTE_FIELD(uint32_t, row, a); i++) {
    Range first = ATTRIBUTE_ITEMS(Range, row, a)[i], second = ATTRIBUTE_ITEMS(Range, row, b)[i];
    if (!bits_equal(first.low, second.low) || !bits_equal(first.high, second.high))
      return false;
  }
  return true;
}

// Most records are equal byte for byte.
static bool records_equal(Record kind, const void *a, const void *b, size_t size) {
  if (memcmp(a, b, size) == 0)
    return true;
  EACH_STORED_ATTRIBUTE (row)
    if (row->record == kind && !fields_equal(row, a, b))
      return false;
  return true;
}

bool value_attributes_equal(const ValueAttributes *a, const ValueAttributes *b) {
  return records_equal(RECORD_VALUE, a, b, sizeof *a);
}

bool value_attributes_empty(const ValueAttributes *attributes) {
  return value_attributes_equal(attributes, &nothing.result);
}

bool call_attributes_equal(const CallAttributes *a, const CallAttributes *b) {
  a = a ? a : &nothing;
  b = b ? b : &nothing;
  for (uint32_t i = 0; i < MAX(a->parameter_count, b->parameter_count); i++)
    if (!value_attributes_equal(attributes_of_parameter(a, i), attributes_of_parameter(b, i)))
      return false;
  return a->aliasing == b->aliasing && value_attributes_equal(&a->result, &b->result) &&
         records_equal(RECORD_CALL, a, b, sizeof *a);
}

bool atomicity_equal(Atomicity a, Atomicity b) {
  return a.order == b.order && a.on_failure == b.on_failure && a.is_weak == b.is_weak &&
         texts_equal(a.scope, b.scope);
}

static void unshare(Arena *arena, Record kind, void *record) {
  EACH_STORED_ATTRIBUTE (row) {
    if (row->record != kind || !(holds_ranges(row) || row->kind == FIELD_TEXT) ||
        !attribute_is_set(row, record))
      continue;
    if (row->kind == FIELD_TEXT) {
      const char **text = &ATTRIBUTE_FIELD(const char *, row, record);
      *text = arena_string(arena, *text);
      continue;
    }
    uint32_t count = ATTRIBUTE_FIELD(uint32_t, row, record);
    Range *ranges = ARENA_COPY(arena, ATTRIBUTE_ITEMS(Range, row, record), count);
    for (uint32_t i = 0; i < count; i++)
      ranges[i] = (Range){bits_copy(arena, ranges[i].low), bits_copy(arena, ranges[i].high)};
    ATTRIBUTE_ITEMS(Range, row, record) = ranges;
  }
}

CallAttributes call_attributes_copy(Arena *arena, const CallAttributes *attributes) {
  CallAttributes copy = *attributes;
  copy.parameters = ARENA_COPY(arena, copy.parameters, copy.parameter_count);
  unshare(arena, RECORD_CALL, &copy);
  unshare(arena, RECORD_VALUE, &copy.result);
  for (uint32_t i = 0; i < copy.parameter_count; i++)
    unshare(arena, RECORD_VALUE, &copy.parameters[i]);
  return copy;
}

bool allocator_says_more(const CallAttributes *a, const CallAttributes *b) {
  Allocator more = a->allocator, less = b->allocator;
  bool does = more.kind & ~less.kind ||
              (more.size && (more.size != less.size || more.count != less.count)) ||
              (more.family && !texts_equal(more.family, less.family));
  for (uint32_t i = 0; i < a->parameter_count; i++)
    does |= a->parameters[i].flags & ~attributes_of_parameter(b, i)->flags &
            (VALUE_ALLOCPTR | VALUE_ALLOCALIGN);
  return does;
}
