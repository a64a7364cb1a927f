// Choices, undef and freeze. A value that holds undef is a term over choices of kind
// VARIABLE_UNDEF, and each use of it after the first gets new ones (LangRef, Undefined Values).
#include "oracle/align/choices.h"
#include "oracle/step/run.h"
#include "oracle/term/paths.h"

enum { DEEPEST_UNDEF = 64 }; // undef that lies deeper in a term is taken to reach it always

static Term new_choice(Step *step, Variable description, bool is_undef) {
  Encoding *encoding = step->run->encoding;
  if (encoding->aligner) {
    step->run->taint |= is_undef ? TAINT_CONSTANT : 0;
    return is_undef ? uniform_undef(encoding->aligner, description.width)
                    : aligned_choice(encoding->aligner, step_is_target(step), step->run->trip,
                                     description);
  }
  // A target's choices are as good as inputs, which are drawn.
  if (encoding->is_screening && step_is_target(step))
    description.kind = VARIABLE_INPUT;
  else if (encoding->is_screening)
    return description.fallback ? description.fallback
                                : term_word(step->terms, description.width, 0);
  else
    description.kind = step->run->side | (is_undef ? VARIABLE_UNDEF : 0);
  return term_variable(step->terms, description);
}

// What an operation chooses on the strength of an undef operand is chosen again with each draw.
Term step_choice(Step *step, uint32_t width, const char *purpose, Term subject, Term fallback) {
  Variable description = {
      .width = width, .name = purpose, .subject = subject, .fallback = fallback};
  Term redrawn = step->run->draws_undef;
  Term choice = new_choice(step, description, redrawn != NULL);
  return !redrawn || term_is_true(redrawn)
             ? choice
             : term_ite(redrawn, choice, new_choice(step, description, false));
}

// Where undef flows into the term, which it does not from an arm that is not taken.
static Term where_undef(Step *step, TermMap *known, Term term, uint32_t depth) {
  bool holds_undef = term->mentions & VARIABLE_UNDEF;
  if (!holds_undef || !term->arity || !depth)
    return term_bool(step->terms, holds_undef);
  Term where = term_map_get(known, term);
  if (where)
    return where;
  Term inner[COUNT_OF(term->args)] = {0};
  where = term_bool(step->terms, false);
  for (uint32_t i = 0; i < term->arity; i++) {
    inner[i] = where_undef(step, known, term->args[i], depth - 1);
    where = term_or(where, inner[i]);
  }
  if (term->op == TERM_ITE)
    where = term_or(inner[0], term_ite(term->args[0], inner[1], inner[2]));
  term_map_put(step->arena, known, term, where);
  return where;
}

void step_choose_for(Step *step, const Lane *lanes, uint32_t count) {
  TermMap known = {0};
  Term where = term_bool(step->terms, false);
  for (uint32_t i = 0; i < count; i++) {
    where = term_or(where, where_undef(step, &known, lanes[i].bits, DEEPEST_UNDEF));
    where = term_or(where, where_undef(step, &known, lanes[i].poison, DEEPEST_UNDEF));
  }
  step->run->draws_undef = term_is_false(where) ? NULL : where;
}

Term step_undef(Step *step, uint32_t width) {
  return new_choice(step, (Variable){.width = width, .name = "undef"}, true);
}

// `copies` maps the undef choices met so far to their replacements.
static Term replace_undef(Step *step, TermMap *copies, Term term, bool stays_undef) {
  if (!term || !(term->mentions & VARIABLE_UNDEF))
    return term;
  TermList choices = term_variables(step->arena, term, VARIABLE_UNDEF);
  LIST_EACH (choice, choices) {
    if (term_map_get(copies, *choice))
      continue;
    Variable description = *(*choice)->variable;
    description.subject = replace_undef(step, copies, description.subject, stays_undef);
    description.fallback = replace_undef(step, copies, description.fallback, stays_undef);
    term_map_put(step->arena, copies, *choice, new_choice(step, description, stays_undef));
  }
  return term_substitute_variables(step->arena, copies, VARIABLE_UNDEF, term);
}

static Lane replace_in_lane(Step *step, TermMap *copies, Lane lane, bool stays_undef) {
  lane.bits = replace_undef(step, copies, lane.bits, stays_undef);
  lane.poison = replace_undef(step, copies, lane.poison, stays_undef);
  lane.block = replace_undef(step, copies, lane.block, stays_undef);
  return lane;
}

Lanes redraw_undef(Step *step, Lanes value) {
  if (!lanes_hold_undef(value))
    return value;
  TermMap copies = {0};
  value.lanes = ARENA_COPY(step->arena, value.lanes, value.count);
  for (uint32_t i = 0; i < value.count; i++)
    value.lanes[i] = replace_in_lane(step, &copies, value.lanes[i], true);
  return value;
}

