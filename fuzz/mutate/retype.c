// Changes a type throughout a function: the width of its lanes, or their number.
#include "fuzz/generate/targets.h"
#include "fuzz/mutate/mutations.h"
#include "oracle/ir/edit.h"

typedef struct {
  Arena *arena;
  const Type *from, *to; // two scalars, or else two shapes: i1, or vectors of it
  bool of_shape;
} Retyping;

static const Type *new_type(const Retyping *retyping, const Type *type) {
  const Type *lane = type_scalar(type);
  if (lane->width && retyping->of_shape)
    return type_bool_like(type) == retyping->from ? type_like(retyping->to, lane) : type;
  if (lane->width)
    return lane == retyping->from ? type_like(type, retyping->to) : type;
  if (type->kind != TYPE_STRUCT || type->name)
    return type;
  Type shape = *type;
  const Type **members = ARENA_ARRAY(retyping->arena, const Type *, type->count);
  for (uint64_t i = 0; i < type->count; i++)
    members[i] = new_type(retyping, type->members[i]);
  shape.members = members;
  return type_intern(shape);
}

// Keeps what folds care about: a small value, or a place near the signed limits or the width.
static Bits new_integer(Arena *arena, Bits old, uint32_t width) {
  if (old.width > 3 && width > 3) {
    if (bits_equal(old, bits_power_of_two(arena, old.width, old.width - 1)))
      return bits_power_of_two(arena, width, width - 1);
    if (bits_equal(old, bits_low_mask(arena, old.width, old.width - 1)))
      return bits_low_mask(arena, width, width - 1);
    if (bits_to_int(old) == old.width - 1)
      return bits_from_word(arena, width, width - 1);
  }
  return bits_from_int(arena, width, bits_to_int(old));
}

static const Constant *new_constant(Arena *arena, const Constant *old, const Type *type) {
  if (old->type == type)
    return old;
  if (old->kind == CONSTANT_POISON || old->kind == CONSTANT_UNDEF)
    return old->kind == CONSTANT_POISON ? constant_poison(arena, type)
                                        : constant_undef(arena, type);
  bool was_composite = type_is_composite(old->type);
  if (was_composite && (!type_is_composite(type) || type->scalable))
    return new_constant(arena, constant_member(arena, old, 0), type);
  if (type->kind == TYPE_VECTOR && !was_composite)
    return constant_splat(arena, type, new_constant(arena, old, type_scalar(type)));
  if (was_composite) {
    const Constant **members = ARENA_ARRAY(arena, const Constant *, type->count);
    for (uint64_t i = 0; i < type->count; i++)
      members[i] = new_constant(arena, constant_member(arena, old, i % old->type->count),
                                type_member(type, i));
    return constant_composite(arena, type, members);
  }
  if (old->kind != CONSTANT_BITS)
    return constant_zero(arena, type);
  if (type->kind != TYPE_FLOAT)
    return constant_bits(arena, type, new_integer(arena, old->bits, type->width));
  double value = float_to_double(old->type->format, old->bits.word);
  return constant_bits(arena, type,
                       bits_from_word(arena, type->width, float_from_double(type->format, value)));
}

static bool changes_any(const Retyping *retyping, const Function *function,
                        const ValueIds *values) {
  LIST_EACH (value, *values)
    if (new_type(retyping, value_type(function, *value)) != value_type(function, *value))
      return true;
  return false;
}

static void resize_mask(const Retyping *retyping, const Function *function, Instr *shuffle) {
  int64_t lanes = (int64_t)(new_type(retyping, operand_type(function, shuffle, 0))->count +
                            new_type(retyping, operand_type(function, shuffle, 1))->count);
  uint32_t length = (uint32_t)new_type(retyping, result_type(function, shuffle, 0))->count;
  for (uint32_t i = 0; shuffle->immediates.count < length; i++)
    LIST_PUSH(retyping->arena, shuffle->immediates, shuffle->immediates.items[i] + 1);
  shuffle->immediates.count = length;
  LIST_EACH (lane, shuffle->immediates)
    *lane = *lane < 0 || !lanes ? -1 : *lane % lanes;
}

