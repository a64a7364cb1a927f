// Mutations that add no instruction.
#include "fuzz/generate/constants.h"
#include "fuzz/mutate/mutations.h"
#include "oracle/dialects/llvm/syntax.h"
#include "oracle/ir/edit.h"

// The flags that a call may have depend on its callee.
bool mutate_vary(const Site *site) {
  Builder builder = builder_before(site, site->instr);
  uint32_t flags = site->instr->flags;
  vary_instr(&builder, site->instr);
  return site->instr->op->form != FORM_CALL || site->instr->flags == flags;
}

// Predicates' names hold "lt" and "le" where their mirror images hold "gt" and "ge".
static uint32_t mirrored(Arena *arena, const Predicates *predicates, uint32_t predicate) {
  char *name = arena_string(arena, predicates->names[predicate]);
  char *order = strpbrk(name, "lg");
  if (order)
    *order = *order == 'l' ? 'g' : 'l';
  int found = predicate_named(predicates, name);
  return found < 0 ? predicate : (uint32_t)found;
}

// The meaning stays, so a fold that fired should fire again.
bool mutate_commute(const Site *site) {
  Instr *instr = site->instr;
  if (instr->operands.count < 2 ||
      !(instr->op->traits & TRAIT_COMMUTATIVE || instr->op->predicates))
    return false;
  ValueId first = instr->operands.items[0];
  instr->operands.items[0] = instr->operands.items[1];
  instr->operands.items[1] = first;
  if (instr->op->predicates)
    instr->predicate =
        mirrored(function_arena(site->function), instr->op->predicates, instr->predicate);
  return true;
}

// One of the function's constants, or NULL.
static const Constant *pick_constant(const Site *site) {
  const Constant *picked = NULL;
  uint32_t count = 0;
  LIST_EACH (value, site->function->values)
    if (value->constant && decide_below(site->decisions, ++count) == 0)
      picked = value->constant;
  return picked;
}

static const Constant *change_one_member(Builder *builder, const Constant *old,
                                         const Constant *fresh) {
  Arena *arena = builder_arena(builder);
  uint32_t count = (uint32_t)old->type->count;
  const Constant **members = ARENA_ARRAY(arena, const Constant *, count);
  uint32_t changed = builder_below(builder, count);
  for (uint32_t i = 0; i < count; i++)
    members[i] = constant_member(arena, i == changed ? fresh : old, i);
  return constant_composite(arena, old->type, members);
}

// Makes an operand a relative of some constant: one lane of it, all of it, or all that equal it.
bool mutate_constant(const Site *site) {
  Function *function = site->function;
  const Instr *instr = site->instr;
  if (!instr->operands.count)
    return false;
  uint32_t index = decide_below(site->decisions, instr->operands.count);
  if (!operand_constant(function, instr, index))
    index = instr->operands.count - 1;
  const Type *type = operand_type(function, instr, index);
  const Constant *old = operand_constant(function, instr, index);
  if (!type_scalar(type)->width || (!old && decide(site->decisions, CHANCE_VARIABLE_STAYS)))
    return false;
  Builder builder = builder_before(site, instr);
  Domain domain = operand_domain(instr->op, index, operand_type(function, instr, 0));
  const Constant *relative =
      builder_decides(&builder, CHANCE_MUTANT_CONSTANT_RELATED) ? pick_constant(site) : NULL;
  const Constant *fresh = decide_constant(
      &builder, type,
      builder_decides(&builder, CHANCE_MUTANT_CONSTANT_IN_DOMAIN) ? domain : (Domain){0}, relative);
  if (old && type->kind == TYPE_VECTOR && !type->scalable &&
      builder_decides(&builder, CHANCE_ONE_LANE_MUTATED) && old->kind != CONSTANT_POISON &&
      old->kind != CONSTANT_UNDEF && fresh->kind != CONSTANT_POISON &&
      fresh->kind != CONSTANT_UNDEF)
    fresh = change_one_member(&builder, old, fresh);
  instr->operands.items[index] = function_add_constant(function, fresh);
  if (old && builder_decides(&builder, CHANCE_ALL_EQUAL_CONSTANTS_MUTATED))
    LIST_EACH (value, function->values)
      if (value->constant && constant_equal(function_arena(function), value->constant, old))
        value->constant = fresh;
  return true;
}

// An analysis overflows only if several constants are large, and no new code leads the way there.
bool mutate_many_constants(const Site *site) {
  Function *function = site->function;
  Arena *arena = function_arena(function);
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      LIST_EACH (operand, (*instr)->operands) {
        const Value *old = value_of(function, *operand);
        const Type *lane = type_scalar(old->type);
        if (!old->constant || (lane->kind != TYPE_INT && lane->kind != TYPE_INDEX) ||
            lane->width == 1 || (*instr)->op->traits & TRAIT_SHIFTS ||
            !decide(site->decisions, CHANCE_CONSTANT_MADE_LARGE))
          continue;
        Bits bits = decide_large_integer(arena, site->decisions, lane->width);
        *operand = function_add_constant(function, constant_bits(arena, old->type, bits));
      }
  return true;
}

