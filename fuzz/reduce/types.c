// Edits that put a plainer type for another throughout a module.
#include "fuzz/reduce/edits.h"
#include "fuzz/reduce/weight.h"

enum { MOST_LANES = 64 };

// Either one scalar type for another, or fewer lanes in every vector of some length.
typedef struct {
  Arena *arena;
  const Type *from, *to;
  uint64_t lanes; // the length
  uint64_t kept;  // a bit for each lane
  bool to_scalar; // of the one lane that is kept
} Change;

static bool loses_lanes(const Change *change, const Type *type) {
  return type->kind == TYPE_VECTOR && type->count == change->lanes;
}

static const Type *changed_type(const Change *change, const Type *type) {
  if (!type || type == change->from)
    return type ? change->to : NULL;
  if (type->name || (!type->element && !type->members))
    return type;
  Type shape = *type;
  shape.element = changed_type(change, type->element);
  if (loses_lanes(change, type) && change->to_scalar)
    return shape.element;
  if (loses_lanes(change, type))
    return type_vector(shape.element, (uint64_t)__builtin_popcountll(change->kept), false);
  if (type->members) {
    const Type **members = ARENA_ARRAY(change->arena, const Type *, type->count);
    for (uint64_t i = 0; i < type->count; i++)
      members[i] = changed_type(change, type->members[i]);
    shape.members = members;
  }
  return type_intern(shape);
}

// Extremes stay extremes, as does a count of bits near the width.
static Bits changed_bits(const Change *change, const Constant *scalar) {
  Arena *arena = change->arena;
  uint32_t width = change->to->width;
  if (change->to->kind == TYPE_FLOAT) {
    double value = float_to_double(change->from->format, scalar->bits.word);
    return bits_from_word(arena, width, float_from_double(change->to->format, value));
  }
  if (scalar_landmark(scalar) == LANDMARK_SIGN)
    return bits_power_of_two(arena, width, width - 1);
  if (scalar_landmark(scalar) == LANDMARK_GREATEST)
    return bits_low_mask(arena, width, width - 1);
  int64_t value = bits_to_int(scalar->bits);
  int64_t old_width = change->from->width;
  bool counts_bits = old_width > 8 && (value == old_width || value == old_width - 1);
  return bits_from_int(arena, width, counts_bits ? value - old_width + width : value);
}

static const Constant *changed_constant(const Change *change, const Constant *constant) {
  const Type *type = constant ? changed_type(change, constant->type) : NULL;
  if (!constant || type == constant->type)
    return constant;
  Arena *arena = change->arena;
  bool shortens = loses_lanes(change, constant->type);
  if (shortens && change->to_scalar)
    return changed_constant(
        change, constant_member(arena, constant, (uint64_t)__builtin_ctzll(change->kept)));
  Constant *copy = ARENA_COPY(arena, constant, 1);
  copy->type = type;
  if (constant->kind == CONSTANT_BITS && constant->type == change->from)
    copy->bits = changed_bits(change, constant);
  if (constant->members) {
    const Constant **members = ARENA_ARRAY(arena, const Constant *, constant->count);
    copy->members = members;
    copy->count = 0;
    for (uint32_t i = 0; i < constant->count; i++)
      if (!shortens || constant->kind == CONSTANT_SPLAT || change->kept >> i & 1)
        members[copy->count++] = changed_constant(change, constant->members[i]);
  }
  return copy;
}

// Where a lane of a vector goes. One that is dropped stands for the first.
static int64_t changed_lane(const Change *change, const Type *vector, int64_t lane) {
  if (!loses_lanes(change, vector) || lane < 0 || lane >= MOST_LANES)
    return lane;
  return change->kept >> lane & 1 ? __builtin_popcountll(change->kept & width_mask((uint32_t)lane))
                                  : 0;
}

static void change_mask(const Change *change, const Function *function, Instr *shuffle) {
  const Type *first = operand_type(function, shuffle, 0);
  const Type *second = operand_type(function, shuffle, 1);
  bool shortens = loses_lanes(change, result_type(function, shuffle, 0));
  int64_t length = (int64_t)first->count;
  uint32_t count = 0;
  for (uint32_t i = 0; i < shuffle->immediates.count; i++) {
    int64_t lane = shuffle->immediates.items[i];
    if (!shortens || change->kept >> i & 1)
      shuffle->immediates.items[count++] = lane < length
                                               ? changed_lane(change, first, lane)
                                               : (int64_t)changed_type(change, first)->count +
                                                     changed_lane(change, second, lane - length);
  }
  shuffle->immediates.count = count;
}

static void change_lane_numbers(const Change *change, const Function *function, Instr *instr) {
  OpForm form = instr->op->form;
  if (form == FORM_SHUFFLE)
    change_mask(change, function, instr);
  if ((form == FORM_EXTRACT_MEMBER || form == FORM_INSERT_MEMBER) && instr->immediates.count == 1)
    instr->immediates.items[0] =
        changed_lane(change, operand_type(function, instr, 0), instr->immediates.items[0]);
  if (form == FORM_CONSTRUCT && loses_lanes(change, result_type(function, instr, 0)) &&
      instr->operands.count == change->lanes)
    for (uint32_t i = instr->operands.count; i-- > 0;)
      if (!(change->kept >> i & 1))
        LIST_REMOVE(instr->operands, i);
}

