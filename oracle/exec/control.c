// Control flow. Each edge carries the condition under which it is taken, and the scope at its
// start; the conditions of the edges that wait at any moment exclude each other. Blocks run in an
// order that agrees with every path, so effects can be logged in the order they are met.
#include "oracle/exec/order.h"
#include "oracle/exec/slot.h"

enum { DEEPEST_CALL = 16 };

typedef struct {
  Term guard;
  Slot **scope;
  Slot *arguments;
} Edge;

typedef LIST(Edge) Edges;

// One execution of a function's body or of a region.
typedef struct {
  Step step;
  Edges *waiting; // by block
  Edges returns;
  uint32_t return_count;
  bool is_function;
  Term stops; // where it neither returns nor is undefined, as when a call never comes back
} Activation;

static Slot *use_all(Step *step, const ValueIds *values) {
  Slot *slots = ARENA_ARRAY(step->arena, Slot, values->count);
  for (uint32_t i = 0; i < values->count; i++) {
    step->run->taint = 0;
    slots[i].value = slot_use(step, values->items[i]);
    slots[i].taint = step->run->taint;
  }
  return slots;
}

static void follow(Activation *activation, const Successor *successor, Term condition) {
  Step *step = &activation->step;
  Term guard = term_and(step->reach, condition);
  if (!term_is_false(guard))
    LIST_PUSH(step->arena, activation->waiting[successor->block],
              (Edge){guard, step->run->scope, use_all(step, &successor->arguments)});
}

// LangRef, `returned`: the function always returns that argument. Any bits will do for undef.
static void check_returned_argument(Step *step, ValueId parameter, Lanes value) {
  const Slot *slot = step->run->scope[parameter];
  step->run->drawn_twice |= slot->taint | step->run->taint;
  Lanes argument = redraw_undef(step, slot->value);
  value = redraw_undef(step, value);
  for (uint32_t i = 0; i < value.count; i++) {
    Lane promised = lane_select(
        step_may_vary(step, argument.lanes[i]),
        step_poison_lane(step, type_of_lane(value.type, i, step->run->encoding->vscale)),
        argument.lanes[i]);
    step_ub_if(step, memory_lanes_differ(step, promised, value.lanes[i]),
               "the result is not the `returned` argument");
  }
}

static void check_returned_value(Step *step, ValueId operand, Lanes value) {
  for (uint32_t lane = 0; lane < value.count; lane++)
    if (value.lanes[lane].block)
      memory_return_pointer(step, value.lanes[lane]);
  const ValueIds *parameters = function_parameters(step->function);
  for (uint32_t i = 0; i < parameters->count; i++)
    if (attributes_of_parameter(&step->function->attributes, i)->flags & VALUE_RETURNED &&
        parameters->items[i] != operand &&
        value_type(step->function, parameters->items[i]) == value.type)
      check_returned_argument(step, parameters->items[i], value);
}

static void execute_return(Activation *activation, const Instr *instr) {
  Step *step = &activation->step;
  const CallAttributes *attributes = &step->function->attributes;
  Slot *results = ARENA_ARRAY(step->arena, Slot, instr->operands.count);
  for (uint32_t i = 0; i < instr->operands.count; i++) {
    results[i] = (Slot){.value = step->operands[i], .taint = step->run->taint};
    if (activation->is_function)
      results[i].value = step_apply_attributes(step, &attributes->result, results[i].value);
    if (activation->is_function && step->run->depth == 1)
      check_returned_value(step, instr->operands.items[i], step->operands[i]);
  }
  if (activation->is_function && attributes->flags & CALL_NORETURN)
    step_ub_if(step, term_bool(step->terms, true), "a noreturn function returns");
  activation->return_count = instr->operands.count;
  LIST_PUSH(step->arena, activation->returns, (Edge){.guard = step->reach, .arguments = results});
}

// A conditional branch is a switch whose one case is false.
static void execute_switch(Activation *activation, const Instr *instr) {
  Step *step = &activation->step;
  // The path that is taken is shared by all lanes (see note_dependence_on_vscale).
  step->run->encoding->depends_on_vscale |=
      lane_holds_lasting_choice(step->run, step->operands[0].lanes[0]);
  Term value =
      step_require_defined(step, step->operands[0].lanes[0], "a branch on undef or poison").bits;
  Term no_case = term_bool(step->terms, true);
  for (uint32_t i = 1; i < instr->successors.count; i++) {
    Term label =
        instr->op->form == FORM_SWITCH ? step->operands[i].lanes[0].bits : term_like(value, 0);
    follow(activation, &instr->successors.items[i], term_eq(value, label));
    no_case = term_and(no_case, term_ne(value, label));
  }
  follow(activation, &instr->successors.items[0], no_case);
}

