// Decides what kind of call an instruction is: to a library function with a meaning, to a function
// whose body is run, or to one that is unknown.
#include "oracle/memory/state.h"

static void merge_value_attributes(ValueAttributes *into, const ValueAttributes *from) {
  into->flags |= from->flags;
  into->uncaptured |= from->uncaptured;
  into->byval = into->byval ? into->byval : from->byval;
  into->align = MAX(into->align, from->align);
}

// Only what concerns memory and control is merged. The rest is applied to values, set by set.
static CallAttributes merged_attributes(Step *step, const Function *callee) {
  CallAttributes merged = {0};
  if (step->instr->attributes)
    merged = call_attributes_copy(step->arena, step->instr->attributes);
  if (!callee)
    return merged;
  merged.flags |= callee->attributes.flags;
  merged.bans |= callee->attributes.bans;
  merge_value_attributes(&merged.result, &callee->attributes.result);
  for (uint32_t i = 0; i < callee->attributes.parameter_count; i++)
    merge_value_attributes(attributes_edit_parameter(step->arena, &merged, i),
                           &callee->attributes.parameters[i]);
  if (merged.flags & CALL_MUSTPROGRESS && (merged.bans & NO_WRITE) == NO_WRITE)
    merged.flags |= CALL_WILLRETURN;
  return merged;
}

// NULL unless the pointer is certain to be one function.
static const char *function_pointed_to(Step *step, Lane pointer) {
  const Targets *targets = block_targets(step_memory(step), pointer.block);
  const Object *object = targets->count == 1 ? targets->items[0].object : NULL;
  if (!object || !target_is_external(targets->items) || !term_is_zero(pointer.bits))
    return NULL;
  return module_function(step->function->module, object->name + 1) ? object->name + 1 : NULL;
}

static void doubt_possible_callees(Step *step, Lane pointer) {
  Memory *memory = step_memory(step);
  LIST_EACH (target, *block_targets(memory, pointer.block))
    if (target->object)
      world_doubt(memory->world, term_and(step->reach, target->when),
                  "what is known of the callee of an indirect call is not used");
}

static void find_callee(Step *step, Call *call) {
  const Instr *instr = step->instr;
  call->name = instr->symbol;
  for (uint32_t i = 0; i + !instr->symbol < instr->operands.count; i++)
    LIST_PUSH(step->arena, call->arguments, step->operands[i]);
  if (instr->symbol)
    return;
  Lanes pointer = step->operands[instr->operands.count - 1];
  Lane defined = step_require_defined(step, pointer.lanes[0], "a call through poison or undef");
  step_ub_if(step, block_has_id(step_memory(step), defined.block, ID_NONE), "a call through null");
  call->name = function_pointed_to(step, defined);
  if (call->name)
    return;
  doubt_possible_callees(step, defined);
  LIST_PUSH(step->arena, call->arguments,
            (Lanes){pointer.type, 1, ARENA_COPY(step->arena, &defined, 1)});
}

static bool fits_callee(const Function *function, const Instr *instr, const Function *callee) {
  const ValueIds *parameters = function_parameters(callee);
  uint32_t count = instr->operands.count - !instr->symbol;
  bool fits = (count == parameters->count || (callee->variadic && count > parameters->count)) &&
              instr->results.count == callee->results.count;
  for (uint32_t i = 0; fits && i < parameters->count; i++)
    fits = operand_type(function, instr, i) == value_type(callee, parameters->items[i]);
  for (uint32_t i = 0; fits && i < instr->results.count; i++)
    fits = result_type(function, instr, i) == callee->results.items[i];
  return fits;
}

static void check_prototype(Step *step, const Function *callee) {
  if (!fits_callee(step->function, step->instr, callee))
    step_unsupported(step, "a call of @%s with other types than it declares", callee->name);
  uint32_t convention = step->instr->attributes ? step->instr->attributes->convention : 0;
  step_ub_if(step, term_bool(step->terms, convention != callee->attributes.convention),
             "the call and its callee have different calling conventions");
}

static bool makes_promises(const CallAttributes *attributes) {
  uint32_t flags = attributes->result.flags & VALUE_NOALIAS;
  for (uint32_t i = 0; i < attributes->parameter_count; i++)
    flags |= attributes->parameters[i].flags & (POINTER_PROMISES | VALUE_RETURNED);
  return flags || attributes->bans ||
         attributes->flags & (CALL_NORETURN | CALL_WILLRETURN | CALL_NOUNWIND);
}

// A run does not check promises. Those of the callee are checked where it is compared itself, but
// those of a call site would never be.
static bool can_run(Step *step, const Function *callee) {
  Memory *memory = step_memory(step);
  if (callee->unsupported || callee->variadic || linkage_is_interposable(callee->symbol.linkage))
    return false;
  if (memory->world->from_start)
    return true;
  bool recurs = callee == memory->step.function;
  LIST_EACH (running, memory->running)
    recurs |= *running == callee;
  return !recurs && !(step->instr->attributes && makes_promises(step->instr->attributes));
}