// A callee keeps its type, so calls that only use a value go, and any other is an obstacle.
static bool retype_instrs(const Retyping *retyping, const Function *function, Block *block) {
  for (uint32_t i = block->instrs.count; i-- > 0;) {
    Instr *instr = block->instrs.items[i];
    if (!changes_any(retyping, function, &instr->operands) &&
        !changes_any(retyping, function, &instr->results))
      continue;
    if ((instr->op->form == FORM_CALL && instr->results.count) ||
        (instr->regions.count && retyping->of_shape))
      return false;
    instr->attributes = NULL;
    if (instr->op->form == FORM_SHUFFLE)
      resize_mask(retyping, function, instr);
    if (instr->op->form == FORM_CALL)
      LIST_REMOVE(block->instrs, i);
  }
  return true;
}

static void forget_promises(ValueAttributes *attributes) {
  *attributes = (ValueAttributes){.flags = attributes->flags & VALUE_NOUNDEF};
}

static bool retype(const Retyping *retyping, Function *function) {
  LIST_EACH (block, function->blocks)
    if (!retype_instrs(retyping, function, block))
      return false;
  const ValueIds *parameters = function_parameters(function);
  for (uint32_t i = 0; i < MIN(parameters->count, function->attributes.parameter_count); i++)
    if (changes_any(retyping, function, &(ValueIds){parameters->items + i, 1}))
      forget_promises(&function->attributes.parameters[i]);
  LIST_EACH (result, function->results)
    if (new_type(retyping, *result) != *result) {
      *result = new_type(retyping, *result);
      forget_promises(&function->attributes.result);
    }
  LIST_EACH (value, function->values) {
    value->type = new_type(retyping, value->type);
    if (value->constant)
      value->constant = new_constant(retyping->arena, value->constant, value->type);
  }
  return true;
}

static bool is_plain_lane(const Type *type) {
  return type->width && type->family == FAMILY_BUILTIN;
}

bool retype_lanes(Function *function, const Type *from, const Type *to) {
  return from == to || (is_plain_lane(from) && is_plain_lane(to) &&
                        (from->kind == TYPE_FLOAT) == (to->kind == TYPE_FLOAT) &&
                        retype(&(Retyping){function_arena(function), from, to}, function));
}

bool retype_shape(Function *function, const Type *from, const Type *to) {
  return retype(&(Retyping){function_arena(function), from, to, true}, function);
}

bool mutate_types(const Site *site) {
  Function *function = site->function;
  const ValueId *use = pick_use(site);
  const Type *type = use ? value_type(function, *use) : type_void();
  const Type *lane = type_scalar(type);
  if (!is_plain_lane(lane))
    return false;
  Builder builder = builder_before(site, site->instr);
  builder.style = (Style){0};
  if (builder_decides(&builder, CHANCE_LANE_NOT_SHAPE)) {
    const Type *to = decide_lane_type(&builder, lane->kind == TYPE_FLOAT ? TYPES_FLOAT
                                                                         : TYPES_INT | TYPES_INDEX);
    return to && retype_lanes(function, lane, to);
  }
  const Type *to = type != lane && builder_decides(&builder, CHANCE_VECTOR_TO_SCALAR)
                       ? lane
                       : decide_vector_type(&builder, lane);
  return to && retype_shape(function, type_bool_like(type), type_bool_like(to));
}

// Folds ask the data layout which widths are native, and where a byte lies.
bool mutate_target(const Site *site) {
  Module *module = site->function->module;
  if (module->language != LANGUAGE_LLVM || module->data_layout)
    return false;
  module_aim_at(module, decide_between(site->decisions, TARGET_NONE + 1, TARGET_COUNT - 1));
  LIST_EACH (function, module->functions)
    if (!target_suits(*function))
      return false;
  return true;
}