bool mutate_many_flags(const Site *site) {
  Builder builder = builder_before(site, site->instr);
  LIST_EACH (block, site->function->blocks)
    LIST_EACH (instr, block->instrs)
      if (decide(site->decisions, CHANCE_ANOTHER_FLAG_VARIED))
        vary_flags(&builder, *instr);
  return true;
}

// Folds look for one value in two places.
bool mutate_reuse(const Site *site) {
  ValueId *use = pick_use(site);
  if (!use)
    return false;
  Builder builder = builder_before(site, site->instr);
  for (ValueId value = 0; value < site->function->values.count; value++)
    if (value_of(site->function, value)->constant)
      LIST_PUSH(builder_arena(&builder), builder.visible, value);
  *use = pick_visible(&builder, value_type(site->function, *use));
  return *use != NO_VALUE;
}

static bool drop_result(const Site *site) {
  Function *function = site->function;
  if (function->results.count < 2 || function->blocks.count > 1)
    return false;
  uint32_t index = decide_below(site->decisions, function->results.count);
  LIST_REMOVE(function->results, index);
  LIST_REMOVE(site->instr->operands, index);
  return true;
}

// Takes an instruction out, or one of the function's results.
bool mutate_bypass(const Site *site) {
  Function *function = site->function;
  const Instr *instr = site->instr;
  if (instr->op->form == FORM_RETURN)
    return drop_result(site);
  if (op_is_terminator(instr->op) || instr->regions.count)
    return false;
  Builder builder = builder_before(site, instr);
  LIST_EACH (result, instr->results) {
    const Type *type = value_type(function, *result);
    const ValueId *use = pick_use(site);
    bool fits = use && value_type(function, *use) == type;
    function_replace_uses(function, *result, fits ? *use : build_variable(&builder, type));
  }
  function_erase(function, instr);
  return true;
}

static bool takes_promises(const Type *type) {
  return type_scalar(type)->width || type->kind == TYPE_POINTER;
}

// Front ends promise a copy or fill as many bytes as it takes.
static bool promise_argument(const Site *site) {
  Function *function = site->function;
  Instr *call = site->instr;
  uint32_t index = decide_below(site->decisions, call->operands.count);
  const Type *type = operand_type(function, call, index);
  Builder builder = builder_before(site, call);
  if (!call->attributes)
    call->attributes = ARENA_NEW(builder_arena(&builder), CallAttributes);
  ValueAttributes *promises =
      attributes_edit_parameter(builder_arena(&builder), call->attributes, index);
  if (promises->byval || (!call->symbol && type->kind != TYPE_POINTER))
    return false;
  decide_attributes(&builder, type, promises);
  const Constant *length = operand_constant(function, call, call->operands.count - 1);
  if (promises->dereferenceable && !call->symbol && length && length->kind == CONSTANT_BITS)
    promises->dereferenceable = bits_low_word(length->bits) & UINT16_MAX;
  return takes_promises(type);
}

// Draws the attributes of a parameter, an argument or a result afresh.
bool mutate_promise(const Site *site) {
  Function *function = site->function;
  if (function->module->language != LANGUAGE_LLVM)
    return false;
  Instr *instr = site->instr;
  bool is_call = instr->op == op_named("llvm.call") && instr->symbol;
  if ((is_call || strstr(instr->op->name, "intr.mem")) && instr->operands.count &&
      decide(site->decisions, CHANCE_ARGUMENT_PROMISE_MUTATED))
    return promise_argument(site);
  if (instr->results.count == 1 &&
      (is_call || op_is_intrinsic(instr->op) || op_build(instr->op) == build_load) &&
      decide(site->decisions, CHANCE_RESULT_PROMISE_MUTATED)) {
    Builder builder = builder_before(site, instr);
    decide_result_attributes(&builder, instr, result_type(function, instr, 0));
    return takes_promises(result_type(function, instr, 0));
  }
  const ValueIds *parameters = function_parameters(function);
  uint32_t index = decide_below(site->decisions, parameters->count + function->results.count);
  bool of_result = index == parameters->count;
  if (of_result && !function->results.count)
    return false;
  const Type *type =
      of_result ? function->results.items[0] : value_type(function, parameters->items[index]);
  if (!takes_promises(type) || attributes_of_parameter(&function->attributes, index)->byval)
    return false;
  Builder builder = builder_before(site, site->instr);
  decide_attributes(&builder, type,
                    of_result ? &function->attributes.result
                              : attributes_edit_parameter(function_arena(function),
                                                          &function->attributes, index));
  return true;
}
