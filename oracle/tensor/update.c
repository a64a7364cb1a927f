#include "oracle/tensor/update.h"

#include "oracle/tensor/state.h"

enum { MOST_WRITES = 512, MOST_GUESSES = 6 };

// What a trip puts at the positions where `when` holds.
typedef struct {
  Term when;
  Lane value;
} Write;
typedef LIST(Write) Writes;

static TermList instances_in(Step *step, Lane lane, Lane state) {
  TermList variables =
               term_variables(step->arena, term_concat(lane.poison, lane.bits), VARIABLE_BOUND),
           found = {0};
  LIST_EACH (variable, variables) {
    const Instance *instance = instance_of(step, *variable);
    if (instance && (instance->family == instance_of(step, state.bits)->family ||
                     instance->family == instance_of(step, state.poison)->family))
      LIST_PUSH(step->arena, found, *variable);
  }
  return found;
}

bool update_reads(Step *step, const Update *update, Lane other_before) {
  return instances_in(step, update->after, other_before).count;
}

// The term, simplified by what the condition says.
static Term assuming(Step *step, Term condition, Term term) {
  TermMap known = {0};
  TermList facts = term_operands(step->arena, TERM_AND, condition);
  LIST_EACH (fact, facts) {
    bool is_negated = (*fact)->op == TERM_NOT;
    term_map_put(step->arena, &known, is_negated ? (*fact)->args[0] : *fact,
                 term_bool(step->terms, !is_negated));
  }
  return term_substitute(step->arena, &known, term);
}

static bool may_keep(Term term, Term kept, uint32_t *effort) {
  if (term->op != TERM_ITE || !*effort)
    return term == kept;
  --*effort;
  return may_keep(term->args[2], kept, effort) || may_keep(term->args[1], kept, effort);
}

// The later of two writes comes first. `own` leaves out that no later write has the position.
static void find_writes(Step *step, const Update *update, Lane after, Term own, Writes *writes) {
  Term bits = after.bits;
  if (bits == update->before.bits || term_is_false(own))
    return;
  if (writes->count > MOST_WRITES ||
      !may_keep(bits, update->before.bits, &(uint32_t){MOST_WRITES})) {
    LIST_PUSH(step->arena, *writes, (Write){own, after});
    return;
  }
  Term condition = bits->args[0];
  uint32_t count = writes->count;
  find_writes(step, update, (Lane){bits->args[1], assuming(step, condition, after.poison)},
              term_and(own, condition), writes);
  bool is_covered =
      writes->count == count + 1 && LIST_LAST(*writes).when == term_and(own, condition);
  Term poison = after.poison->op == TERM_ITE && after.poison->args[0] == condition
                    ? after.poison->args[2]
                    : assuming(step, term_not(condition), after.poison);
  find_writes(step, update, (Lane){bits->args[2], poison},
              is_covered ? own : term_and_not(own, condition), writes);
}

static Lane apply_writes(Writes writes, Lane before) {
  for (uint32_t i = writes.count; i-- > 0;)
    before = (Lane){term_ite(writes.items[i].when, writes.items[i].value.bits, before.bits),
                    term_ite(writes.items[i].when, writes.items[i].value.poison, before.poison)};
  return before;
}

static Term happens(Step *step, const Update *update) {
  return term_and(term_ult(update->trip, update->trips),
                  index_within(step, tensor_position(step, update->sizes.count), update->sizes));
}

// Restates what a write reads as the element that it replaces, if that is what it is.
static bool read_in_place(Step *step, const Update *update, Write *write) {
  if (instances_in(step, (Lane){write->when, write->when}, update->before).count)
    return false;
  Substitution substitution = {step};
  TermList read = instances_in(step, write->value, update->before);
  LIST_EACH (variable, read) {
    const Instance *instance = instance_of(step, *variable);
    Term is_here = index_equal(step, instance->at, tensor_position(step, instance->at.count));
    Term strays = term_not(assuming(step, write->when, is_here));
    if (!never_holds(step, term_and(term_and(happens(step, update), write->when), strays)))
      return false;
    bool is_bits = instance->family == instance_of(step, update->before.bits)->family;
    substitution_set(&substitution, *variable,
                     is_bits ? update->before.bits : update->before.poison);
  }
  write->value = substitute_lane(&substitution, write->value);
  return true;
}

static bool is_position(Step *step, const Update *update, Term term) {
  Index position = tensor_position(step, update->sizes.count);
  LIST_EACH (each, position)
    if (*each == term)
      return true;
  return false;
}

