// Attributes that promise something of a value, for analyses to use.
#include "fuzz/generate/constants.h"
#include "fuzz/generate/parts.h"

enum { FLOAT_CLASS_BITS = 10 };

static void decide_range(const Builder *builder, uint32_t width, ValueAttributes *attributes) {
  Arena *arena = builder_arena(builder);
  Range range = {builder_chance(builder, 40) ? bits_from_word(arena, width, 0)
                                             : decide_integer(arena, builder->decisions, width)};
  range.high = builder_chance(builder, 30)
                   ? decide_related_integer(arena, builder->decisions, width, range.low)
                   : decide_integer(arena, builder->decisions, width);
  if (bits_equal(range.low, range.high))
    return;
  attributes->range_count = 1;
  attributes->ranges = ARENA_COPY(arena, &range, 1);
}

// LLVM lists the NaNs, then the other classes from negative to positive. Most promises are about
// both signs of a class, or about all classes of one sign.
static uint32_t decide_float_classes(const Builder *builder) {
  static const uint32_t usual[] = {0x003, 0x204, 0x207, 0x060, 0x020, 0x090, 0x03c, 0x3c0};
  return builder_chance(builder, 75) ? DECIDE_PICK(builder->decisions, usual)
                                     : 1U << builder_below(builder, FLOAT_CLASS_BITS);
}

void decide_attributes(const Builder *builder, const Type *type, ValueAttributes *attributes) {
  const Type *lane = type_scalar(type);
  *attributes = (ValueAttributes){0};
  if (builder_may(builder, FEATURE_NOUNDEF) && builder_chance(builder, 50))
    attributes->flags = VALUE_NOUNDEF;
  if (builder_chance(builder, 40))
    return;
  if (lane->kind == TYPE_INT && builder_may(builder, FEATURE_RANGE))
    decide_range(builder, lane->width, attributes);
  if (lane->kind == TYPE_FLOAT && builder_may(builder, FEATURE_NOFPCLASS))
    attributes->nofpclass = decide_float_classes(builder);
}
