// Facts about the values that a loop carries: their ranges, their low bits, and how counters move
// together. Each is a guess until it holds on entry and a trip keeps it, given all the others
// (Flanagan and Leino, Houdini, 2001).
#include "oracle/exec/loop.h"
#include "oracle/term/paths.h"

enum { MOST_CARRIED = 24, MOST_TESTS = 6 };

typedef struct {
  Step *step;
  Loop *loop;
  uint32_t index;  // of the value that is being guessed about
  uint64_t serial; // of the guess, among those about that value
  Facts facts;
} Guesses;

static bool is_free(const Loop *loop, uint32_t index) {
  return !loop->relations.items[index] &&
         !(index < loop->loads.count && loop->loads.items[index]) &&
         loop->knowledge.items[index]->changes != CHANGES_NEVER &&
         loop->carried.items[index].head.bits->op == TERM_VARIABLE;
}

static void map_heads(Arena *arena, TermMap *map, const Loop *loop, bool is_at_entry) {
  for (uint32_t i = 0; loop && i < loop->carried.count; i++) {
    const Carried *value = &loop->carried.items[i];
    Lane lane = is_at_entry ? value->entry : value->back;
    if (is_free(loop, i) && lane.bits) {
      term_map_put(arena, map, value->head.bits, lane.bits);
      term_map_put(arena, map, value->head.poison, lane.poison);
    }
  }
}

// Puts the values on entry, or else those at the end of the trip, in place of those at the head.
static Term moved(const Step *step, const Loop *loop, Term fact, bool is_at_entry) {
  TermMap map = {0};
  map_heads(step->arena, &map, loop, is_at_entry);
  map_heads(step->arena, &map, loop->source, is_at_entry);
  return term_substitute(step->arena, &map, fact);
}

// Whether nothing in it changes from trip to trip but what `moved` replaces.
static bool is_about_heads(const Step *step, const Loop *loop, Term term) {
  TermMap map = {0};
  for (const Loop *side = loop; side; side = side->source)
    for (uint32_t i = 0; i < side->carried.count; i++) {
      Lane head = side->carried.items[i].head;
      if (is_free(side, i)) {
        term_map_put(step->arena, &map, head.bits, term_like(head.bits, 0));
        term_map_put(step->arena, &map, head.poison, term_like(head.poison, 0));
      }
    }
  TermList pending = {0};
  LIST_PUSH(step->arena, pending, term);
  for (uint32_t next = 0; next < pending.count; next++) {
    Term part = pending.items[next];
    if (term_map_get(&map, part) || is_rigid(step, loop, part))
      continue;
    if (!part->arity || part->op == TERM_APPLY)
      return false;
    term_map_put(step->arena, &map, part, part);
    for (uint32_t i = 0; i < part->arity; i++)
      LIST_PUSH(step->arena, pending, part->args[i]);
  }
  return true;
}

// The trip may have made calls that do not return, which the entry knows nothing of.
static bool holds_on_entry(const Step *step, const Loop *loop, Term fact) {
  Step entry = *step;
  Term running = step->run->running;
  entry.reach = loop->entry_reach;
  step->run->running = loop->entry_running;
  bool holds = step_refutes(&entry, term_not(moved(step, loop, fact, true)), PROOF_LIKELY);
  step->run->running = running;
  return holds;
}

// Returns whether the guess stands so far.
static bool guess(Guesses *guesses, Term holds, const char *what) {
  Step *step = guesses->step;
  Loop *loop = guesses->loop;
  uint64_t key[] = {loop->key, step_is_target(step), guesses->index, guesses->serial++, 0};
  bool *is_struck = plan_record(step->run->encoding->plan, key, sizeof key, sizeof(bool));
  if (*is_struck || term_is_constant(holds) || aligner_failure(step_aligner(step)) ||
      !is_about_heads(step, loop, holds))
    return false;
  if (!holds_on_entry(step, loop, holds)) {
    *is_struck = !step_is_target(step) && !aligner_failure(step_aligner(step));
    return false;
  }
  const char *text =
      arena_format(step->arena, "the %s's %s %s", step_is_target(step) ? "target" : "source",
                   loop->names.items[guesses->index], what);
  LIST_PUSH(step->arena, guesses->facts, (Fact){holds, text, is_struck});
  return true;
}

static int64_t stride_of(const Loop *loop, uint32_t index) {
  return loop->knowledge.items[index]->stride;
}

// How far the counter has gone, in `width` bits.
static Term progress(const Loop *loop, uint32_t index, uint32_t width, bool is_signed) {
  const Carried *value = &loop->carried.items[index];
  return term_sub(term_resize(value->head.bits, width, is_signed),
                  term_resize(value->entry.bits, width, is_signed));
}

// Whether `a` comes before `b`, for a counter with that stride.
static Term precedes(TermOperator order, int64_t stride, Term a, Term b) {
  return stride > 0 ? term_binary(order, a, b) : term_binary(order, b, a);
}

