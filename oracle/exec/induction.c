// The values that a loop carries, from one trip to the next (induction.h).
#include "oracle/exec/loop.h"
#include "oracle/term/normalise.h"
#include "oracle/term/paths.h"

enum { SHAPE_DEPTH = 4, MOST_RIGID_TERMS = 400 };
enum { ENDS_MAYBE, ENDS_UNLESS_IT_CALLS, ENDS_SURELY };

// Memory and calls give terms that differ from trip to trip, though their arguments do not.
bool is_rigid(const Step *step, const Loop *loop, Term term) {
  loop = loop->source ? loop->source : loop;
  TermList pending = {0};
  LIST_PUSH(step->arena, pending, term);
  for (uint32_t next = 0; next < pending.count; next++) {
    Term part = pending.items[next];
    if (part->id < loop->first_term)
      continue;
    if (part->op == TERM_APPLY || next > MOST_RIGID_TERMS ||
        (part->op == TERM_VARIABLE && part->id < loop->last_term))
      return false;
    for (uint32_t i = 0; i < part->arity; i++)
      LIST_PUSH(step->arena, pending, part->args[i]);
  }
  return true;
}

void note_invariant(const Step *step, const char *text) {
  LIST_PUSH(step->arena, step->run->encoding->invariants, text);
}

static uint64_t shape_of(Term term, Term own, uint32_t depth) {
  if (term == own || term_is_constant(term) || !term->arity || !depth || term->op == TERM_APPLY)
    return term == own ? 1 : term_is_constant(term) ? (uint64_t)bits_to_int(term->value) << 2 : 2;
  if (term->op == TERM_ZEXT || term->op == TERM_SEXT ||
      (term->op == TERM_EXTRACT && !term->parameter))
    return shape_of(term->args[0], own, depth);
  uint64_t sum = 0;
  for (uint32_t i = term->op == TERM_ITE; i < term->arity; i++)
    sum += hash_bytes(&(uint64_t){shape_of(term->args[i], own, depth - 1)}, sizeof sum, 0);
  return hash_bytes(&sum, sizeof sum, term->op);
}

// TERM_CONSTANT if there is none near the top.
static TermOperator operator_over(Term term, Term own, uint32_t depth) {
  TermOperator op = TERM_CONSTANT;
  for (uint32_t i = 0; depth && !op && i < term->arity; i++)
    op = term->args[i] == own && term->op != TERM_ITE
             ? term->op
             : operator_over(term->args[i], own, depth - 1);
  return op;
}

static void survey(Step *step, const Carried *value, Knowledge *known) {
  Term head = value->head.bits, back = value->back.bits;
  known->shape = shape_of(back, head, SHAPE_DEPTH) | 1;
  known->gathers = operator_over(back, head, 2 * SHAPE_DEPTH);
  if (head->width < 2 || head->width > 64)
    return;
  Term stride = normalise(normaliser_new(step->terms), term_sub(back, head));
  known->stride = term_is_constant(stride) && bits_to_int(stride->value) != INT64_MIN
                      ? bits_to_int(stride->value)
                      : 0;
}

static Term fresh(Step *step, uint32_t width, Sampling sampling) {
  return term_variable(step->terms, (Variable){VARIABLE_INPUT, width, "on any trip", sampling});
}

static Lane any_value(Step *step, const Loop *loop, uint32_t index) {
  const Carried *value = &loop->carried.items[index];
  const Knowledge *known = loop->knowledge.items[index];
  if (known->changes == CHANGES_NEVER)
    return value->entry;
  Lane head = value->entry.block && known->changes_object
                  ? memory_any_pointer(step, value->type, &loop->carried)
                  : (Lane){fresh(step, value->entry.bits->width, SAMPLE_INTEGER),
                           .block = value->entry.block};
  head.poison = fresh(step, 1, SAMPLE_RARE);
  return head;
}

static void start_values(Step *step, Loop *loop) {
  uint32_t count = loop->carried.count;
  loop->head_taints = ARENA_ARRAY(step->arena, Taint, count);
  for (uint64_t i = 0; i < count; i++) {
    Knowledge *known =
        plan_record(step->run->encoding->plan, (uint64_t[]){loop->key, step_is_target(step), i + 1},
                    3 * sizeof i, sizeof *known);
    LIST_PUSH(step->arena, loop->knowledge, known);
    LIST_PUSH(step->arena, loop->relations, NULL);
    if (i >= loop->names.count)
      LIST_PUSH(step->arena, loop->names, "a local");
    loop->head_taints[i] = loop->carried.items[i].taint |= known->taint;
    // Guesses rest on how each value changes, so the first trip is made just to see that.
    if (!known->shape) {
      known->shape = 2;
      memory_replan(step);
    }
  }
  for (uint32_t i = 0; i < count; i++) {
    bool may_follow = loop->source && loop->knowledge.items[i]->changes != CHANGES_NEVER &&
                      !aligner_failure(step_aligner(step));
    if (!loop->relations.items[i] && !(may_follow && relate_value(step, loop, i)))
      loop->carried.items[i].head = any_value(step, loop, i);
  }
}

