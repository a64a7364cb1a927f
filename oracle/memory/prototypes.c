// Whether one call can stand for another: the same callee, reached in the same way, with arguments
// that refine.
#include "oracle/memory/side.h"

// In one file, @src and @tgt are two forms of one function.
static const char *callee_name(const Call *call) {
  const World *world = call->memory->world;
  const Function *own = world->functions[is_target_side(call->memory)];
  return call->callee == own ? world->functions[0]->name : call->name;
}

bool same_callee(const Call *a, const Call *b) {
  return a->name && b->name ? strcmp(callee_name(a), callee_name(b)) == 0 : a->name == b->name;
}

static uint32_t argument_count(const Call *call) {
  return call->arguments.count - (call->kind == CALL_OF_FUNCTION && !call->name);
}

// A lowering may spell or group its values otherwise.
static bool is_passed_alike(const Call *a, Lanes first, const Call *b, Lanes second) {
  bool is_one_language =
      a->instr->op == b->instr->op || op_dialect(a->instr->op) == op_dialect(b->instr->op);
  bool alike = first.count == second.count;
  if (is_one_language && a->kind == CALL_OF_FUNCTION &&
      op_dialect(a->instr->op)->family == FAMILY_LLVM)
    return first.type == second.type;
  for (uint32_t i = 0; alike && i < first.count; i++) {
    const Type *x = type_of_lane(first.type, i, 1), *y = type_of_lane(second.type, i, 1);
    alike = (x->kind == TYPE_POINTER) == (y->kind == TYPE_POINTER) &&
            (a->kind != CALL_OF_FUNCTION || (x->kind == TYPE_FLOAT) == (y->kind == TYPE_FLOAT)) &&
            step_width(&a->memory->step, x) == step_width(&b->memory->step, y);
  }
  return alike;
}

static uint64_t size_or_none(const Call *call, const Type *type) {
  return type ? layout_size(memory_layout(&call->memory->step), type) : UINT64_MAX;
}

static bool has_same_abi(const Call *source, const ValueAttributes *a, const ValueAttributes *b) {
  return !((a->flags ^ b->flags) & VALUE_ABI) && a->stack_align == b->stack_align &&
         !a->sret == !b->sret && !a->byref == !b->byref && a->element_type == b->element_type &&
         size_or_none(source, a->byval) == size_or_none(source, b->byval) &&
         (!a->byval || !a->align || !b->align || a->align == b->align);
}

static bool is_ordered_no_less(Atomicity source, Atomicity target) {
  return !(source.order & ~target.order) && !(source.on_failure & ~target.on_failure) &&
         (!target.scope || (source.scope && strcmp(source.scope, target.scope) == 0));
}

static uint64_t fixed_parameters(const Call *call) {
  if (call->instr->type && call->instr->type->variadic)
    return call->instr->type->count;
  return call->callee && call->callee->variadic ? function_parameters(call->callee)->count
                                                : UINT64_MAX;
}

bool same_prototype(const Call *source, const Call *target) {
  if (source->kind != target->kind || source->kind == CALL_OF_TRIPS)
    return source->kind == target->kind;
  const CallAttributes *a = &source->attributes, *b = &target->attributes;
  // Where every call of a function is in sight, its convention may change with them.
  bool is_local = target->callee && linkage_is_local(target->callee->symbol.linkage);
  bool same = (!source->name || !target->name || same_callee(source, target)) &&
              (a->convention == b->convention || is_local) &&
              argument_count(source) == argument_count(target) &&
              source->results.count == target->results.count &&
              fixed_parameters(source) == fixed_parameters(target) &&
              !((a->flags ^ b->flags) & CALL_MUSTTAIL && source->memory->step.function->variadic) &&
              !(a->flags & ~b->flags & CALL_MUSTTAIL) &&
              !(target->instr->flags & FLAGS_FAST_MATH & ~source->instr->flags) &&
              is_ordered_no_less(source->atomicity, target->atomicity) &&
              has_same_abi(source, &a->result, &b->result);
  for (uint32_t i = 0; same && i < argument_count(source); i++)
    same =
        is_passed_alike(source, source->arguments.items[i], target, target->arguments.items[i]) &&
        has_same_abi(source, attributes_of_parameter(a, i), attributes_of_parameter(b, i));
  for (uint32_t i = 0; same && i < source->results.count; i++)
    same = is_passed_alike(source, source->results.items[i], target, target->results.items[i]);
  return same;
}

static Lane callee_pointer(const Call *call) { return LIST_LAST(call->arguments).lanes[0]; }

static Term is_other_callee(Step *step, const Call *direct, const Call *indirect) {
  Memory *memory = indirect->memory;
  Lane pointer = callee_pointer(indirect);
  const Object *function = global_named(memory, direct->name);
  function = function ? function : global_named(direct->memory, direct->name);
  world_doubt(memory->world, step_live(step), "a call is direct on one side only");
  if (!function)
    return term_like(pointer.poison, 1);
  Lane start = {term_like(pointer.bits, 0), pointer.poison, block_of_id(step->terms, function->id)};
  Step *own = memory == step_memory(step) ? step : &memory->step;
  return term_ne(observed_address(own, pointer), observed_address(own, start));
}

static Term callees_differ(Step *step, const Call *a, const Call *b) {
  if (a->name && b->name)
    return term_bool(step->terms, false);
  if (a->name || b->name)
    return a->name ? is_other_callee(step, a, b) : is_other_callee(step, b, a);
  return lanes_differ(step, a->memory, callee_pointer(a), b->memory, callee_pointer(b));
}

// The model lets a callee reach nothing through poison or undef, frozen or not, though that stands
// for any pointer.
static void doubt_refined_pointer(Step *step, const Call *source, Lane a, const Call *target,
                                  Lane b) {
  if (!a.block || (a.block == b.block && a.poison == b.poison && a.bits == b.bits))
    return;
  Term refined = a.poison;
  if ((a.bits->mentions | a.block->mentions) & VARIABLE_SOURCE_CHOICE)
    refined = term_or(refined, term_and_not(block_has_id(source->memory, a.block, ID_NONE),
                                            block_has_id(target->memory, b.block, ID_NONE)));
  world_doubt(source->memory->world, term_and(step_live(step), refined),
              "it is unclear what a callee may reach through poison or undef");
}

Term arguments_differ(Step *step, const Call *first, const Call *second) {
  Term differ = callees_differ(step, first, second);
  for (uint32_t i = 0; i < argument_count(first) && !term_is_true(differ); i++)
    for (uint32_t lane = 0; lane < first->arguments.items[i].count; lane++) {
      Lane a = first->arguments.items[i].lanes[lane], b = second->arguments.items[i].lanes[lane];
      differ = term_or(differ, lanes_differ(step, first->memory, a, second->memory, b));
      if (first->is_event)
        doubt_refined_pointer(step, first, a, second, b);
    }
  return differ;
}