static void guess_low_bits(Guesses *guesses) {
  const Loop *loop = guesses->loop;
  int64_t stride = stride_of(loop, guesses->index);
  Term gone =
      progress(loop, guesses->index, loop->carried.items[guesses->index].head.bits->width, true);
  guess(guesses, term_equals(term_and(gone, term_like(gone, (stride & -stride) - 1)), 0),
        "keeps its low bits");
}

static void guess_limit(Guesses *guesses, Term limit) {
  Term counter = guesses->loop->carried.items[guesses->index].head.bits;
  int64_t stride = stride_of(guesses->loop, guesses->index);
  if (limit->width != counter->width)
    return;
  guess(guesses, precedes(TERM_ULT, stride, counter, limit), "has not reached its limit");
  if (!step_is_target(guesses->step))
    guess(guesses, precedes(TERM_SLT, stride, counter, limit), "has not reached its signed limit");
}

static bool is_wider(const Loop *loop, uint32_t a, uint32_t b) {
  return loop->carried.items[a].head.bits->width > loop->carried.items[b].head.bits->width;
}

// With the counter of `other` that takes the shortest strides, or the longest if `other` leads.
static void guess_pace(Guesses *guesses, const Loop *other) {
  const Loop *loop = guesses->loop;
  uint32_t own = guesses->index;
  for (uint32_t i = 0; i < other->carried.count; i++) {
    int64_t short_stride = stride_of(loop, own), long_stride = stride_of(other, i);
    if (!long_stride || !is_free(other, i) || long_stride % short_stride ||
        (other == loop &&
         (i == own || (i < own && !is_wider(loop, i, own) &&
                       long_stride / short_stride * (long_stride / short_stride) == 1))))
      continue;
    uint32_t width = other->carried.items[i].head.bits->width;
    bool widens = loop->carried.items[own].head.bits->width < width;
    for (int is_signed = 1; is_signed >= !(widens && loop->shape.sweeps); is_signed--) {
      Term gone = progress(loop, own, width, is_signed);
      guess(guesses,
            term_eq(progress(other, i, width, true),
                    term_mul(gone, term_like(gone, long_stride / short_stride))),
            arena_format(guesses->step->arena, "keeps pace with %s", other->names.items[i]));
    }
  }
}

// The comparisons that hold wherever the loop goes round again.
static TermList tests_passed(const Step *step, const Loop *loop) {
  TermList tests = {0}, pending = {0};
  TermMap seen = {0};
  LIST_PUSH(step->arena, pending, path_given(loop->entry_reach, step->reach));
  for (uint32_t next = 0; next < pending.count; next++) {
    Term term = pending.items[next];
    if (term_map_get(&seen, term) || term->id < loop->first_term)
      continue;
    term_map_put(step->arena, &seen, term, term);
    bool is_test = term->op >= TERM_EQ && term->op <= TERM_SLT;
    for (uint32_t i = 0; !is_test && term->width == 1 && i < term->arity; i++)
      LIST_PUSH(step->arena, pending, term->args[i]);
    for (int is_negated = 0; is_test && is_negated < 2; is_negated++) {
      Term test = is_negated ? term_not(term) : term;
      if (path_implies(step->reach, test) && is_about_heads(step, loop, test))
        LIST_PUSH(step->arena, tests, test);
    }
  }
  term_list_sort(&tests);
  return tests;
}

static bool mentions(const Step *step, Term term, Term part) {
  TermMap map = {0};
  term_map_put(step->arena, &map, part, term_not(part));
  return term_substitute(step->arena, &map, term) != term;
}

// A test that the last trip passed says something of this one's values.
static void guess_from_test(Guesses *guesses, Term test) {
  Step *step = guesses->step;
  const Loop *loop = guesses->loop;
  const Carried *value = &loop->carried.items[guesses->index];
  int64_t stride = stride_of(loop, guesses->index);
  Term head = value->head.bits;
  if (!mentions(step, test, stride ? head : value->back.bits))
    return;
  TermMap map = {0};
  if (stride)
    term_map_put(step->arena, &map, head, term_add(head, term_like(head, -stride)));
  term_map_put(step->arena, &map, value->back.bits, head);
  Term passed = term_substitute(step->arena, &map, test);
  const char *what = "has passed the loop's test";
  if (guess(guesses, passed, what))
    guesses->serial++;
  else
    guess(guesses, term_or(term_eq(head, value->entry.bits), passed), what);
  Term equation = test->op == TERM_NOT && test->args[0]->op == TERM_EQ ? test->args[0] : NULL;
  for (int side = 0; stride && equation && side < 2; side++)
    if (equation->args[side] == value->back.bits)
      guess_limit(guesses, equation->args[1 - side]);
}

