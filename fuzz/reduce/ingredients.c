#include "fuzz/reduce/ingredients.h"

#include "oracle/dialects/common/affine_map.h"
#include "oracle/ir/signature.h"

bool operand_is_absent_lane(const Function *function, const Instr *instr, uint32_t operand) {
  if (!op_picks_lane(instr->op) || signature_operand(instr->op, operand) != 'N')
    return false;
  const Constant *lane = value_of(function, instr->operands.items[operand])->constant;
  return lane && lane->kind == CONSTANT_BITS &&
         (bits_length(lane->bits) > 32 ||
          bits_low_word(lane->bits) >= operand_type(function, instr, 0)->count);
}

static uint32_t ingredients_of_value(const ValueAttributes *value) {
  bool has_extent =
      value->dereferenceable || value->dereferenceable_or_null || value->initialised_count;
  return (value->range_count ? HAS_RANGE : 0U) | (value->nofpclass ? HAS_NOFPCLASS : 0U) |
         (value->flags ? HAS_VALUE_FLAG : 0U) | (has_extent ? HAS_EXTENT : 0U);
}

static uint32_t ingredients_of_attributes(const CallAttributes *attributes) {
  if (!attributes)
    return 0;
  uint32_t found = ingredients_of_value(&attributes->result);
  for (uint32_t i = 0; i < attributes->parameter_count; i++)
    found |= ingredients_of_value(&attributes->parameters[i]);
  return found | (attributes->aliasing ? HAS_ALIASING : 0U);
}

static uint32_t ingredients_of_map(const Instr *instr) {
  uint32_t found = 0;
  for (uint32_t i = 1; i < instr->immediates.count; i++) {
    int64_t code = instr->immediates.items[i];
    found |= (code == AFFINE_MOD ? HAS_MOD : 0U) | (code == AFFINE_FLOORDIV ? HAS_FLOORDIV : 0U) |
             (code == AFFINE_CEILDIV ? HAS_CEILDIV : 0U);
    i += affine_is_leaf(code);
  }
  return found;
}

static uint32_t ingredients_of_instr(const Function *function, const Instr *instr) {
  uint32_t found = instr->flags | ingredients_of_attributes(instr->attributes);
  for (uint32_t i = 0; i < instr->operands.count; i++)
    found |= operand_is_absent_lane(function, instr, i) ? HAS_ABSENT_LANE : 0U;
  return found | (has_affine_map(instr->op) ? ingredients_of_map(instr) : 0);
}

static uint32_t ingredients_of_function(const Function *function) {
  uint32_t found = ingredients_of_attributes(&function->attributes);
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      found |= ingredients_of_instr(function, *instr);
  LIST_EACH (value, function->values) {
    found |= value->constant && constant_contains(value->constant, CONSTANT_UNDEF) ? HAS_UNDEF : 0U;
    found |= value->type->kind == TYPE_VECTOR ? HAS_VECTOR : 0U;
    const Type *lane = type_scalar(value->type);
    found |= lane->kind == TYPE_FLOAT ? HAS_FLOAT : 0U;
    found |= lane->kind == TYPE_INT && lane->width & (lane->width - 1) ? HAS_ODD_WIDTH : 0U;
  }
  return found;
}

uint32_t program_ingredients(const Module *program) {
  uint32_t found = 0;
  LIST_EACH (function, program->functions)
    found |= ingredients_of_function(*function);
  return found;
}

bool programs_need_alike(const Module *a, const Module *b) {
  static const uint32_t kinds[] = {
      (1U << FLAG_COUNT) - 1 - FLAG_VOLATILE,     FLAG_VOLATILE, HAS_UNDEF,
      HAS_RANGE | HAS_NOFPCLASS | HAS_VALUE_FLAG, HAS_EXTENT,    HAS_ALIASING};
  uint32_t one = program_ingredients(a), other = program_ingredients(b);
  for (size_t i = 0; i < COUNT_OF(kinds); i++)
    if (!(one & kinds[i]) != !(other & kinds[i]))
      return false;
  return true;
}
