// Runs a loop of blocks by its schedule (schedule.h), with an induction for each loop that is left.
#include "oracle/align/align.h"
#include "oracle/exec/activation.h"
#include "oracle/exec/induction.h"
#include "oracle/exec/moved_stores.h"
#include "oracle/exec/schedule.h"
#include "oracle/ir/edit.h"
#include "oracle/term/paths.h"

// A loop is peeled towards its end this often, if a trip may be the last and if it may not.
enum { MOST_UNCERTAIN_PEELS = 17, MOST_PEELS = 300 };

// Whether the source enters a stage, and whether it goes round again. Its trips are the same either
// way, so it leaves both open, and the target's loop settles them by what it does itself.
typedef struct {
  Term enters, repeats; // NULL where it has no choice
  uint32_t factor;
  Term is_whole; // where no trip but the last leaves the loop, or NULL
} Gate;
typedef struct {
  LIST(Gate) gates;
  uint32_t taken;
} Gates;

typedef struct {
  Activation *activation;
  Step *step;
  const Component *component;
  Schedule *schedule;
  Slot **kept; // the values that outlive the loop
  bool is_irreducible;
} Pass;

static const Block *block_of(const Pass *pass, BlockId id) {
  return &pass->step->function->blocks.items[id];
}

static bool is_entered_by_head(const Activation *activation, const BlockOrder *body) {
  LIST_EACH (part, *body)
    if (activation->waiting[part->head].count || !is_entered_by_head(activation, &part->body))
      return false;
  return true;
}

static void add_latches(const Pass *pass, const Component *part, ValueIds *latches) {
  LIST_EACH (successor, LIST_LAST(block_of(pass, part->head)->instrs)->successors)
    if (successor->block == pass->component->head)
      LIST_PUSH(pass->step->arena, *latches, part->head);
  LIST_EACH (inner, part->body)
    add_latches(pass, inner, latches);
}

// Notes the limit of a counter that a latch tests, if that is set before the loop.
static void add_limit(const Pass *pass, const Instr *branch, const Slot *slots, LoopShape *shape) {
  Step *step = pass->step;
  const Instr *test =
      branch->operands.count ? value_of(step->function, branch->operands.items[0])->instr : NULL;
  if (!test || !test->op->predicates || test->operands.count != 2)
    return;
  ValueId limit = test->operands.items[1];
  const Constant *constant = value_of(step->function, limit)->constant;
  const Slot *slot = step->run->scope[limit];
  if (!slot && !(constant && constant->kind == CONSTANT_BITS))
    return;
  Term bits = slot ? slot->value.lanes[0].bits : step_constant(step, constant).lanes[0].bits;
  LIST_EACH (back, branch->successors)
    for (uint32_t i = 0, lane = 0;
         back->block == pass->component->head && i < back->arguments.count;
         lane += slots[i++].value.count)
      if (back->arguments.items[i] == test->operands.items[0])
        LIST_PUSH(step->arena, shape->limits, (Limit){lane, bits});
}

// The source's loop must progress if all of its latches say so, and the target's if any does.
static LoopShape shape_of(const Pass *pass, uint32_t stage, const Slot *slots) {
  const Block *head = block_of(pass, pass->component->head);
  LoopShape shape = {head, stage, .needs_facts = pass->schedule->needs_facts,
                     .is_led = pass->schedule->stages.count && !pass->schedule->is_one_stage,
                     .is_silent = pass->schedule->is_alone};
  ValueIds latches = {0};
  add_latches(pass, pass->component, &latches);
  uint32_t marks = 0;
  LIST_EACH (latch, latches) {
    const Instr *branch = LIST_LAST(block_of(pass, *latch)->instrs);
    marks += branch->attributes && branch->attributes->flags & CALL_MUSTPROGRESS;
    if (slots)
      add_limit(pass, branch, slots, &shape);
  }
  shape.must_progress = step_is_target(pass->step) ? marks > 0 : marks == latches.count;
  return shape;
}

