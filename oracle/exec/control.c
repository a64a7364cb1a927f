// Blocks, branches and regions (activation.h).
#include "oracle/align/align.h"
#include "oracle/exec/activation.h"
#include "oracle/term/paths.h"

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
              (Edge){guard, memory_save(step), use_all(step, &successor->arguments)});
}

static void execute_return(Activation *activation, const Instr *instr) {
  Step *step = &activation->step;
  const CallAttributes *attributes = &step->function->attributes;
  Slot *results = ARENA_ARRAY(step->arena, Slot, instr->operands.count);
  for (uint32_t i = 0; i < instr->operands.count; i++) {
    step->run->taint = step->run->operand_taints[i];
    results[i].value = step->operands[i];
    if (activation->is_function) {
      check_returned_parameters(step, instr->operands.items[i], step->operands[i]);
      results[i].value = step_apply_attributes(step, &attributes->result, results[i].value);
    }
    results[i].taint = step->run->taint;
  }
  activation->return_count = instr->operands.count;
  LIST_PUSH(step->arena, activation->returns, (Edge){step->reach, memory_save(step), results});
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
    Term matches = align_branch(step, selections_agree(value, label));
    // To logic alone, the cases exclude each other only if each says so.
    follow(activation, &instr->successors.items[i],
           step_mode(step) == MODE_ALIGNED ? term_and(no_case, matches) : matches);
    no_case = term_and_not(no_case, matches);
  }
  follow(activation, &instr->successors.items[0], no_case);
}

static void execute_terminator(Activation *activation, const Instr *instr) {
  Step *step = &activation->step;
  begin_instr(step, instr);
  if (instr->op->form == FORM_RETURN)
    execute_return(activation, instr);
  else if (instr->op->form == FORM_UNREACHABLE && instr->op->meaning)
    instr->op->meaning(step);
  else if (instr->op->form == FORM_UNREACHABLE)
    step_ub_if(step, term_bool(step->terms, true), "it is reached");
  else if (instr->op->form == FORM_BRANCH)
    follow(activation, &instr->successors.items[0], term_bool(step->terms, true));
  else
    execute_switch(activation, instr);
}

Term any_guard(Terms *terms, const Edges *edges) {
  Term guard = term_bool(terms, false);
  LIST_EACH (edge, *edges)
    guard = term_or(guard, edge->guard);
  return edges->count > 1 ? path_canonical(guard) : guard;
}

// The same edges give the same terms, in whatever order they were met.
static void sort_edges(Edges *edges) {
  for (uint32_t i = 0; edges->count > 1 && i < edges->count; i++) {
    Edge edge = edges->items[i];
    edge.guard = path_canonical(edge.guard);
    uint32_t place = i;
    for (; place && edges->items[place - 1].guard->id > edge.guard->id; place--)
      edges->items[place] = edges->items[place - 1];
    edges->items[place] = edge;
  }
}

Edge merge_edges(Step *step, Edges edges, uint32_t argument_count) {
  sort_edges(&edges);
  Edge merged = LIST_LAST(edges);
  if (edges.count > 1)
    merged.arguments = ARENA_COPY(step->arena, merged.arguments, argument_count);
  for (uint32_t i = edges.count - 1; i-- > 0;) {
    const Edge *edge = &edges.items[i];
    merged.guard = path_canonical(term_or(edge->guard, merged.guard));
    Term taken = path_given(merged.guard, edge->guard);
    merged.state = memory_select(step, taken, edge->state, merged.state);
    for (uint32_t k = 0; k < argument_count; k++)
      merged.arguments[k] = slot_select(step, taken, &edge->arguments[k], &merged.arguments[k]);
  }
  step->reach = merged.guard;
  memory_resume(step, merged.state);
  return merged;
}

