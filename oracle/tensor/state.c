#include "oracle/tensor/state.h"

void tensors_follow(Encoding *encoding, TensorPlan *plan) {
  encoding->tensors = ARENA_COPY(encoding->terms->arena, &(Tensors){plan}, 1);
}

Tensors *tensors_of(const Step *step) {
  Encoding *encoding = step->run->encoding;
  if (!encoding->tensors)
    tensors_follow(encoding, ARENA_NEW(step->arena, TensorPlan));
  return encoding->tensors;
}

TensorPlan *tensor_plan(const Step *step) { return tensors_of(step)->plan; }

Side *side_of(const Step *step) {
  Side *side = &tensors_of(step)->sides[step->run->side == VARIABLE_TARGET_CHOICE];
  side->run = step->run;
  return side;
}

Enclosing **enclosing_of(const Step *step) { return &tensors_of(step)->enclosing; }

Checkpoint checkpoint_take(Step *step) {
  const Run *run = step->run;
  Checkpoint checkpoint = {step->reach,
                           run->running,
                           run->ub,
                           run->past_bound,
                           run->bound,
                           run->notes.count,
                           run->encoding->assumptions.count,
                           side_of(step)->windows.count,
                           side_of(step)->buffers};
  LIST_UNSHARE(step->arena, checkpoint.buffers);
  return checkpoint;
}

void checkpoint_restore(Step *step, const Checkpoint *checkpoint) {
  Run *run = step->run;
  step->reach = checkpoint->reach;
  run->running = checkpoint->running;
  run->ub = checkpoint->ub;
  run->past_bound = checkpoint->past_bound;
  run->bound = checkpoint->bound;
  run->notes.count = checkpoint->notes;
  run->encoding->assumptions.count = checkpoint->assumptions;
  side_of(step)->windows.count = checkpoint->windows;
  side_of(step)->buffers = checkpoint->buffers;
  LIST_UNSHARE(step->arena, side_of(step)->buffers);
}

// Where either side is undefined, nothing that is computed later matters.
bool never_holds(Step *step, Term condition) {
  const Tensors *tensors = tensors_of(step);
  if (term_is_false(condition) || !tensors->plan->is_impossible)
    return term_is_false(condition);
  condition = term_and_not(term_and(condition, step->reach), step->run->ub);
  if (tensors->in_range)
    condition = term_and(condition, tensors->in_range);
  if (tensors->sides[0].run)
    condition = term_and_not(condition, tensors->sides[0].run->ub);
  bool is_impossible = tensors->plan->is_impossible(tensors->plan->context, condition);
  if (tensors->plan->is_late)
    step_unsupported(step, "more loops than there is time to sum up");
  return is_impossible;
}

static const char link_name[] = "arguments";

static Term apply(Step *step, Variable description, const Term *arguments, uint32_t count) {
  Term three[3] = {0};
  const char *key = arena_format(step->arena, "%s/%u", description.name, description.width);
  for (uint32_t i = 0; i < count; i++) {
    three[i] = arguments[i];
    key = arena_format(step->arena, "%s/%u", key, three[i]->width);
  }
  Map *functions = &tensors_of(step)->functions;
  if (!map_get_name(functions, key))
    map_put_name(step->arena, functions, key, term_function(step->terms, description));
  return term_apply(map_get_name(functions, key), three[0], three[1], three[2]);
}

// Past three arguments, the first ones are replaced by a word that stands for them. That loses no
// case, since a function may give each of the few points that are asked about its own word.
Term apply_unknown(Step *step, Variable description, TermList arguments) {
  LIST_UNSHARE(step->arena, arguments);
  if (!arguments.count)
    LIST_PUSH(step->arena, arguments, term_bool(step->terms, false));
  for (; arguments.count > 3; arguments.count -= 2, arguments.items += 2)
    arguments.items[2] =
        apply(step, (Variable){.width = 64, .name = link_name}, arguments.items, 3);
  return apply(step, description, arguments.items, arguments.count);
}

TermList unknown_arguments(Arena *arena, Term application) {
  Term first = application->args[0];
  bool is_link = first->op == TERM_APPLY && first->variable->name == link_name;
  TermList arguments = is_link ? unknown_arguments(arena, first) : (TermList){0};
  for (uint32_t i = is_link; i < application->arity; i++)
    LIST_PUSH(arena, arguments, application->args[i]);
  return arguments;
}