static void execute_terminator(Activation *activation, const Instr *instr) {
  Step *step = &activation->step;
  begin_instr(step, instr);
  if (instr->op->form == FORM_RETURN)
    execute_return(activation, instr);
  else if (instr->op->form == FORM_UNREACHABLE)
    step_ub_if(step, term_bool(step->terms, true), "it is reached");
  else if (instr->op->form == FORM_BRANCH)
    follow(activation, &instr->successors.items[0], term_bool(step->terms, true));
  else
    execute_switch(activation, instr);
}

static Slot merge_slots(Step *step, Term guard, const Slot *then, const Slot *otherwise) {
  return (Slot){lanes_select(step, guard, then->value, otherwise->value),
                then->taint | otherwise->taint, then->used || otherwise->used};
}

static Term any_guard(Terms *terms, const Edges *edges) {
  Term guard = term_bool(terms, false);
  LIST_EACH (edge, *edges)
    guard = term_or(guard, edge->guard);
  return guard;
}

static Slot merge_argument(Step *step, const Edges *edges, uint32_t index) {
  Slot merged = LIST_LAST(*edges).arguments[index];
  for (uint32_t i = edges->count - 1; i-- > 0;)
    merged = merge_slots(step, edges->items[i].guard, &edges->items[i].arguments[index], &merged);
  return merged;
}

// Scopes differ where a value was defined on different trips of a loop.
static Slot **merge_scopes(Step *step, const Edges *edges) {
  uint32_t count = step->function->values.count;
  Slot **scope = ARENA_COPY(step->arena, LIST_LAST(*edges).scope, count);
  for (uint32_t i = edges->count - 1; i-- > 0;)
    for (ValueId value = 0; value < count; value++) {
      const Slot *other = edges->items[i].scope[value];
      if (!other) {
        scope[value] = NULL;
      } else if (scope[value] && scope[value] != other) {
        Slot merged = merge_slots(step, edges->items[i].guard, other, scope[value]);
        scope[value] = ARENA_COPY(step->arena, &merged, 1);
      }
    }
  return scope;
}

static void execute_block(Activation *activation, BlockId id) {
  Step *step = &activation->step;
  Edges edges = activation->waiting[id];
  if (!edges.count)
    return;
  activation->waiting[id] = (Edges){0};
  const Block *block = &step->function->blocks.items[id];
  step->instr = NULL;
  step->reach = any_guard(step->terms, &edges);
  step->run->scope = merge_scopes(step, &edges);
  for (uint32_t i = 0; i < block->parameters.count; i++) {
    Slot argument = merge_argument(step, &edges, i);
    slot_define(step, block->parameters.items[i], argument.value, argument.taint);
  }
  for (uint32_t i = 0; i + 1 < block->instrs.count; i++) {
    Term before = step->reach;
    execute_instr(step, block->instrs.items[i]);
    activation->stops = term_or(activation->stops, term_and_not(before, step->reach));
  }
  execute_terminator(activation, LIST_LAST(block->instrs));
}

static bool may_repeat(Activation *activation, BlockId head, Trips *trips) {
  Step *step = &activation->step;
  step->reach = term_bool(step->terms, true);
  Term guard = any_guard(step->terms, &activation->waiting[head]);
  if (step_may_loop(step, trips, guard))
    return true;
  activation->waiting[head] = (Edges){0};
  activation->stops = term_or(activation->stops, guard);
  return false;
}

static void execute_components(Activation *activation, const BlockOrder *order) {
  LIST_EACH (component, *order) {
    Trips trips = {.all = 1,
                   .last_guard =
                       any_guard(activation->step.terms, &activation->waiting[component->head])};
    do {
      execute_block(activation, component->head);
      execute_components(activation, &component->body);
    } while (component->is_loop && may_repeat(activation, component->head, &trips));
  }
}

// Runs from `entry` where `start.guard` holds, and leaves the caller's own state as it was.
static Activation activate(const Step *caller, const Function *function, BlockId entry,
                           Edge start) {
  Run *run = caller->run;
  Run before = *run;
  Activation activation = {.step = run_step(run, start.guard),
                           .is_function = entry == 0,
                           .stops = term_bool(caller->terms, false)};
  activation.step.function = function;
  activation.waiting = ARENA_ARRAY(caller->arena, Edges, function->blocks.count);
  LIST_PUSH(caller->arena, activation.waiting[entry], start);
  BlockOrder order = order_blocks(caller->arena, function, entry);
  execute_components(&activation, &order);
  run->scope = before.scope;
  run->taint = before.taint;
  run->draws_undef = before.draws_undef;
  run->frozen = before.frozen;
  return activation;
}