// The loads, if the loop has one entry, that give its first values with no effect after them.
static const Instr **last_loads(const Pass *pass) {
  const Function *function = pass->step->function;
  BlockId head = pass->component->head;
  const Block *before = NULL;
  for (BlockId id = 0; id < function->blocks.count; id++) {
    const Block *block = block_of(pass, id);
    for (uint32_t i = 0; block->instrs.count && i < LIST_LAST(block->instrs)->successors.count; i++)
      if (LIST_LAST(block->instrs)->successors.items[i].block == head &&
          !component_has(pass->component, id)) {
        if (before || LIST_LAST(block->instrs)->op->form != FORM_BRANCH)
          return NULL;
        before = block;
      }
  }
  if (!before)
    return NULL;
  ValueIds first = LIST_LAST(before->instrs)->successors.items[0].arguments;
  const Instr **loads = ARENA_ARRAY(pass->step->arena, const Instr *, first.count);
  for (uint32_t at = before->instrs.count - 1; at-- > 0;) {
    const Instr *instr = before->instrs.items[at];
    bool is_load =
        instr_is(instr, "llvm.load") && !(instr->flags & FLAG_VOLATILE) && !instr->atomicity.order;
    if (!is_load && (instr->op->traits & (TRAIT_EFFECTS | TRAIT_READS_MEMORY) ||
                     instr->op->form == FORM_CALL || instr->regions.count))
      break;
    for (uint32_t i = 0; is_load && i < first.count; i++)
      loads[i] = first.items[i] == instr_result(instr) ? instr : loads[i];
  }
  return loads;
}

// Takes the edges that wait at the block as one, whose arguments may be changed.
static Edge take_edges(const Pass *pass, BlockId id) {
  Edges *waiting = &pass->activation->waiting[id];
  uint32_t count = block_of(pass, id)->parameters.count;
  pass->step->instr = NULL;
  Edge edge = merge_edges(pass->step, *waiting, count);
  edge.arguments = ARENA_COPY(pass->step->arena, edge.arguments, count);
  *waiting = (Edges){0};
  return edge;
}

static void wait_here(const Pass *pass, BlockId id, Slot *arguments) {
  Step *step = pass->step;
  LIST_PUSH(step->arena, pass->activation->waiting[id],
            (Edge){step->reach, memory_save(step), arguments});
}

static bool is_awaited(const Pass *pass, BlockId id) { return pass->activation->waiting[id].count; }

static void narrow(Step *step, Term condition) {
  step->reach = path_canonical(term_and(step->reach, condition));
  memory_resume(step, NULL);
}

static void make_trip(const Pass *pass) {
  execute_trip(pass->activation, pass->component);
  keep_live_out(pass->step, pass->component, pass->kept);
}

// Goes on where a new choice is true, which it returns, and adds the edge for where it is not.
static Term split(const Pass *pass, Edge edge, Edges *onward) {
  Step *step = pass->step;
  if (pass->schedule->is_one_stage)
    return NULL;
  Term choice =
      term_variable(step->terms, (Variable){VARIABLE_INPUT, 1, "whether the target makes a trip"});
  edge.guard = term_and_not(edge.guard, choice);
  edge.arguments = ARENA_COPY(step->arena, edge.arguments,
                              block_of(pass, pass->component->head)->parameters.count);
  LIST_PUSH(step->arena, *onward, edge);
  narrow(step, choice);
  return choice;
}

static Gates *gates_of(const Step *step, const Block *head) {
  Map *all = &step->run->encoding->gates;
  Gates *gates = map_get(all, &head, sizeof head);
  if (!gates)
    map_put(step->arena, all, &head, sizeof head, gates = ARENA_NEW(step->arena, Gates));
  return gates;
}

