#include "fuzz/reduce/weight.h"

#include "fuzz/reduce/edits.h"
#include "oracle/dialects/common/affine_map.h"
#include "oracle/ir/edit.h"

#include <math.h>

// A small ordinary number weighs less than a landmark, so a landmark that is left is needed.
enum { LANDMARK_WEIGHT = 12, HEAVY = 1000, LANE_WEIGHT = 8 };

static Landmark float_landmark(FloatFormat format, uint64_t pattern) {
  double magnitude = fabs(float_to_double(format, pattern));
  return isnan(magnitude)   ? LANDMARK_NAN
         : isinf(magnitude) ? LANDMARK_INFINITY
         : magnitude == 1   ? LANDMARK_ONE
         : magnitude != 0   ? LANDMARK_NONE
         : pattern          ? LANDMARK_SIGN
                            : LANDMARK_ZERO;
}

Landmark scalar_landmark(const Constant *scalar) {
  if (scalar->kind != CONSTANT_BITS)
    return scalar->kind == CONSTANT_POISON  ? LANDMARK_POISON
           : scalar->kind == CONSTANT_UNDEF ? LANDMARK_UNDEF
           : scalar->kind == CONSTANT_ZERO  ? LANDMARK_ZERO
                                            : LANDMARK_NONE;
  Bits bits = scalar->bits;
  if (scalar->type->kind == TYPE_FLOAT)
    return float_landmark(scalar->type->format, bits.word);
  uint32_t ones = bits_popcount(bits);
  if (bits_length(bits) <= 1)
    return ones ? LANDMARK_ONE : LANDMARK_ZERO;
  if (bits_is_negative(bits))
    return ones == bits.width ? LANDMARK_ONES : ones == 1 ? LANDMARK_SIGN : LANDMARK_NONE;
  return ones == bits.width - 1 ? LANDMARK_GREATEST : LANDMARK_NONE;
}

static uint64_t scalar_weight(const Constant *scalar) {
  Landmark landmark = scalar_landmark(scalar);
  if (landmark)
    return landmark >= LANDMARK_POISON ? HEAVY + landmark : LANDMARK_WEIGHT + landmark;
  if (scalar->kind != CONSTANT_BITS)
    return HEAVY + (scalar->offset != 0);
  Bits bits = scalar->bits;
  uint64_t ones = bits_popcount(bits);
  if (scalar->type->kind == TYPE_FLOAT)
    return ones;
  if (!bits_is_negative(bits))
    return 2 * (uint64_t)bits_length(bits) + ones;
  uint64_t length = bits.width;
  while (bits_test(bits, (uint32_t)length - 1))
    length--;
  return 2 * (LANDMARK_WEIGHT + length) + bits.width - ones;
}

static uint64_t constant_weight(Arena *arena, const Constant *constant) {
  if (!constant)
    return 0;
  const Constant *splat = constant_splat_value(arena, constant);
  if (splat && !splat->members)
    return scalar_weight(splat);
  uint64_t weight = HEAVY;
  for (uint32_t i = 0; i < constant->count; i++)
    weight += constant_weight(arena, constant->members[i]);
  return weight;
}

// i8 and f32 are the plainest.
static uint64_t type_weight(const Type *type) {
  uint64_t weight = type->sign != SIGNLESS;
  if (type->kind == TYPE_INT)
    weight += type->width == 1 || type->width == 8                          ? 0
              : type->width == 16 || type->width == 32 || type->width == 64 ? type->width / 16
                                                                            : 5 + type->width / 8;
  if (type->kind == TYPE_FLOAT)
    weight += type->format != FLOAT_SINGLE;
  if (type->kind == TYPE_VECTOR)
    weight += LANE_WEIGHT * (type->count + type->scalable);
  if (type->element)
    weight += type_weight(type->element);
  for (uint64_t i = 0; type->members && i < type->count; i++)
    weight += type_weight(type->members[i]);
  return weight;
}

static void weigh_function(Function *function, uint64_t *parts) {
  Arena *arena = function_arena(function);
  const uint32_t *use_counts = function_use_counts(arena, function);
  parts[WEIGHT_STRUCTURE] += function->blocks.count + function->results.count;
  LIST_EACH (block, function->blocks) {
    bool is_entry = block == function->blocks.items;
    parts[is_entry ? WEIGHT_PARAMETERS : WEIGHT_STRUCTURE] += block->parameters.count;
    LIST_EACH (parameter, block->parameters) {
      parts[WEIGHT_TYPES] += type_weight(value_type(function, *parameter));
      parts[WEIGHT_TIES] += is_entry && use_counts[*parameter] ? use_counts[*parameter] - 1 : 0;
    }
    parts[WEIGHT_INSTRUCTIONS] += block->instrs.count;
    LIST_EACH (instr, block->instrs) {
      parts[WEIGHT_STRUCTURE] += (*instr)->successors.count + (*instr)->results.count +
                                 ((*instr)->op->form == FORM_SWITCH);
      if (has_affine_map((*instr)->op))
        parts[WEIGHT_STRUCTURE] +=
            (*instr)->immediates.count + (*instr)->operands.count + ((*instr)->op->variant != 0);
      LIST_EACH (result, (*instr)->results)
        parts[WEIGHT_TYPES] += type_weight(value_type(function, *result));
    }
  }
  for (ValueId id = 0; id < function->values.count; id++) {
    const Value *value = value_of(function, id);
    if (!value->constant)
      continue;
    parts[WEIGHT_TIES] += use_counts[id];
    parts[WEIGHT_TYPES] += use_counts[id] * type_weight(value->type);
    parts[WEIGHT_CONSTANTS] += use_counts[id] * constant_weight(arena, value->constant);
  }
  Sites promises = {arena, function};
  drop_promises(&promises);
  parts[WEIGHT_PROMISES] += promises.count;
}

Weight program_weight(Module *program) {
  Weight weight = {0};
  weight.parts[WEIGHT_STRUCTURE] = program->annotations.count;
  LIST_EACH (function, program->functions)
    weigh_function(*function, weight.parts);
  LIST_EACH (global, program->globals) {
    weight.parts[WEIGHT_STRUCTURE] += (*global)->initialiser ? 2 : 1;
    weight.parts[WEIGHT_CONSTANTS] += constant_weight(program->arena, (*global)->initialiser);
  }
  return weight;
}

bool weight_is_less(const Weight *a, const Weight *b) {
  for (int i = 0; i < WEIGHT_COUNT; i++)
    if (a->parts[i] != b->parts[i])
      return a->parts[i] < b->parts[i];
  return false;
}