// From `position - pace * trip - start`, which a condition holds to be zero or small.
static Term trip_from_distance(Step *step, const Update *update, Term distance) {
  Linear sum = linear_of(distance);
  for (uint32_t i = 0; i < sum.count; i++)
    if (is_position(step, update, sum.parts[i].term) &&
        word_signed(sum.parts[i].factor, distance->width) < 0)
      distance = term_neg(distance);
  int64_t pace = (int64_t)-(uint64_t)linear_factor(distance, update->trip);
  Term rest = index_tidy(term_add(distance, term_mul(update->trip, term_like(distance, pace))));
  if (!pace || depends_on(step, rest, update->trip))
    return NULL;
  if (pace < 0)
    rest = index_tidy(term_neg(rest));
  return pace == 1 || pace == -1
             ? rest
             : term_udiv(rest, term_like(rest, pace < 0 ? (int64_t)-(uint64_t)pace : pace));
}

// The trips that may be the only one to write a position.
static TermList guess_owners(Step *step, const Update *update, Writes writes) {
  TermList guesses = {0};
  TermMap seen = {0};
  for (uint32_t i = writes.count; i-- > 0;) {
    TermList subterms = term_subterms(step->arena, writes.items[i].when);
    LIST_EACH (each, subterms) {
      Term term = *each;
      if ((term->op != TERM_EQ && term->op != TERM_ULT) ||
          term->args[0]->width != update->trip->width)
        continue;
      Term distance = term->op == TERM_EQ ? term_sub(term->args[0], term->args[1]) : term->args[0];
      // An inner loop has been summed up to a quotient.
      distance = distance->op == TERM_UDIV ? distance->args[0] : distance;
      Term guess = trip_from_distance(step, update, distance);
      if (guess && !term_is_constant(guess) && !term_map_get(&seen, guess) &&
          guesses.count < MOST_GUESSES) {
        term_map_put(step->arena, &seen, guess, guess);
        LIST_PUSH(step->arena, guesses, guess);
      }
    }
  }
  return guesses;
}

static bool moves_with_outer_loop(Step *step, Term term) {
  LIST_EACH (placeholder, tensors_of(step)->open)
    if (depends_on(step, term, *placeholder))
      return true;
  return false;
}

// Leaves out what holds at every position, so that a loop that fills a tensor leaves no trace.
static Term within_shape(Step *step, const Update *update, Term condition) {
  Term inside = index_within(step, tensor_position(step, update->sizes.count), update->sizes);
  // never_holds takes the loop to be reached, and a buffer is also seen where it is not.
  Term kept = update->is_buffer ? step->reach : term_bool(step->terms, true);
  TermList facts = term_operands(step->arena, TERM_AND, assuming(step, inside, condition));
  LIST_EACH (fact, facts)
    if (moves_with_outer_loop(step, *fact) || !never_holds(step, term_and_not(inside, *fact)))
      kept = term_and(kept, *fact);
  return kept;
}

static bool solve_by_owner(Step *step, const Update *update, Writes writes, Lane *last) {
  Term written = term_bool(step->terms, false);
  LIST_EACH (write, writes)
    written = term_or(written, write->when);
  TermList guesses = guess_owners(step, update, writes);
  LIST_EACH (owner, guesses) {
    if (!never_holds(step, term_and(term_and(happens(step, update), written),
                                    term_ne(update->trip, *owner))))
      continue;
    Substitution substitution = {step};
    substitution_set(&substitution, update->trip, *owner);
    substitution_set(&substitution, update->before.bits, update->initial.bits);
    substitution_set(&substitution, update->before.poison, update->initial.poison);
    LIST_EACH (write, writes) {
      Term when = term_and(term_ult(*owner, update->trips), substitute(&substitution, write->when));
      *write = (Write){writes.count == 1 ? within_shape(step, update, when) : when,
                       substitute_lane(&substitution, write->value)};
    }
    *last = apply_writes(writes, update->initial);
    return true;
  }
  return false;
}

// Every trip writes the same positions.
static bool solve_by_folds(Step *step, const Update *update, Writes writes, Lane *last) {
  LIST_EACH (write, writes)
    if (depends_on(step, write->when, update->trip))
      return false;
  LIST_EACH (write, writes) {
    Fold fold = {update->trip, update->trips, 1, &update->before, &write->value};
    write->value = *fold_run(step, &fold, &update->initial);
  }
  *last = apply_writes(writes, update->initial);
  return true;
}

bool update_solve(Step *step, const Update *update, Lane *last, bool *is_fold) {
  Writes writes = {0};
  Term always = term_bool(step->terms, true);
  if (update->sizes.count)
    find_writes(step, update, update->after, always, &writes);
  else if (update->after.bits != update->before.bits ||
           update->after.poison != update->before.poison)
    LIST_PUSH(step->arena, writes, (Write){always, update->after});
  // The writes were found in the bits, and must account for the poison too.
  if (!never_holds(step,
                   term_xor(apply_writes(writes, update->before).poison, update->after.poison)))
    return false;
  LIST_EACH (write, writes)
    if (!read_in_place(step, update, write))
      return false;
  *is_fold = solve_by_folds(step, update, writes, last);
  bool is_solved = *is_fold || solve_by_owner(step, update, writes, last);
  // A buffer that each trip puts back as it was is still shared by them.
  *is_fold &= writes.count > 0 || update->is_buffer;
  return is_solved;
}
