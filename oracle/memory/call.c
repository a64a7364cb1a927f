// A call of a function whose body is not run.
#include "oracle/memory/side.h"

static void doubt_body(Step *step, const Call *call) {
  World *world = step_memory(step)->world;
  const Function *callee = call->callee;
  if (callee && callee->unsupported)
    world_doubt(world, call->live,
                arena_format(step->arena, "%s, in @%s", callee->unsupported, callee->name));
  else if (callee && !function_is_declaration(callee) &&
           !linkage_is_interposable(callee->symbol.linkage))
    world_doubt(world, call->live,
                arena_format(step->arena, "the body of @%s is not run", call->name));
  const Function *original =
      callee ? module_function(world->functions[0]->module, call->name) : NULL;
  // Its body lies in the same linked unit, so the pass may have had it.
  if (original && callee->symbol.visibility == VISIBILITY_HIDDEN &&
      !call_attributes_equal(&original->attributes, &callee->attributes))
    world_doubt(world, call->live,
                arena_format(step->arena,
                             "the hidden @%s has other attributes in the target, "
                             "and its body is not here to tell if they hold",
                             call->name));
  if (step->instr->flags && !step_is_target(step))
    world_doubt(world, call->live, "a call's fast-math flags are not modelled");
}

// Compilers work out a function of mathematics on constants, and know bits of an intrinsic's
// result.
static void doubt_result(Step *step, const Call *call) {
  if (!call->is_known || !call->results.count || !call->arguments.count || step_is_target(step) ||
      (call->callee && function_is_va_arg(call->callee)))
    return;
  // So is what an allocator carries over from an allocation of this function.
  Term old = call->arguments.items[0].count ? call->arguments.items[0].lanes[0].block : NULL;
  if (old && call->attributes.allocator.kind & ALLOCATION_RESIZES)
    doubt_known_call(step_memory(step)->world, call,
                     term_and(call->live, block_is_local(step_memory(step), old)));
  bool is_mathematics = type_scalar(call->results.items[0].type)->kind == TYPE_FLOAT;
  Term is_worked_out = term_bool(step->terms, strncmp(call->name, "llvm.", strlen("llvm.")) == 0);
  for (uint32_t i = 0;
       is_mathematics && i < call->arguments.count && call->arguments.items[i].count; i++)
    is_worked_out = term_or(is_worked_out, operand_constant(step->function, step->instr, i)
                                               ? term_bool(step->terms, true)
                                               : call->arguments.items[i].lanes[0].poison);
  doubt_known_call(step_memory(step)->world, call, term_and(call->live, is_worked_out));
}

static Lane with_undef(Step *step, const Call *call, Lane lane, uint32_t index) {
  World *world = step_memory(step)->world;
  Term is_undef =
      world_rarely(world, "undef result", call->taken_key, world_key(world, index), NULL);
  Lane undef = {step_undef(step, lane.bits->width), lane.poison,
                lane.block ? block_of_id(step->terms, ID_NONE) : NULL};
  return lane_select(is_undef, undef, lane);
}

void memory_call_unknown(Step *step, const Callee *callee) {
  Call *call = ARENA_NEW(step->arena, Call);
  *call = (Call){CALL_OF_FUNCTION,
                 callee->name,
                 step->instr,
                 callee->function,
                 .attributes = *callee->promises,
                 .is_known = callee->is_known};
  for (uint32_t i = 0; i < callee->count; i++) {
    Lanes argument = callee->arguments[i];
    const ValueAttributes *promises = attributes_of_parameter(callee->promises, i);
    if (promises->byval) {
      Lane copy = copy_by_value(step, argument.lanes[0], promises);
      argument.lanes = ARENA_COPY(step->arena, &copy, 1);
    }
    LIST_PUSH(step->arena, call->arguments, argument);
  }
  for (uint32_t i = 0; i < callee->result_count; i++)
    LIST_PUSH(step->arena, call->results, step->results[i]);
  step->run->handed_on |= step->run->taint;
  perform_call(step, call);
  doubt_body(step, call);
  doubt_result(step, call);
  step->run->taint = step->run->may_be_undef & TAINT_MEMORY;
  uint32_t drawn = 0;
  for (uint32_t i = 0; i < callee->result_count; i++) {
    Lanes *result = &step->results[i];
    *result = call->given[i];
    result->lanes = ARENA_COPY(step->arena, result->lanes, result->count);
    for (uint32_t lane = 0; step->run->encoding->undef_memory && lane < result->count; lane++)
      result->lanes[lane] = with_undef(step, call, result->lanes[lane], drawn++);
  }
  for (uint32_t i = 0; callee->result_count && i + !callee->name < callee->count; i++)
    if (attributes_of_parameter(callee->promises, i)->flags & VALUE_RETURNED &&
        callee->arguments[i].type == step->results[0].type) {
      step->results[0] = call->given[0] = callee->arguments[i];
      step->run->taint = step->run->operand_taints[i];
    }
}
