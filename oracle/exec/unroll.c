// Follows a loop trip by trip, up to the bound.
#include "oracle/align/align.h"
#include "oracle/exec/activation.h"
#include "oracle/memory/plan.h"
#include "oracle/term/paths.h"

void keep_live_out(Step *step, const Component *loop, Slot **kept) {
  for (uint32_t i = 0; i < loop->live_out.count; i++) {
    Slot **latest = &step->run->scope[loop->live_out.items[i]];
    if (*latest && kept[i] && !term_is_true((*latest)->reach)) {
      Term reach = term_or((*latest)->reach, kept[i]->reach);
      Slot both = slot_select(step, path_given(reach, (*latest)->reach), *latest, kept[i]);
      both.reach = reach;
      *latest = ARENA_COPY(step->arena, &both, 1);
    }
    kept[i] = *latest ? *latest : kept[i];
    *latest = NULL;
  }
}

static bool same_arguments(const Edge *a, const Edge *b, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (memcmp(a->arguments[i].value.lanes, b->arguments[i].value.lanes,
               a->arguments[i].value.count * sizeof(Lane)) != 0)
      return false;
  return true;
}

// With one block and no access of its own, a trip that changes no value can only be made again.
static bool is_endless(const Activation *activation, const Component *loop, Edges before) {
  const Block *head = &activation->step.function->blocks.items[loop->head];
  Edges after = activation->waiting[loop->head];
  return !loop->body.count && before.count == 1 && after.count == 1 &&
         LIST_LAST(head->instrs)->op->form == FORM_BRANCH &&
         before.items->guard == after.items->guard &&
         same_arguments(before.items, after.items, head->parameters.count);
}

static bool has_progress_mark(const Function *function, const Component *part) {
  const Instr *branch = LIST_LAST(function->blocks.items[part->head].instrs);
  bool has_mark = branch->attributes && branch->attributes->flags & CALL_MUSTPROGRESS;
  LIST_EACH (inner, part->body)
    has_mark |= has_progress_mark(function, inner);
  return has_mark;
}

static bool is_closed_by_mark(const Function *function, const Component *part, BlockId head) {
  const Instr *branch = LIST_LAST(function->blocks.items[part->head].instrs);
  bool is_closed = false;
  LIST_EACH (successor, branch->successors)
    is_closed |= successor->block == head && branch->attributes &&
                 branch->attributes->flags & CALL_MUSTPROGRESS;
  LIST_EACH (inner, part->body)
    is_closed |= !inner->is_loop && is_closed_by_mark(function, inner, head);
  return is_closed;
}

// By the mark of the loop itself, or of one around it.
static bool must_progress(const Function *function, BlockOrder order, BlockId head) {
  LIST_EACH (part, order)
    if (part->is_loop && component_has(part, head))
      return is_closed_by_mark(function, part, part->head) ||
             must_progress(function, part->body, head);
  return false;
}

// A concrete run that comes back to a state never ends. `seen` is that of the last trip whose
// number was a power of two (Brent, 1980).
static bool hangs(Activation *activation, const Component *loop, Edge *seen, uint32_t trips) {
  Step *step = &activation->step;
  Edges entries = activation->waiting[loop->head];
  if (step_mode(step) != MODE_CONCRETE || entries.count != 1 || !term_is_true(entries.items->guard))
    return false;
  if (!seen->guard || !memory_is_unchanged(seen->state, entries.items->state) ||
      !same_arguments(seen, entries.items,
                      step->function->blocks.items[loop->head].parameters.count)) {
    *seen = trips & (trips - 1) ? *seen : *entries.items;
    return false;
  }
  // Where it is not plain which promise binds the loop, the source has them all.
  uint32_t promises = step->function->attributes.flags;
  if (must_progress(step->function, order_blocks(step->arena, step->function, 0), loop->head))
    promises |= CALL_MUSTPROGRESS;
  if (!step_is_target(step))
    promises |=
        memory_promises(step) | (has_progress_mark(step->function, loop) ? CALL_MUSTPROGRESS : 0);
  step->instr = LIST_LAST(step->function->blocks.items[loop->head].instrs);
  step_ub_if(step, term_bool(step->terms, promises & (CALL_MUSTPROGRESS | CALL_WILLRETURN)),
             "a loop that must end does not");
  if (step_is_target(step))
    step->run->endless = step_live(step);
  memory_hang(step, seen->state);
  return true;
}

static uint32_t *cutoff_of(const Step *step, const Component *loop) {
  Plan *cutoffs = step->run->encoding->cutoffs;
  const Block *head = &step->function->blocks.items[loop->head];
  return cutoffs ? plan_record(cutoffs, &head, sizeof head, sizeof(uint32_t)) : NULL;
}

// A proof by alignment says nothing of the executions that go on, so it may take them not to be.
static void cut_off(Step *step, uint32_t *cutoff, uint32_t trips, Term guard) {
  *cutoff = *cutoff ? MIN(*cutoff, trips) : trips;
  align_assume(step, term_not(guard));
}

void unroll_loop(Activation *activation, const Component *loop) {
  Step *step = &activation->step;
  Edges *entries = &activation->waiting[loop->head];
  Slot **kept = ARENA_ARRAY(step->arena, Slot *, loop->live_out.count);
  keep_live_out(step, loop, ARENA_ARRAY(step->arena, Slot *, loop->live_out.count));
  Trips trips = {.all = 1, .last_guard = any_guard(step->terms, entries)};
  uint32_t *cutoff = cutoff_of(step, loop);
  Edge seen =
      entries->count == 1 && term_is_true(entries->items->guard) ? *entries->items : (Edge){0};
  for (bool goes_on = true; goes_on;) {
    Edges before = *entries;
    execute_trip(activation, loop);
    keep_live_out(step, loop, kept);
    step->reach = term_bool(step->terms, true);
    // What follows undefined behaviour does not matter, and on drawn inputs it is often long.
    bool is_over = step_mode(step) == MODE_CONCRETE && term_is_true(step->run->ub);
    if (is_over && !step_is_target(step) && step->run->encoding->target)
      step_unsupported(step, "a run on which the source is undefined");
    if (is_over || hangs(activation, loop, &seen, trips.all))
      break;
    Term guard = any_guard(step->terms, entries);
    bool ends_never = is_endless(activation, loop, before);
    if (ends_never)
      trips.all = MAX(trips.all, step->run->encoding->certain_trips);
    if (cutoff && *cutoff == trips.all && step_mode(step) == MODE_CONCRETE)
      trips.all = step->run->encoding->certain_trips;
    goes_on = step_may_loop(step, &trips, guard);
    if (!goes_on && cutoff && step_mode(step) == MODE_ALIGNED && !term_is_false(guard))
      cut_off(step, cutoff, trips.all, guard);
    if (!goes_on && ends_never)
      step->run->endless = term_or(step->run->endless, guard);
  }
  *entries = (Edges){0};
  for (uint32_t i = 0; i < loop->live_out.count; i++)
    step->run->scope[loop->live_out.items[i]] = kept[i];
}
