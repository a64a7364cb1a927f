#include "oracle/ir/attributes.h"

#include "oracle/support/list.h"

static const CallAttributes nothing;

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

static bool value_attributes_equal(const ValueAttributes *a, const ValueAttributes *b) {
  if (a->flags != b->flags || a->nofpclass != b->nofpclass || a->range_count != b->range_count ||
      a->align != b->align || a->dereferenceable != b->dereferenceable ||
      a->dereferenceable_or_null != b->dereferenceable_or_null || a->byval != b->byval)
    return false;
  for (uint32_t i = 0; i < a->range_count; i++)
    if (!bits_equal(a->ranges[i].low, b->ranges[i].low) ||
        !bits_equal(a->ranges[i].high, b->ranges[i].high))
      return false;
  return true;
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
  return a->flags == b->flags && a->bans == b->bans && a->convention == b->convention &&
         a->vscale_min == b->vscale_min && a->vscale_max == b->vscale_max &&
         value_attributes_equal(&a->result, &b->result);
}

static void unshare_ranges(Arena *arena, ValueAttributes *attributes) {
  Range *ranges = ARENA_ARRAY(arena, Range, attributes->range_count);
  for (uint32_t i = 0; i < attributes->range_count; i++)
    ranges[i] = (Range){bits_copy(arena, attributes->ranges[i].low),
                        bits_copy(arena, attributes->ranges[i].high)};
  attributes->ranges = ranges;
}

CallAttributes call_attributes_copy(Arena *arena, const CallAttributes *attributes) {
  CallAttributes copy = *attributes;
  copy.parameters = ARENA_COPY(arena, copy.parameters, copy.parameter_count);
  unshare_ranges(arena, &copy.result);
  for (uint32_t i = 0; i < copy.parameter_count; i++)
    unshare_ranges(arena, &copy.parameters[i]);
  return copy;
}