// A counter that the source has branched on is not poison. Saying so keeps later trips short.
static void forget_poison(const Pass *pass) {
  Step *step = pass->step;
  BlockId head = pass->component->head;
  if (!is_awaited(pass, head))
    return;
  Slot *slots = take_edges(pass, head).arguments;
  for (Slot *slot = slots; slot < slots + block_of(pass, head)->parameters.count; slot++) {
    Lane lane = slot->value.count == 1 ? slot->value.lanes[0] : (Lane){0};
    if (lane.bits && lane.bits->op == TERM_ADD && term_is_constant(lane.bits->args[1]) &&
        step_refutes(step, lane.poison, PROOF_GLANCE)) {
      lane.poison = term_bool(step->terms, false);
      slot->value.lanes = ARENA_COPY(step->arena, &lane, 1);
    }
  }
  wait_here(pass, head, slots);
}

static void run_stage(const Pass *pass, uint32_t number) {
  Step *step = pass->step;
  BlockId head = pass->component->head;
  const Stage *stage = &pass->schedule->stages.items[number];
  Edge entry = take_edges(pass, head);
  Edges onward = {0};
  Gate gate = {split(pass, entry, &onward), .factor = stage->factor};
  LoopShape shape = shape_of(pass, number + 1, NULL);
  shape.names = block_of(pass, head)->parameters;
  Loop *loop = induction_begin(step, shape, entry.arguments);
  wait_here(pass, head, entry.arguments);
  for (uint32_t trip = 0; trip < stage->factor; trip++) {
    if (pass->schedule->has_one_exit)
      gate.is_whole = any_guard(step->terms, &pass->activation->waiting[head]);
    make_trip(pass);
    if (!number && !trip && pass->schedule->foresees && is_awaited(pass, head)) {
      Slot *next = take_edges(pass, head).arguments;
      induction_foresee(step, loop, next, gate.enters);
      wait_here(pass, head, next);
    }
    forget_poison(pass);
  }
  if (is_awaited(pass, head)) {
    Edge back = take_edges(pass, head);
    gate.repeats = split(pass, back, &onward);
    induction_repeat(step, loop, back.arguments);
  }
  induction_end(step, loop);
  pass->activation->waiting[head] = onward;
  Gates *gates = gates_of(step, stage->partner);
  LIST_PUSH(step->arena, gates->gates, gate);
}

// Makes the source's choice true just where the step is reached, and says so on every other edge.
static void settle(const Pass *pass, Term choice) {
  Step *step = pass->step;
  Step everywhere = run_step(step->run, term_bool(step->terms, true));
  align_assume(&everywhere, term_eq(choice, step->reach));
  for (BlockId id = 0; id < step->function->blocks.count; id++)
    LIST_EACH (edge, pass->activation->waiting[id])
      edge->guard = term_and_not(edge->guard, choice);
  LIST_EACH (edge, pass->activation->returns)
    edge->guard = term_and_not(edge->guard, choice);
  narrow(step, choice);
}

// For the edges that the loop's one block has just taken.
static void leave_with(const Pass *pass, const MemoryState *state) {
  Step *step = pass->step;
  LIST_EACH (successor, LIST_LAST(block_of(pass, pass->component->head)->instrs)->successors)
    LIST_EACH (edge, pass->activation->waiting[successor->block])
      if (path_implies(edge->guard, step->reach))
        edge->state = state;
}