static Lane load_again(const Step *step, const Instr *load) {
  Step again = *step;
  Slot **slot = &step->run->scope[instr_result(load)], *first = *slot;
  execute_instr(&again, load);
  Lane lane = (*slot)->value.lanes[0];
  *slot = first;
  return lane;
}

// A value that follows from none of the source's may be one that the source keeps in memory.
static void start_from_memory(Step *step, Loop *loop) {
  for (uint32_t i = 0; i < loop->loads.count; i++) {
    const Knowledge *known = loop->knowledge.items[i];
    if (!loop->source || loop->relations.items[i] || known->leaves_memory ||
        known->changes == CHANGES_NEVER || aligner_failure(step_aligner(step)))
      loop->loads.items[i] = NULL;
    if (!loop->loads.items[i])
      continue;
    loop->carried.items[i].head = load_again(step, loop->loads.items[i]);
    note_invariant(step, arena_format(step->arena,
                                      "the target's %s is what lies where it was loaded from",
                                      loop->names.items[i]));
  }
}

static bool are_one_lane(Lane a, Lane b) {
  return a.bits == b.bits && a.block == b.block && a.poison == b.poison;
}

// Strikes from the plan what this trip has not kept.
static void check_own_value(Step *step, const Carried *value, Knowledge *known) {
  Lane head = value->head, back = value->back;
  bool is_same = are_one_lane(back, head) || are_one_lane(back, value->entry);
  if (known->changes == CHANGES_NEVER || (known->changes == CHANGES_MAYBE && is_same))
    known->changes = is_same ? CHANGES_NEVER : CHANGES_SURELY;
  else if (head.block && !known->changes_object)
    known->changes_object =
        back.block != head.block &&
        !step_refutes(step, term_and_not(term_ne(back.block, head.block), back.poison),
                      PROOF_GLANCE);
  else if (head.block && !memory_block_is_among(step, back.block, head.block))
    aligner_stop(step_aligner(step), "a pointer that a loop moves from object to object");
}

static void check_values(Step *step, Loop *loop) {
  bool has_changed = false;
  for (uint32_t i = 0; i < loop->carried.count; i++) {
    const Carried *value = &loop->carried.items[i];
    Knowledge *known = loop->knowledge.items[i], before = *known;
    const Instr *load = i < loop->loads.count ? loop->loads.items[i] : NULL;
    if (load)
      known->leaves_memory =
          !step_refutes(step, memory_is_no_substitute(step, load_again(step, load), value->back),
                        PROOF_NEEDED) &&
          !aligner_failure(step_aligner(step));
    else if (!loop->relations.items[i])
      check_own_value(step, value, known);
    else if (!keeps_relation(step, loop, i) && !aligner_failure(step_aligner(step)))
      known->failed++;
    known->taint |= value->taint;
    has_changed |= before.changes != known->changes ||
                   before.changes_object != known->changes_object ||
                   before.failed != known->failed || before.leaves_memory != known->leaves_memory ||
                   known->taint & ~loop->head_taints[i];
    if (known->shape == 2)
      survey(step, value, known);
  }
  if (has_changed)
    memory_replan(step);
}

static void add_lanes(Step *step, Loop *loop, const Slot *slot, uint32_t index) {
  ValueId id = loop->shape.names.items[index];
  const char *name = value_of(step->function, id)->name;
  name = name ? arena_format(step->arena, "%%%s", name) : arena_format(step->arena, "%%v%u", id);
  for (uint32_t i = 0; i < slot->value.count; i++) {
    LIST_PUSH(step->arena, loop->carried,
              (Carried){type_of_lane(slot->value.type, i, step->run->encoding->vscale),
                        slot->value.lanes[i], .taint = slot->taint});
    LIST_PUSH(step->arena, loop->loads,
              loop->shape.loads && slot->value.count == 1 ? loop->shape.loads[index] : NULL);
    LIST_PUSH(step->arena, loop->names,
              slot->value.count > 1 ? arena_format(step->arena, "%s[%u]", name, i) : name);
  }
}

// The source's loop is entered wherever the target's is. If the converse holds too, the trips of
// the two can have one condition, and then most of their terms are one.
static void share_entry(Step *step, Loop *loop) {
  Term own = step->reach;
  Step in_source = *step;
  in_source.reach = loop->source->entry_reach;
  if (path_implies(own, in_source.reach))
    return;
  bool is_same = step_refutes(&in_source, term_not(own), PROOF_NEEDED);
  if (is_same)
    align_assume(&in_source, own);
  loop->entry_reach = step->reach =
      is_same ? in_source.reach : path_canonical(term_and(own, in_source.reach));
  memory_resume(step, NULL);
}