void execute_block(Activation *activation, BlockId id) {
  Step *step = &activation->step;
  Edges edges = activation->waiting[id];
  if (!edges.count)
    return;
  activation->waiting[id] = (Edges){0};
  const Block *block = &step->function->blocks.items[id];
  step->instr = NULL;
  Edge edge = merge_edges(step, edges, block->parameters.count);
  for (uint32_t i = 0; i < block->parameters.count; i++)
    slot_define(step, block->parameters.items[i], edge.arguments[i].value, edge.arguments[i].taint);
  for (uint32_t i = 0; i + 1 < block->instrs.count; i++) {
    execute_instr(step, block->instrs.items[i]);
    if (term_is_false(step_live(step)))
      return;
    memory_resume(step, NULL);
  }
  execute_terminator(activation, LIST_LAST(block->instrs));
}

void execute_components(Activation *activation, const BlockOrder *order) {
  LIST_EACH (component, *order)
    if (!component->is_loop)
      execute_block(activation, component->head);
    else if (step_mode(&activation->step) == MODE_ALIGNED &&
             !activation->step.run->encoding->unrolls)
      induct_on_loop(activation, component);
    else
      unroll_loop(activation, component);
}

void execute_trip(Activation *activation, const Component *component) {
  execute_block(activation, component->head);
  execute_components(activation, &component->body);
}

static const BlockOrder *order_of(const Step *step, const Function *function, BlockId entry) {
  Map *orders = &step->run->encoding->orders;
  const Block *key = &function->blocks.items[entry];
  BlockOrder *order = map_get(orders, &key, sizeof key);
  if (!order) {
    order = ARENA_NEW(step->arena, BlockOrder);
    *order = order_blocks(step->arena, function, entry);
    map_put(step->arena, orders, &key, sizeof key, order);
  }
  return order;
}

// It leaves the caller's own state as it was, but for memory.
Edge activate(const Step *caller, const Function *function, BlockId entry, Edge start,
              uint32_t *count) {
  Run *run = caller->run;
  Run before = *run;
  Activation activation = {.step = run_step(run, start.guard), .is_function = entry == 0};
  activation.step.function = function;
  activation.waiting = ARENA_ARRAY(caller->arena, Edges, function->blocks.count);
  if (activation.is_function)
    run->scope = ARENA_ARRAY(caller->arena, Slot *, function->values.count);
  LIST_PUSH(caller->arena, activation.waiting[entry], start);
  execute_components(&activation, order_of(caller, function, entry));
  *count = activation.return_count;
  Edge end = activation.returns.count
                 ? merge_edges(&activation.step, activation.returns, activation.return_count)
                 : (Edge){term_bool(caller->terms, false), start.state};
  run->scope = before.scope;
  run->taint = before.taint;
  run->operand_taints = before.operand_taints;
  run->draws_undef = before.draws_undef;
  run->frozen = before.frozen;
  return end;
}

const Lanes *step_run_region(Step *step, uint32_t region, Term guard, const Lanes *arguments,
                             uint32_t *count) {
  BlockId entry = step->instr->regions.items[region];
  uint32_t argument_count = step->function->blocks.items[entry].parameters.count;
  Edge start = {term_and(step->reach, guard), memory_save(step),
                ARENA_ARRAY(step->arena, Slot, argument_count)};
  *count = 0;
  if (term_is_false(start.guard))
    return NULL;
  for (uint32_t i = 0; i < argument_count; i++)
    start.arguments[i] = (Slot){.value = arguments[i], .taint = step->run->taint};
  Edge end = activate(step, step->function, entry, start, count);
  if (end.guard != start.guard)
    step->reach = path_canonical(term_or(term_and_not(step->reach, guard), end.guard));
  memory_resume(step, memory_select(step, guard, end.state, start.state));
  if (!end.arguments)
    return NULL;
  Lanes *values = ARENA_ARRAY(step->arena, Lanes, *count);
  for (uint32_t i = 0; i < *count; i++) {
    values[i] = end.arguments[i].value;
    step->run->taint |= end.arguments[i].taint;
  }
  return values;
}
