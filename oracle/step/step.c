// What a meaning can say about its step (step.h).
#include "oracle/ir/layout.h"
#include "oracle/step/run.h"
#include "oracle/support/clock.h"

Step run_step(Run *run, Term reach) {
  Terms *terms = run->encoding->terms;
  return (Step){.run = run,
                .terms = terms,
                .arena = terms->arena,
                .function = run->function,
                .reach = reach,
                .poison = term_bool(terms, false)};
}

const char *encoding_attempt(Encoding *encoding, void (*work)(void *context), void *context) {
  jmp_buf escape;
  encoding->escape = encoding->terms->on_limit = &escape;
  if (setjmp(escape) == 0)
    work(context);
  else if (!encoding->unsupported) {
    encoding->is_past_limit = true;
    encoding->unsupported = arena_format(encoding->terms->arena,
                                         "an encoding of more than %u terms, which is the limit",
                                         encoding->terms->limit);
  }
  encoding->escape = encoding->terms->on_limit = NULL;
  return encoding->unsupported;
}

_Noreturn void step_unsupported(Step *step, const char *format, ...) {
  Encoding *encoding = step->run->encoding;
  va_list arguments;
  va_start(arguments, format);
  encoding->unsupported = arena_vformat(step->arena, format, arguments);
  va_end(arguments);
  longjmp(*encoding->escape, 1);
}

_Noreturn void step_past_limit(Step *step, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *what = arena_vformat(step->arena, format, arguments);
  va_end(arguments);
  step->run->encoding->is_past_limit = true;
  step_unsupported(step, "%s, which is the limit", what);
}

void step_check_clock(Step *step) {
  Encoding *encoding = step->run->encoding;
  encoding->is_late = encoding->deadline > 0 && clock_seconds() > encoding->deadline;
  if (encoding->is_late)
    step_unsupported(step, "the encoding ran out of time");
}

Term step_live(const Step *step) {
  return step->run->running ? term_and(step->reach, step->run->running) : step->reach;
}

Step step_where(const Step *step, Term condition) {
  Step narrower = *step;
  narrower.reach = term_and(step->reach, condition);
  return narrower;
}

uint32_t step_width(const Step *step, const Type *scalar) {
  if (scalar->kind == TYPE_POINTER)
    return layout_pointer_width(step->run->layout, scalar->address_space);
  if (scalar->kind != TYPE_INDEX)
    return scalar->width;
  step->run->encoding->uses_index = true;
  return step->run->encoding->index_width;
}

uint32_t step_vscale(Step *step) {
  Encoding *encoding = step->run->encoding;
  encoding->uses_vscale = true;
  encoding->depends_on_vscale |= !step->any_vscale;
  return encoding->vscale;
}

uint32_t step_member_lane(const Step *step, const Type *composite, uint64_t index) {
  return (uint32_t)type_member_lane(composite, index, step->run->encoding->vscale);
}

static void note(Step *step, Note entry) {
  entry.reach = step_live(step);
  entry.function = step->function;
  entry.instr = step->instr;
  LIST_PUSH(step->arena, step->run->notes, entry);
}

void step_ub_if(Step *step, Term condition, const char *reason) {
  if (term_is_false(condition) || term_is_false(step->reach))
    return;
  step->run->ub = term_or(step->run->ub, term_and(step_live(step), condition));
  note(step, (Note){.kind = NOTE_UB, .condition = condition, .reason = reason});
}

void step_poison_lane_if(Step *step, Lane *lane, Term condition, const char *reason) {
  if (term_is_false(condition))
    return;
  lane->poison = term_or(lane->poison, condition);
  note(step, (Note){.kind = NOTE_POISON, .condition = condition, .reason = reason});
}

void step_poison_if(Step *step, Term condition, const char *reason) {
  Lane lane = {.poison = step->poison};
  step_poison_lane_if(step, &lane, condition, reason);
  step->poison = lane.poison;
}

Term step_strict_reading(Step *step, const char *point) {
  Encoding *encoding = step->run->encoding;
  Term strict = map_get_name(&encoding->readings, point);
  if (!strict) {
    point = arena_string(step->arena, point);
    strict =
        term_variable(step->terms, (Variable){.kind = VARIABLE_INPUT, .width = 1, .name = point});
    map_put_name(step->arena, &encoding->readings, point, strict);
    LIST_PUSH(step->arena, encoding->unclear_points, point);
  }
  return step->run->reading == READING_ANY
             ? strict
             : term_bool(step->terms, step->run->reading == READING_STRICT);
}

static Term arbitrary_where(Step *step, Term condition, Term value, const char *point) {
  if (step->run->reading == READING_STRICT)
    return value;
  return term_ite(condition, step_choice(step, value->width, point, value, value), value);
}

Term step_unclear_ub(Step *step, Term condition, Term value, const char *point) {
  if (term_is_false(condition))
    return value;
  step_ub_if(step, term_and(condition, step_strict_reading(step, point)), point);
  return arbitrary_where(step, condition, value, point);
}

Term step_unclear_poison(Step *step, Term condition, Term value, const char *point) {
  if (term_is_false(condition))
    return value;
  step_poison_if(step, term_and(condition, step_strict_reading(step, point)), point);
  return arbitrary_where(step, condition, value, point);
}

void step_assume(Step *step, Term condition) {
  LIST_PUSH(step->arena, step->run->encoding->assumptions, condition);
}

void step_bound_if(Step *step, Term condition, const char *bound) {
  Term past = term_and(step_live(step), condition);
  if (term_is_false(past))
    return;
  step->run->past_bound = term_or(step->run->past_bound, past);
  step->run->bound = bound;
}

void step_cut_off_if(Step *step, Term condition, const char *bound) {
  if (term_is_false(term_and(step_live(step), condition)))
    return;
  step_bound_if(step, condition, bound);
  step->run->running = term_and_not(step->run->running, term_and(step->reach, condition));
}

bool step_may_loop(Step *step, Trips *trips, Term guard) {
  if (term_is_false(term_and(step_live(step), guard)))
    return false;
  const Encoding *encoding = step->run->encoding;
  trips->uncertain += trips->all > 0 && guard != trips->last_guard;
  trips->last_guard = guard;
  if (trips->uncertain <= encoding->loop_bound && trips->all < encoding->certain_trips) {
    trips->all++;
    return true;
  }
  step_bound_if(step, guard, arena_format(step->arena, "loops of up to %u trips", trips->all - 1));
  return false;
}

void step_approximate(Step *step, const char *reason) {
  if (!step->run->encoding->approximation)
    step->run->encoding->approximation = reason;
}

Term step_unknown_function(Step *step, const char *name, uint32_t width, Term a, Term b, Term c) {
  Map *functions = &step->run->encoding->functions;
  const char *key = arena_format(step->arena, "%s/%u/%u/%u/%u", name, width, a->width,
                                 b ? b->width : 0, c ? c->width : 0);
  if (!map_get_name(functions, key))
    map_put_name(step->arena, functions, key,
                 term_function(step->terms, (Variable){.width = width,
                                                       .name = arena_string(step->arena, name)}));
  return term_apply(map_get_name(functions, key), a, b, c);
}