static void run_body(Step *step, const Call *call, const Function *callee, uint32_t first_local) {
  Memory *memory = step_memory(step);
  if (makes_promises(&callee->attributes))
    world_doubt(memory->world, step->reach,
                "the attributes of a callee with a body are not checked");
  LIST_PUSH(step->arena, memory->running, callee);
  uint32_t frame = memory->frame;
  memory->frame = first_local;
  step_run_function(step, callee, call->arguments.items);
  memory->frame = frame;
  memory->running.count--;
  for (uint32_t i = first_local; i < memory->locals.count; i++)
    if (!memory->locals.items[i]->is_heap)
      memory->locals.items[i]->released = term_bool(step->terms, true);
}

static void copy_arguments_by_value(Step *step, Call *call) {
  for (uint32_t i = 0; i < call->arguments.count; i++) {
    const ValueAttributes *attributes = attributes_of_parameter(&call->attributes, i);
    if (!attributes->byval)
      continue;
    Lane copy = copy_by_value(step, call->arguments.items[i].lanes[0], attributes);
    call->arguments.items[i].lanes = ARENA_COPY(step->arena, &copy, 1);
  }
}

// A target that promises less than the source of the same callee is modelled as meeting a callee
// that does more.
static bool promises_less(const Call *call, const Call *source) {
  uint32_t dropped = source->attributes.bans & ~call->attributes.bans;
  dropped |= source->attributes.flags & ~call->attributes.flags & CALL_NOFREE;
  for (uint32_t i = 0; i < source->attributes.parameter_count; i++)
    dropped |= source->attributes.parameters[i].flags &
               ~attributes_of_parameter(&call->attributes, i)->flags &
               (POINTER_PROMISES | VALUE_RETURNED);
  return dropped;
}

static void doubt_unknown_call(Step *step, const Call *call, const Function *callee) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  if (call->is_builtin)
    world_doubt(
        world, step->reach,
        arena_format(step->arena, "@%s is a library function with no meaning here", call->name));
  if (callee && !function_is_declaration(callee) &&
      !linkage_is_interposable(callee->symbol.linkage))
    world_doubt(world, step->reach,
                arena_format(step->arena, "the body of @%s is not run", call->name));
  if (call->unchecked_promises && !is_target_side(memory))
    world_doubt(world, step->reach, "a call's fast-math flags and noalias result are not modelled");
  LIST_EACH (source, world->sides[0]->calls)
    if (is_target_side(memory) && same_callee(*source, call) && promises_less(call, *source))
      world_doubt(world, step->reach, "the target drops attributes of a call");
}

static void call_unknown(Step *step, Call *call, const Function *callee) {
  call->unchecked_promises =
      step->instr->flags | (call->attributes.result.flags & VALUE_NOALIAS ? 1U << 31 : 0);
  for (uint32_t i = 0; i < step->instr->results.count; i++)
    LIST_PUSH(step->arena, call->results, step->results[i]);
  doubt_unknown_call(step, call, callee);
  perform_call(step, call);
  for (uint32_t i = 0; call->results.count && i < call->arguments.count; i++)
    if (attributes_of_parameter(&call->attributes, i)->flags & VALUE_RETURNED &&
        call->arguments.items[i].type == step->results[0].type)
      step->results[0] = call->results.items[0] = call->arguments.items[i];
}

static void call_declared(Step *step, Call *call, const Function *callee) {
  for (uint32_t i = 0; callee && i < call->arguments.count; i++)
    call->arguments.items[i] = step_apply_attributes(
        step, attributes_of_parameter(&callee->attributes, i), call->arguments.items[i]);
  bool is_declared = callee && function_is_declaration(callee);
  if (!call->is_builtin || !is_declared || !run_library_function(step, call))
    call_unknown(step, call, callee);
  if (callee && step->instr->results.count)
    step->results[0] = step_apply_attributes(step, &callee->attributes.result, step->results[0]);
}

void memory_call(Step *step) {
  uint32_t first_local = step_memory(step)->locals.count;
  Call *call = ARENA_NEW(step->arena, Call);
  find_callee(step, call);
  const Function *callee = call->name ? module_function(step->function->module, call->name) : NULL;
  if (call->name && !callee)
    step_unsupported(step, "a call of @%s, which is not declared", call->name);
  if (callee && !callee->unsupported)
    check_prototype(step, callee);
  call->attributes = merged_attributes(step, callee);
  call->is_builtin =
      call->name && !(call->attributes.flags & CALL_NOBUILTIN) && is_library_function(call->name);
  copy_arguments_by_value(step, call);
  if (!callee || function_is_declaration(callee) || !can_run(step, callee)) {
    call_declared(step, call, callee && callee->unsupported ? NULL : callee);
    if (callee && callee->unsupported)
      world_doubt(step_memory(step)->world, call->reach,
                  arena_format(step->arena, "%s, in @%s", callee->unsupported, callee->name));
    return;
  }
  if (call->is_builtin)
    world_doubt(step_memory(step)->world, step->reach,
                "a library function is defined in the module");
  run_body(step, call, callee, first_local);
}