// NULL if it never returns.
static Lanes *returned_values(Activation *activation) {
  Step *step = &activation->step;
  if (!activation->returns.count)
    return NULL;
  Lanes *values = ARENA_ARRAY(step->arena, Lanes, activation->return_count);
  for (uint32_t i = 0; i < activation->return_count; i++) {
    Slot merged = merge_argument(step, &activation->returns, i);
    values[i] = merged.value;
    step->run->taint |= merged.taint;
  }
  return values;
}

const Lanes *step_run_region(Step *step, uint32_t region, Term guard, const Lanes *arguments,
                             uint32_t *count) {
  BlockId entry = step->instr->regions.items[region];
  uint32_t argument_count = step->function->blocks.items[entry].parameters.count;
  Edge start = {term_and(step->reach, guard), step->run->scope,
                ARENA_ARRAY(step->arena, Slot, argument_count)};
  *count = 0;
  if (term_is_false(start.guard))
    return NULL;
  for (uint32_t i = 0; i < argument_count; i++)
    start.arguments[i] = (Slot){.value = arguments[i], .taint = step->run->taint};
  Activation activation = activate(step, step->function, entry, start);
  step->reach = term_and_not(step->reach, activation.stops);
  *count = activation.return_count;
  return returned_values(&activation);
}

// Fills in `results`, and returns the condition under which the function returns.
static Term execute_function(Step *caller, const Function *function, Slot *arguments,
                             Lanes *results) {
  Run *run = caller->run;
  if (function->unsupported)
    step_unsupported(caller, "%s", function->unsupported);
  if (function_is_declaration(function))
    step_unsupported(caller, "@%s has no body", function->name);
  if (++run->depth > DEEPEST_CALL)
    step_unsupported(caller, "calls nested more than %d deep, which is the limit", DEEPEST_CALL);
  Step entry = run_step(run, caller->reach);
  entry.function = function;
  Taint taint = run->taint;
  for (uint32_t i = 0; i < function_parameters(function)->count; i++) {
    run->taint = arguments[i].taint;
    arguments[i].value = step_apply_attributes(
        &entry, attributes_of_parameter(&function->attributes, i), arguments[i].value);
    if (run->depth == 1)
      arguments[i].value = memory_bind_parameter(&entry, i, arguments[i].value);
  }
  run->taint = taint;
  Activation activation = activate(
      caller, function, 0,
      (Edge){caller->reach, ARENA_ARRAY(caller->arena, Slot *, function->values.count), arguments});
  const Lanes *values = returned_values(&activation);
  for (uint32_t i = 0; i < function->results.count; i++)
    results[i] =
        values ? values[i]
               : step_constant(caller, constant_poison(caller->arena, function->results.items[i]));
  run->depth--;
  // A path that ends in undefined behaviour may as well count as returning.
  return term_and_not(caller->reach, activation.stops);
}

void step_run_function(Step *step, const Function *callee, const Lanes *arguments) {
  uint32_t count = function_parameters(callee)->count;
  Slot *slots = ARENA_ARRAY(step->arena, Slot, count);
  for (uint32_t i = 0; i < count; i++)
    slots[i] = (Slot){.value = arguments[i], .taint = step->run->taint};
  step->reach = execute_function(step, callee, slots, step->results);
}

void run_execute(Run *run, const Lanes *arguments) {
  Terms *terms = run->encoding->terms;
  const Function *function = run->function;
  run->ub = run->past_bound = term_bool(terms, false);
  Step step = run_step(run, term_bool(terms, true));
  uint32_t count = function_parameters(function)->count;
  Slot *slots = ARENA_ARRAY(step.arena, Slot, count);
  for (uint32_t i = 0; i < count; i++)
    slots[i] = (Slot){.value = arguments[i], .taint = run->may_be_undef & taint_of_parameter(i)};
  run->results = ARENA_ARRAY(step.arena, Lanes, function->results.count);
  run->returns = execute_function(&step, function, slots, run->results);
  run->returned |= run->taint;
  uint32_t vscale = run->encoding->vscale;
  const CallAttributes *attributes = &function->attributes;
  bool strays = vscale < attributes->vscale_min ||
                (attributes->vscale_max && vscale > attributes->vscale_max);
  step_ub_if(&step, term_bool(terms, run->encoding->uses_vscale && strays),
             "vscale is outside its vscale_range");
}