static bool source_ends(const Step *step, const Loop *source) {
  Step back = *step;
  back.reach = source->repeats;
  return !source->repeats || surely_ends(&back, source);
}

static void note_innermost(Run *run, const Loop *loop) {
  run->loop = loop;
  loop = loop && loop->source ? loop->source : loop;
  run->trip = loop ? (TermSpan){loop->first_term, loop->last_term} : (TermSpan){0};
}

Loop *induction_begin(Step *step, LoopShape shape, Slot *slots) {
  Encoding *encoding = step->run->encoding;
  Loop *loop = ARENA_NEW(step->arena, Loop);
  // LangRef: unlike `willreturn`, `mustprogress` says nothing of the loops of callees.
  uint32_t flags = (memory_promises(step) & CALL_WILLRETURN) | step->function->attributes.flags;
  const Loop *outer = step->run->loop;
  shape.must_progress |= outer && outer->function == step->function && outer->shape.must_progress;
  *loop =
      (Loop){shape,
             memory_key(step, shape.subject) + shape.stage,
             .function = step->function,
             .outer = outer,
             .entry_reach = step->reach,
             .entry_running = step->run->running,
             .first_term = step->terms->nodes.count,
             .last_term = UINT32_MAX,
             .first_note = step->run->notes.count,
             .promise = flags & CALL_WILLRETURN                            ? ENDS_SURELY
                        : flags & CALL_MUSTPROGRESS || shape.must_progress ? ENDS_UNLESS_IT_CALLS
                                                                           : ENDS_MAYBE};
  loop->shape.needs_facts |= (aligner_tactics(encoding->aligner) & TACTIC_INVARIANTS) != 0;
  encoding->has_inducted = true;
  for (uint32_t i = 0; i < shape.names.count; i++)
    add_lanes(step, loop, &slots[i], i);
  loop->memory = memory_enter_loop(step, loop->key, shape.is_silent ? NULL : loop, shape.sweeps,
                                   &loop->carried);
  loop->source = memory_loop_partner(loop->memory);
  note_innermost(step->run, loop);
  if (loop->source && loop->promise > loop->source->promise && !source_ends(step, loop->source))
    aligner_stop(encoding->aligner, "only the target says that a loop ends");
  if (loop->source)
    share_entry(step, loop);
  start_values(step, loop);
  memory_start_trip(step, loop->memory, &loop->carried);
  start_from_memory(step, loop);
  if (loop->source && loop->shape.needs_facts)
    guess_facts(step, loop);
  const Carried *next = loop->carried.items;
  for (Slot *slot = slots; slot < slots + shape.names.count; slot++) {
    slot->value = step_new_lanes(step, slot->value.type);
    slot->used = false;
    for (uint32_t i = 0; i < slot->value.count; i++, next++) {
      slot->value.lanes[i] = next->head;
      slot->taint |= next->taint;
    }
  }
  return loop;
}

LoopMemory *induction_memory(const Loop *loop) { return loop->memory; }

// From here on the trip that stands for all is the last.
static void end_silent_loop(Step *step, const Loop *loop) {
  Step head = *step;
  head.reach = loop->entry_reach;
  if (loop->promise != ENDS_MAYBE || surely_ends(step, loop))
    align_assume(&head, term_not(step->reach));
  else
    aligner_stop(step_aligner(step), "a loop that the target lacks may never end");
}

void induction_repeat(Step *step, Loop *loop, const Slot *slots) {
  Carried *next = loop->carried.items;
  for (const Slot *slot = slots; slot < slots + loop->shape.names.count; slot++)
    for (uint32_t i = 0; i < slot->value.count; i++, next++) {
      next->back = slot->value.lanes[i];
      next->taint |= slot->taint;
    }
  loop->repeats = step_live(step);
  loop->back_reach = step->reach;
  if (loop->promise == ENDS_UNLESS_IT_CALLS && !memory_trip_interacts(loop->memory))
    loop->promise = ENDS_SURELY;
  memory_repeat_loop(step, loop->memory, &loop->carried);
  check_values(step, loop);
  if (step_is_target(step))
    check_facts(step, loop);
  else if (loop->shape.needs_facts)
    find_facts(step, loop);
}

void induction_end(Step *step, Loop *loop) {
  Step back = *step;
  back.reach = loop->back_reach;
  if (loop->shape.is_silent && loop->repeats)
    end_silent_loop(&back, loop);
  loop->last_term = step->terms->nodes.count;
  note_innermost(step->run, loop->outer);
  memory_leave_loop(step);
}