Lane step_freeze(Step *step, Lane lane) {
  step->run->freezes = true;
  step->run->frozen_taint |= step->run->taint;
  lane = replace_in_lane(step, &step->run->frozen, lane, false);
  TermList undefs = term_variables(step->arena, lane.bits, VARIABLE_UNIFORM);
  TermMap draws = {0};
  LIST_EACH (undef, undefs)
    term_map_put(
        step->arena, &draws, *undef,
        new_choice(step, (Variable){0, (*undef)->width, "frozen", .subject = lane.bits}, false));
  lane.bits = term_substitute_variables(step->arena, &draws, VARIABLE_UNIFORM, lane.bits);
  if (!term_is_false(lane.poison)) {
    Variable description = {
        .width = lane.bits->width, .name = "freeze", .subject = lane.bits, .fallback = lane.bits};
    lane.bits = term_ite(lane.poison, new_choice(step, description, false), lane.bits);
    if (lane.block)
      lane.block = term_ite(lane.poison, term_like(lane.block, 0), lane.block);
    lane.poison = term_bool(step->terms, false);
  }
  return lane;
}

static bool is_undef_choice(Term term) {
  return term->op == TERM_VARIABLE && term->mentions & VARIABLE_UNDEF;
}

// When two draws can differ. Plain undef, which a parameter may be, needs no second draw.
static Term may_vary(Step *step, Term *bits) {
  Term term = *bits;
  if (!term || !(term->mentions & VARIABLE_UNDEF))
    return term_bool(step->terms, false);
  if (is_undef_choice(term)) {
    *bits = term_like(term, 0);
    return term_bool(step->terms, true);
  }
  if (term->op == TERM_ITE && is_undef_choice(term->args[1]) &&
      !((term->args[0]->mentions | term->args[2]->mentions) & VARIABLE_UNDEF)) {
    *bits = term->args[2];
    return term->args[0];
  }
  *bits = replace_undef(step, &step->run->frozen, term, false);
  return term_ne(*bits, replace_undef(step, &(TermMap){0}, term, false));
}

Term step_may_vary(Step *step, Lane lane) { return may_vary(step, &lane.bits); }

// The target may need a value not to be undef wherever the source needs the same.
static void count_requirement(Step *step, Lane lane) {
  Encoding *encoding = step->run->encoding;
  if (!step->run->taint || !(lane.bits->mentions | (lane.block ? lane.block->mentions : 0)))
    return;
  Term key[] = {lane.bits, lane.block};
  Term required = map_get(&encoding->required, key, sizeof key);
  Term live = step_live(step);
  if (!step_is_target(step))
    map_put(step->arena, &encoding->required, key, sizeof key,
            required ? term_or(required, live) : live);
  else if (!required || !path_implies(live, required))
    step->run->drawn_twice |= step->run->taint;
}

Lane step_require_defined(Step *step, Lane lane, const char *reason) {
  count_requirement(step, lane);
  uint32_t first_new = step->terms->nodes.count;
  Term undefined = term_or(replace_undef(step, &step->run->frozen, lane.poison, false),
                           may_vary(step, &lane.bits));
  step_ub_if(step, term_or(undefined, may_vary(step, &lane.block)), reason);
  if (step->run->encoding->aligner && !step_is_target(step) && step->run->taint & TAINT_CONSTANT)
    step_ub_if(step, term_not(term_equals(undef_bits(step->run->encoding->aligner, lane.bits), 0)),
               reason);
  for (uint32_t id = first_new; id < step->terms->nodes.count; id++)
    if (step->terms->nodes.items[id]->op == TERM_VARIABLE)
      term_map_put(step->arena, &step->run->settled, step->terms->nodes.items[id], step->run);
  lane.poison = term_bool(step->terms, false);
  return lane;
}

uint32_t lanes_mentions(Lanes value) {
  uint32_t mentions = 0;
  for (const Lane *lane = value.lanes; lane < value.lanes + value.count; lane++)
    mentions |=
        lane->bits->mentions | lane->poison->mentions | (lane->block ? lane->block->mentions : 0U);
  return mentions;
}

bool holds_lasting_choice(const Run *run, Term term) {
  if (!term || !(term->mentions & VARIABLE_SOURCE_CHOICE))
    return false;
  TermList choices = term_variables(term->store->arena, term, VARIABLE_SOURCE_CHOICE);
  LIST_EACH (choice, choices)
    if (!((*choice)->variable->kind & VARIABLE_UNDEF) && !term_map_get(&run->settled, *choice))
      return true;
  return false;
}

bool lane_holds_lasting_choice(const Run *run, Lane lane) {
  return holds_lasting_choice(run, lane.bits) || holds_lasting_choice(run, lane.poison) ||
         holds_lasting_choice(run, lane.block);
}