// Ranges and classes of floats belong to their type.
static void change_attributes(const Change *change, const Type *type, ValueAttributes *attributes) {
  if (type_scalar(type) == change->from)
    attributes->range_count = 0;
}

static void change_call_attributes(const Change *change, const Function *function,
                                   const ValueIds *arguments, CallAttributes *attributes) {
  for (uint32_t i = 0; i < MIN(arguments->count, attributes->parameter_count); i++)
    change_attributes(change, value_type(function, arguments->items[i]),
                      &attributes->parameters[i]);
}

static void change_function(const Change *change, Function *function) {
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs) {
      change_lane_numbers(change, function, *instr);
      (*instr)->type = changed_type(change, (*instr)->type);
      CallAttributes *attributes = (*instr)->attributes;
      if (attributes)
        change_call_attributes(change, function, &(*instr)->operands, attributes);
      if (attributes && (*instr)->results.count)
        change_attributes(change, result_type(function, *instr, 0), &attributes->result);
    }
  change_call_attributes(change, function, function_parameters(function), &function->attributes);
  LIST_EACH (result, function->results) {
    change_attributes(change, *result, &function->attributes.result);
    *result = changed_type(change, *result);
  }
  LIST_EACH (value, function->values) {
    value->type = changed_type(change, value->type);
    value->constant = changed_constant(change, value->constant);
  }
}

// Counts a site. Returns true if it was chosen.
static bool offer(Sites *sites, Change change) {
  if (!site_is_chosen(sites))
    return false;
  const Module *module = sites->function->module;
  change.arena = module->arena;
  LIST_EACH (function, module->functions)
    if (!(*function)->unsupported)
      change_function(&change, *function);
  LIST_EACH (global, module->globals) {
    (*global)->type = changed_type(&change, (*global)->type);
    (*global)->initialiser = changed_constant(&change, (*global)->initialiser);
  }
  return true;
}

typedef LIST(const Type *) Types;

static void add_parts(Arena *arena, Types *types, const Type *type) {
  LIST_EACH (listed, *types)
    if (*listed == type)
      return;
  LIST_PUSH(arena, *types, type);
  if (type->element)
    add_parts(arena, types, type->element);
  for (uint64_t i = 0; type->members && i < type->count; i++)
    add_parts(arena, types, type->members[i]);
}

static Types types_in(const Sites *sites) {
  Types types = {0};
  LIST_EACH (value, sites->function->values)
    add_parts(sites->arena, &types, value->type);
  return types;
}

// One lane, as a scalar; any two neighbours; either half; all but one; all, no longer scalable.
static bool offer_lanes(Sites *sites, uint32_t lanes) {
  uint64_t all = width_mask(lanes);
  uint64_t half = width_mask(lanes / 2);
  bool done = false;
  for (uint32_t i = 0; i < lanes && !done; i++) {
    uint64_t lane = UINT64_C(1) << i;
    done = offer(sites, (Change){.lanes = lanes, .kept = lane, .to_scalar = true}) ||
           (lanes > 3 && i + 1 < lanes && offer(sites, (Change){.lanes = lanes, lane * 3})) ||
           (lanes > 2 && offer(sites, (Change){.lanes = lanes, all & ~lane}));
  }
  return done || offer(sites, (Change){.lanes = lanes, all}) ||
         (lanes > 4 && (offer(sites, (Change){.lanes = lanes, half}) ||
                        offer(sites, (Change){.lanes = lanes, all & ~half})));
}

void drop_lanes(Sites *sites) {
  Types types = types_in(sites);
  bool offered[MOST_LANES + 1] = {true};
  LIST_EACH (type, types) {
    uint64_t lanes = (*type)->count;
    if ((*type)->kind != TYPE_VECTOR || lanes > MOST_LANES || offered[lanes])
      continue;
    offered[lanes] = true;
    if (offer_lanes(sites, (uint32_t)lanes))
      return;
  }
}

static bool offer_widths(Sites *sites, const Type *type) {
  Type shape = *type;
  shape.sign = type->family == FAMILY_CIR ? type->sign : SIGNLESS;
  for (shape.width = 8; shape.width <= 64; shape.width *= 2)
    if (offer(sites, (Change){.from = type, .to = type_intern(shape)}))
      return true;
  return false;
}

void simplify_scalars(Sites *sites) {
  Types types = types_in(sites);
  LIST_EACH (type, types) {
    Type single = **type;
    single.format = FLOAT_SINGLE;
    single.width = float_width(FLOAT_SINGLE);
    if ((*type)->kind == TYPE_FLOAT
            ? offer(sites, (Change){.from = *type, .to = type_intern(single)})
            : (*type)->kind == TYPE_INT && (*type)->width > 1 && offer_widths(sites, *type))
      return;
  }
}
