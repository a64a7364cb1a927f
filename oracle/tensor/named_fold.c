// A fold's name spells the part of its body that changes from step to step. The rest of the body
// becomes its arguments, after its length and its initial value. Equal names and arguments then
// give equal results, by induction on the length.
#include "oracle/tensor/named_fold.h"

#include "oracle/tensor/state.h"

enum { LONGEST_NAME = 4000, TRIPS = 0, INITIAL_BITS, INITIAL_POISON, FIRST_PARAMETER };

// The body uses `value + pace * counter`.
typedef struct {
  Term value;
  int64_t pace;
} Parameter;

typedef struct {
  const char *text; // NULL if there is none
  LIST(Parameter) parameters;
} Name;

static bool changes(Step *step, const Fold *fold, Term term) {
  return depends_on(step, term, fold->counter) ||
         depends_on(step, term, fold->accumulators->bits) ||
         depends_on(step, term, fold->accumulators->poison);
}

static Name joined(Arena *arena, Name head, Name tail) {
  if (!head.text || !tail.text || strlen(head.text) > LONGEST_NAME)
    return (Name){0};
  head.text = arena_format(arena, "%s(%s)", head.text, tail.text);
  LIST_EACH (parameter, tail.parameters)
    LIST_PUSH(arena, head.parameters, *parameter);
  return head;
}

static Name name_of(Step *step, const Fold *fold, Term term) {
  Arena *arena = step->arena;
  int64_t pace = term->width == fold->counter->width ? linear_factor(term, fold->counter) : 0;
  Term start =
      pace ? index_tidy(term_sub(term, term_mul(fold->counter, term_like(term, pace)))) : term;
  if (!changes(step, fold, start)) {
    Name name = {arena_format(arena, "%u:%lld", term->width, (long long)pace)};
    LIST_PUSH(arena, name.parameters, (Parameter){start, pace});
    return name;
  }
  if (!term->arity)
    return (Name){term == fold->accumulators->bits     ? "bits"
                  : term == fold->accumulators->poison ? "poison"
                                                       : NULL};
  Name parts[3];
  for (uint32_t i = 0; i < term->arity; i++) {
    parts[i] = name_of(step, fold, term->args[i]);
    if (!parts[i].text)
      return parts[i];
  }
  bool swaps = term_operator_is_commutative(term->op) && strcmp(parts[0].text, parts[1].text) > 0;
  Name name = {arena_format(arena, "%s.%u.%u.%u", term_operator_name(term->op), term->width,
                            term->op == TERM_APPLY ? term->variable->index : term->parameter,
                            term->detail)};
  for (uint32_t i = 0; i < term->arity; i++)
    name = joined(arena, name, parts[swaps && i < 2 ? 1 - i : i]);
  return name;
}

static Lane apply_fold(Step *step, const Name *name, TermList arguments) {
  Variable bits = {.width = arguments.items[INITIAL_BITS]->width, .name = name->text};
  Variable poison = {.width = 1, .name = arena_format(step->arena, "poison of %s", name->text)};
  return (Lane){apply_unknown(step, bits, arguments), apply_unknown(step, poison, arguments)};
}

// How far the parameters move from one of the outer fold's steps to the next, in steps of the inner
// one. Returns 0 unless they all move alike. Takes the arguments back to the first step.
static int64_t common_advance(Step *step, const Fold *outer, const Name *inner,
                              TermList arguments) {
  int64_t advance = 0;
  for (uint32_t i = 0; i < inner->parameters.count; i++) {
    Term *argument = &arguments.items[FIRST_PARAMETER + i];
    int64_t pace = inner->parameters.items[i].pace,
            moved = pace ? linear_factor(*argument, outer->counter) : 0;
    if (pace && (pace < 0 || moved <= 0 || moved % pace || (advance && moved / pace != advance)))
      return 0;
    if (pace) {
      advance = moved / pace;
      *argument =
          index_tidy(term_sub(*argument, term_mul(outer->counter, term_like(*argument, moved))));
    }
    if (changes(step, outer, *argument))
      return 0;
  }
  return advance;
}

// A fold over tiles, each of which starts where the last one ended, is one fold.
static bool join_tiles(Step *step, const Fold *outer, Lane *value) {
  Term body = outer->next->bits;
  const Name *inner =
      body->op == TERM_APPLY ? map_get_name(&tensors_of(step)->folds, body->variable->name) : NULL;
  if (!inner)
    return false;
  TermList arguments = unknown_arguments(step->arena, body);
  Term length = arguments.items[TRIPS];
  if (arguments.items[INITIAL_BITS] != outer->accumulators->bits ||
      arguments.items[INITIAL_POISON] != outer->accumulators->poison ||
      apply_fold(step, inner, arguments).poison != outer->next->poison ||
      depends_on(step, length, outer->accumulators->bits) ||
      depends_on(step, length, outer->accumulators->poison))
    return false;
  Term tile = term_like(length, common_advance(step, outer, inner, arguments));
  Term last = term_sub(outer->trips, term_like(length, 1));
  Term is_ragged =
      term_ite(term_eq(outer->counter, last), term_ult(tile, length), term_ne(tile, length));
  Term too_long = term_overflows(TERM_MUL, false, outer->trips, tile);
  if (term_is_zero(tile) ||
      !never_holds(step,
                   term_or(too_long, term_and(term_ult(outer->counter, outer->trips), is_ragged))))
    return false;
  Substitution at_end =
      substitution_of(step, (Index){(Term[]){outer->counter}, 1}, (Index){&last, 1});
  Term total = term_add(term_mul(last, tile), substitute(&at_end, length));
  arguments.items[TRIPS] = term_ite(term_equals(outer->trips, 0), outer->trips, total);
  arguments.items[INITIAL_BITS] = value->bits;
  arguments.items[INITIAL_POISON] = value->poison;
  *value = apply_fold(step, inner, arguments);
  return true;
}

bool fold_by_name(Step *step, const Fold *fold, Lane *value) {
  if (join_tiles(step, fold, value))
    return true;
  Name name = joined(step->arena, name_of(step, fold, fold->next->bits),
                     name_of(step, fold, fold->next->poison));
  if (!name.text)
    return false;
  map_put_name(step->arena, &tensors_of(step)->folds, name.text, ARENA_COPY(step->arena, &name, 1));
  TermList arguments = {0};
  LIST_PUSH(step->arena, arguments, fold->trips);
  LIST_PUSH(step->arena, arguments, value->bits);
  LIST_PUSH(step->arena, arguments, value->poison);
  LIST_EACH (parameter, name.parameters)
    LIST_PUSH(step->arena, arguments, parameter->value);
  *value = apply_fold(step, &name, arguments);
  tensor_plan(step)->named_a_fold = true;
  step_approximate(step, "a long reduction is taken as an unknown function");
  return true;
}