static void run_sweeping(const Pass *pass) {
  Step *step = pass->step;
  BlockId head = pass->component->head;
  const Block *body = block_of(pass, head);
  Slot *slots = take_edges(pass, head).arguments;
  const Slot *entry = ARENA_COPY(step->arena, slots, body->parameters.count);
  LoopShape shape = shape_of(pass, 0, slots);
  shape.names = body->parameters;
  shape.sweeps = true;
  Loop *loop = induction_begin(step, shape, slots);
  Sweeps sweeps = step_is_target(step) ? (Sweeps){0} : sweeps_until(step, body, entry, slots);
  memory_start_sweeps(step, induction_memory(loop), sweeps);
  wait_here(pass, head, slots);
  make_trip(pass);
  if (sweeps.count && !term_is_false(step->reach))
    leave_with(pass, memory_grow_sweeps(step, induction_memory(loop), sweeps));
  if (is_awaited(pass, head)) {
    const Slot *back = take_edges(pass, head).arguments;
    LastTrip last = induction_foresee(step, loop, back, NULL);
    induction_repeat(step, loop, back);
    if (sweeps.count)
      check_same_sweeps(step, sweeps, sweeps_until(step, body, entry, back));
    else if (!step_is_target(step))
      aligner_stop(step->run->encoding->aligner, "a loop that neither fills nor copies");
    // Not before the ranges are shown to be right, as their overlap makes the source undefined.
    if (last.is_made)
      note_final_sweeps(step, sweeps, last);
  }
  induction_end(step, loop);
}

static void run_plain(const Pass *pass) {
  Step *step = pass->step;
  BlockId head = pass->component->head;
  Gates *gates = gates_of(step, block_of(pass, head));
  const Gate *gate = step_is_target(step) && gates->taken < gates->gates.count
                         ? &gates->gates.items[gates->taken++]
                         : NULL;
  Edge entry = take_edges(pass, head);
  if (gate && gate->enters)
    settle(pass, gate->enters);
  LoopShape shape = shape_of(pass, 0, entry.arguments);
  shape.names = block_of(pass, head)->parameters;
  shape.loads = step_is_target(step) && !pass->is_irreducible ? last_loads(pass) : NULL;
  shape.factor = gate ? gate->factor : 0;
  SunkStores sunk = step_is_target(step) && pass->schedule->sinks
                        ? sunk_stores(step, pass->component, shape.loads)
                        : (SunkStores){0};
  Loop *loop = induction_begin(step, shape, entry.arguments);
  forget_sunk_stores(step, sunk, !pass->schedule->skips_stores);
  if (gate && gate->is_whole &&
      step_refutes(step, term_not(path_given(step->reach, gate->is_whole)), PROOF_NEEDED))
    narrow(step, gate->is_whole);
  wait_here(pass, head, entry.arguments);
  make_trip(pass);
  if (is_awaited(pass, head)) {
    Edge back = take_edges(pass, head);
    if (gate && gate->repeats)
      settle(pass, gate->repeats);
    if (!make_sunk_stores(step, sunk, pass->component, pass->kept, back.arguments) &&
        !pass->schedule->skips_stores && !aligner_failure(step->run->encoding->aligner)) {
      pass->schedule->skips_stores = true;
      memory_replan(step);
    }
    induction_repeat(step, loop, back.arguments);
  }
  induction_end(step, loop);
}

// The values of the head that other blocks use.
static ValueIds handed_on(const Pass *pass) {
  const Function *function = pass->step->function;
  const Block *head = block_of(pass, pass->component->head);
  uint32_t *uses = function_use_counts(pass->step->arena, function);
  LIST_EACH (instr, head->instrs)
    for (uint32_t i = 0; i < instr_use_count(*instr); i++)
      uses[*instr_use(*instr, i)]--;
  ValueIds values = {0};
  for (uint32_t i = 0; i <= head->instrs.count; i++)
    LIST_EACH (value, *(i ? &head->instrs.items[i - 1]->results : &head->parameters))
      if (uses[*value])
        LIST_PUSH(pass->step->arena, values, *value);
  return values;
}

// Executes the head. Returns the values with those names on the edge into the body, the first of
// which are that edge's arguments, or NULL if it is not taken.
static Slot *run_head(const Pass *pass, ValueIds names) {
  Step *step = pass->step;
  BlockId body = pass->component->body.items[0].head;
  uint32_t count = block_of(pass, body)->parameters.count;
  execute_block(pass->activation, pass->component->head);
  Slot *slots = is_awaited(pass, body) ? ARENA_ARRAY(step->arena, Slot, names.count + 1) : NULL;
  const Slot *arguments = slots ? take_edges(pass, body).arguments : NULL;
  for (uint32_t i = 0; slots && i < names.count; i++)
    slots[i] = i < count ? arguments[i] : *step->run->scope[names.items[i]];
  return slots;
}