static void guess_about_source(Guesses *guesses, TermList tests) {
  const Loop *loop = guesses->loop;
  const Carried *value = &loop->carried.items[guesses->index];
  int64_t stride = stride_of(loop, guesses->index);
  Lane head = value->head;
  bool is_thorough = aligner_tactics(step_aligner(guesses->step)) & TACTIC_INVARIANTS;
  if (!stride && !is_thorough)
    return;
  guess(guesses, term_not(head.poison), "is not poison");
  if (is_thorough)
    guess(guesses, term_implies(value->entry.poison, head.poison), "is poison if it starts so");
  if (loop->shape.is_led && !is_thorough)
    return;
  if (!head.block && head.bits->width >= 8 && value->type->kind != TYPE_FLOAT)
    guess(guesses, term_or(head.poison, term_not(term_negative(head.bits))), "is not negative");
  if (stride) {
    guess(guesses,
          term_or(head.poison, term_not(precedes(TERM_SLT, stride, head.bits, value->entry.bits))),
          "has not wrapped as a signed number");
    guess(guesses,
          term_or(head.poison, term_not(precedes(TERM_ULT, stride, head.bits, value->entry.bits))),
          "has not wrapped");
    guess_low_bits(guesses);
    guess_pace(guesses, loop);
  }
  for (uint32_t i = tests.count - MIN(tests.count, MOST_TESTS); i < tests.count; i++)
    guess_from_test(guesses, tests.items[i]);
}

static void assume(const Step *step, const Loop *loop, Facts facts) {
  Step head = *step;
  Term running = step->run->running;
  head.reach = loop->entry_reach;
  step->run->running = loop->entry_running;
  LIST_EACH (fact, facts) {
    align_assume(&head, fact->holds);
    memory_note_invariant(loop->memory, fact->holds);
    note_invariant(step, fact->text);
  }
  step->run->running = running;
}

void find_facts(Step *step, Loop *loop) {
  if (aligner_failure(step_aligner(step)))
    return;
  Guesses guesses = {step, loop};
  TermList tests = tests_passed(step, loop);
  for (; guesses.index < MIN(loop->carried.count, MOST_CARRIED);
       guesses.index++, guesses.serial = 0)
    if (is_free(loop, guesses.index))
      guess_about_source(&guesses, tests);
  Facts *facts = &guesses.facts;
  for (uint32_t kept = 0, next = 0; kept < facts->count;) {
    Term all = term_bool(step->terms, true);
    LIST_EACH (fact, *facts)
      all = term_and(all, fact->holds);
    const Fact *fact = &facts->items[next %= facts->count];
    if (step_refutes(step, term_and_not(all, moved(step, loop, fact->holds, false)),
                     PROOF_LIKELY)) {
      kept++;
      next++;
      continue;
    }
    if (aligner_failure(step_aligner(step)))
      return;
    *fact->is_struck = true;
    LIST_REMOVE(*facts, next);
    kept = 0;
  }
  assume(step, loop, *facts);
}

void guess_facts(Step *step, Loop *loop) {
  Guesses guesses = {step, loop};
  for (; guesses.index < loop->carried.count; guesses.index++, guesses.serial = 0) {
    const Carried *value = &loop->carried.items[guesses.index];
    if (!stride_of(loop, guesses.index) ||
        (guesses.index < loop->loads.count && loop->loads.items[guesses.index]) ||
        strchr(loop->names.items[guesses.index], '['))
      continue;
    guess_low_bits(&guesses);
    if (is_free(loop, guesses.index)) {
      guess(&guesses, term_not(value->head.poison), "is not poison");
      guess_pace(&guesses, loop->source);
    }
    guesses.serial = UINT32_MAX;
    LIST_EACH (limit, loop->shape.limits)
      if (limit->counter == guesses.index)
        guess_limit(&guesses, limit->bits);
  }
  assume(step, loop, loop->facts = guesses.facts);
}

void check_facts(Step *step, const Loop *loop) {
  bool has_failed = false;
  LIST_EACH (fact, loop->facts)
    if (!step_refutes(step, term_not(moved(step, loop, fact->holds, false)), PROOF_NEEDED) &&
        !aligner_failure(step_aligner(step)))
      has_failed = *fact->is_struck = true;
  if (has_failed)
    memory_replan(step);
}

// A counter that moves one way on every trip cannot do so for ever. Nor can one with an odd stride
// miss a fixed value.
bool surely_ends(Step *step, const Loop *loop) {
  TermList tests = tests_passed(step, loop);
  for (uint32_t i = 0; i < loop->carried.count; i++) {
    if (!is_free(loop, i) || loop->carried.items[i].head.bits->width == 1)
      continue;
    Term head = loop->carried.items[i].head.bits, back = loop->carried.items[i].back.bits;
    int64_t stride = stride_of(loop, i);
    for (TermOperator order = TERM_ULT; order <= TERM_SLT; order++)
      if (step_refutes(step, term_not(precedes(order, stride, head, back)), PROOF_LIKELY))
        return true;
    if (stride % 2 == 0 ||
        !step_refutes(step, term_ne(back, term_add(head, term_like(head, stride))), PROOF_GLANCE))
      continue;
    LIST_EACH (test, tests) {
      Term equation =
          (*test)->op == TERM_NOT && (*test)->args[0]->op == TERM_EQ ? (*test)->args[0] : NULL;
      for (int side = 0; equation && side < 2; side++)
        if ((equation->args[side] == head || equation->args[side] == back) &&
            is_rigid(step, loop, equation->args[1 - side]))
          return true;
    }
  }
  return false;
}
