// What analyses can learn of a value: attributes that promise something, and bounds.
#include "fuzz/generate/constants.h"
#include "fuzz/generate/parts.h"
#include "oracle/dialects/common/integer.h"
#include "oracle/ir/signature.h"
#include "oracle/term/reference.h"

enum { FLOAT_CLASS_BITS = 10 };

static void decide_range(const Builder *builder, uint32_t width, ValueAttributes *attributes) {
  Arena *arena = builder_arena(builder);
  Range range = {builder_decides(builder, CHANCE_RANGE_FROM_ZERO)
                     ? bits_from_word(arena, width, 0)
                     : decide_integer(arena, builder->decisions, width)};
  range.high = builder_decides(builder, CHANCE_RANGE_ENDS_RELATED)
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
  static const uint32_t usual[] = {0x003, 0x003, 0x204, 0x207, 0x060, 0x020, 0x090, 0x03c, 0x3c0};
  return builder_decides(builder, CHANCE_USUAL_FLOAT_CLASSES)
             ? DECIDE_PICK(builder->decisions, usual)
             : 1U << builder_below(builder, FLOAT_CLASS_BITS);
}

// Mostly enough for any scalar to be loaded.
static void decide_pointer_promises(const Builder *builder, ValueAttributes *attributes) {
  static const uint64_t sizes[] = {1, 2, 4, 8, 8, 8, 16, 16, 32};
  attributes->flags |= builder_decides(builder, CHANCE_NONNULL) ? VALUE_NONNULL : 0;
  if (builder_decides(builder, CHANCE_ALIGNED_POINTER))
    attributes->align = DECIDE_PICK(builder->decisions, sizes);
  if (builder_decides(builder, CHANCE_DEREFERENCEABLE))
    *(builder_decides(builder, CHANCE_DEREFERENCEABLE_NOT_NULL)
          ? &attributes->dereferenceable
          : &attributes->dereferenceable_or_null) = DECIDE_PICK(builder->decisions, sizes);
}

// Compilers do little with a pointer of which they know nothing.
bool decide_to_promise(const Builder *builder, const Type *type) {
  return builder_chance(builder, builder->style.attributes + (type->kind == TYPE_POINTER ? 35 : 0));
}

void decide_attributes(const Builder *builder, const Type *type, ValueAttributes *attributes) {
  const Type *lane = type_scalar(type);
  *attributes = (ValueAttributes){0};
  if (builder_may(builder, FEATURE_NOUNDEF) && builder_decides(builder, CHANCE_NOUNDEF))
    attributes->flags = VALUE_NOUNDEF;
  if (type->kind == TYPE_POINTER)
    decide_pointer_promises(builder, attributes);
  if (builder_decides(builder, CHANCE_NO_RANGE_OR_CLASS))
    return;
  if (lane->kind == TYPE_INT && builder_may(builder, FEATURE_RANGE))
    decide_range(builder, lane->width, attributes);
  if (lane->kind == TYPE_FLOAT && builder_may(builder, FEATURE_NOFPCLASS))
    attributes->nofpclass = decide_float_classes(builder);
}

void decide_result_attributes(const Builder *builder, Instr *instr, const Type *type) {
  if (!instr->attributes)
    instr->attributes = ARENA_NEW(builder_arena(builder), CallAttributes);
  decide_attributes(builder, type, &instr->attributes->result);
  if (instr->op->traits & TRAIT_READS_MEMORY)
    instr->attributes->result.nofpclass = 0;
}

static bool bounds(const Builder *builder, const OpInfo *op) {
  (void)builder;
  return op->lane == integer_pick || (op->lane == integer_binary && op->variant == TERM_AND);
}

// The minimum that goes with a maximum, and so on, or NULL.
static const OpInfo *opposite_pick(const Builder *builder, const OpInfo *op) {
  static const int opposites[] = {
      [ICMP_SLT] = ICMP_SGT, [ICMP_SGT] = ICMP_SLT, [ICMP_ULT] = ICMP_UGT, [ICMP_UGT] = ICMP_ULT};
  LIST_EACH (word, builder->vocabulary->words)
    if (op->lane == integer_pick && word->op->lane == integer_pick && word->weight &&
        word->op->variant == opposites[op->variant])
      return word->op;
  return NULL;
}

static ValueId apply_bound(Builder *builder, const OpInfo *op, ValueId value, Bits bound) {
  Function *function = builder_function(builder);
  const Type *type = value_type(function, value);
  ValueId operands[] = {
      value, function_add_constant(function, constant_bits(builder_arena(builder), type, bound))};
  ValueId bounded = builder_finish(builder, instr_new(function, op, operands, 2), type);
  return bounded == NO_VALUE ? value : bounded;
}

ValueId build_bounded(Builder *builder, ValueId value) {
  Arena *arena = builder_arena(builder);
  const Type *type = value_type(builder_function(builder), value);
  const Word *word = decide_word_that(builder, bounds);
  uint32_t width = type_scalar(type)->width;
  if (!word || width < 2 || !type_in_class(type, word->op->types))
    return value;
  Bits bound = decide_integer(arena, builder->decisions, width);
  value = apply_bound(builder, word->op, value, bound);
  const OpInfo *opposite = opposite_pick(builder, word->op);
  if (!opposite || builder_decides(builder, CHANCE_BOUND_ON_ONE_SIDE))
    return value;
  // The other end is on the side that leaves some values between.
  bool is_upper = word->op->variant == ICMP_SLT || word->op->variant == ICMP_ULT;
  Bits span = builder_decides(builder, CHANCE_NARROW_BOUNDS)
                  ? bits_from_word(arena, width, 1 + builder_below(builder, 20))
                  : decide_integer(arena, builder->decisions, width);
  return apply_bound(builder, opposite, value,
                     bits_binary(arena, is_upper ? TERM_SUB : TERM_ADD, bound, span));
}