static void run_rotated(const Pass *pass) {
  Step *step = pass->step;
  const Component *component = pass->component;
  BlockId body = component->body.items[0].head;
  LoopShape shape = shape_of(pass, 0, NULL);
  ValueIds of_head = handed_on(pass);
  LIST_EACH (parameter, block_of(pass, body)->parameters)
    LIST_PUSH(step->arena, shape.names, *parameter);
  uint32_t first = shape.names.count;
  LIST_EACH (value, of_head)
    LIST_PUSH(step->arena, shape.names, *value);
  Slot *slots = run_head(pass, shape.names);
  keep_live_out(step, component, pass->kept);
  if (!slots)
    return;
  Loop *loop = induction_begin(step, shape, slots);
  for (uint32_t i = first; i < shape.names.count; i++)
    slot_define(step, shape.names.items[i], slots[i].value, slots[i].taint);
  wait_here(pass, body, slots);
  execute_components(pass->activation, &component->body);
  keep_live_out(step, component, pass->kept);
  slots = run_head(pass, shape.names);
  if (slots)
    induction_repeat(step, loop, slots);
  keep_live_out(step, component, pass->kept);
  induction_end(step, loop);
}

static void peel_to_the_end(const Pass *pass) {
  Edges *entries = &pass->activation->waiting[pass->component->head];
  Term guard = any_guard(pass->step->terms, entries);
  for (uint32_t all = 0, uncertain = 0; entries->count; all++) {
    if (all == MOST_PEELS || uncertain == MOST_UNCERTAIN_PEELS) {
      pass->schedule->unrolls = false;
      memory_replan(pass->step);
      return;
    }
    make_trip(pass);
    Term next = any_guard(pass->step->terms, entries);
    uncertain += next != guard;
    guard = next;
  }
}

void induct_on_loop(Activation *activation, const Component *component) {
  Step *step = &activation->step;
  step->run->encoding->has_inducted = true;
  bool is_irreducible = !is_entered_by_head(activation, &component->body);
  if (!activation->waiting[component->head].count && !is_irreducible)
    return;
  Schedule *schedule = schedule_of(step, component);
  uint32_t count = component->live_out.count;
  Pass pass = {activation,    step, component, schedule, ARENA_ARRAY(step->arena, Slot *, count),
               is_irreducible};
  keep_live_out(step, component, ARENA_ARRAY(step->arena, Slot *, count));
  step->run->encoding->has_reshaped |= schedule->is_alone || schedule->unrolls ||
                                       schedule->stages.count || schedule->rotates ||
                                       schedule->leading || schedule->sweeps || schedule->sinks;
  // Whatever enters part of the way through a trip first comes round to the head.
  if (is_irreducible) {
    execute_components(activation, &component->body);
    keep_live_out(step, component, pass.kept);
  }
  if (schedule->unrolls || never_repeats(step->function, component))
    peel_to_the_end(&pass);
  for (uint32_t i = 0; i < schedule->leading; i++)
    make_trip(&pass);
  for (uint32_t i = 0; i < schedule->stages.count && is_awaited(&pass, component->head); i++)
    run_stage(&pass, i);
  for (uint32_t i = 0; i < schedule->peeled; i++)
    make_trip(&pass);
  if (is_awaited(&pass, component->head))
    (schedule->sweeps ? run_sweeping : schedule->rotates ? run_rotated : run_plain)(&pass);
  for (uint32_t i = 0; i < count; i++)
    step->run->scope[component->live_out.items[i]] = pass.kept[i];
}
