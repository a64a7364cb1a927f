#include "oracle/ladder/goals.h"

enum { DEEPEST_SPLIT = 4 };

// The normaliser writes a disjunction as the negation of a conjunction.
static TermList disjuncts(Arena *arena, Term condition) {
  if (condition->op != TERM_NOT || condition->args[0]->op != TERM_AND)
    return term_operands(arena, TERM_OR, condition);
  TermList parts = term_operands(arena, TERM_AND, condition->args[0]);
  LIST_EACH (part, parts)
    *part = term_not(*part);
  return parts;
}

// Distributes over the last factor alone, which is where a refinement has its differences.
static void split(Arena *arena, Term premise, Term condition, uint32_t depth, TermList *goals) {
  TermList factors = term_operands(arena, TERM_AND, condition);
  term_list_sort(&factors);
  TermList parts = disjuncts(arena, LIST_LAST(factors));
  if (parts.count == 1 || depth == DEEPEST_SPLIT) {
    LIST_PUSH(arena, *goals, term_and(premise, condition));
    return;
  }
  for (uint32_t i = 0; i + 1 < factors.count; i++)
    premise = term_and(premise, factors.items[i]);
  LIST_EACH (part, parts)
    split(arena, premise, *part, depth + 1, goals);
}

TermList split_goals(Arena *arena, Term condition) {
  TermList goals = {0};
  split(arena, term_bool(condition->store, true), condition, 0, &goals);
  return goals;
}

// Sets of variables that occur together, as a union-find forest.
typedef struct {
  TermMap group_of_term;
  struct Group {
    struct Group *parent;
  } *groups; // by Variable.index, and then one for terms with no variable
  struct Group *none;
} Grouping;

static struct Group *root_of(struct Group *group) {
  for (; group->parent; group = group->parent)
    group->parent = group->parent->parent ? group->parent->parent : group->parent;
  return group;
}

static const void *join_groups(void *context, Term term) {
  Grouping *grouping = context;
  bool is_unknown = term->op == TERM_VARIABLE || term->op == TERM_APPLY;
  struct Group *group =
      is_unknown ? root_of(&grouping->groups[term->variable->index]) : grouping->none;
  for (uint32_t i = 0; i < term->arity; i++) {
    struct Group *other = root_of(term_map_get(&grouping->group_of_term, term->args[i]));
    if (group == grouping->none)
      group = other;
    else if (other != group && other != grouping->none)
      other->parent = group;
  }
  return group;
}

Term slice_goal(Arena *arena, Term goal) {
  uint32_t count = goal->store->variables.count;
  Grouping grouping = {.groups = ARENA_ARRAY(arena, struct Group, count + 1)};
  grouping.none = &grouping.groups[count];
  TermList factors = term_operands(arena, TERM_AND, goal);
  term_list_sort(&factors);
  LIST_EACH (factor, factors)
    term_fold(arena, &grouping.group_of_term, *factor, join_groups, &grouping);
  const struct Group *last = root_of(term_map_get(&grouping.group_of_term, LIST_LAST(factors)));
  Term slice = term_bool(goal->store, true);
  bool is_whole = true;
  LIST_EACH (factor, factors)
    if (root_of(term_map_get(&grouping.group_of_term, *factor)) == last)
      slice = term_and(slice, *factor);
    else
      is_whole = false;
  return is_whole ? goal : slice;
}

TermList goal_selectors(Arena *arena, Term goal) {
  TermList selectors = {0};
  TermMap seen = {0};
  TermList subterms = term_subterms(arena, goal);
  LIST_EACH (term, subterms) {
    Term selector = (*term)->args[0];
    if ((*term)->op != TERM_ITE || (*term)->width == 1 || term_map_get(&seen, selector))
      continue;
    term_map_put(arena, &seen, selector, selector);
    LIST_PUSH(arena, selectors, selector);
  }
  term_list_sort(&selectors);
  return selectors;
}

Term goal_in_case(Arena *arena, Term goal, Term selector, bool value) {
  TermMap replacements = {0};
  term_map_put(arena, &replacements, selector, term_bool(goal->store, value));
  return term_and(value ? selector : term_not(selector),
                  term_substitute(arena, &replacements, goal));
}

typedef struct {
  Arena *arena;
  TermMap numbers;
  LIST(uint64_t) words;
} Key;

// A subterm's number is where its words begin, plus one.
static const void *add_to_key(void *context, Term term) {
  Key *key = context;
  uint64_t number = key->words.count + 1;
  LIST_PUSH(key->arena, key->words,
            term->op | (uint64_t)term->detail << 8 | (uint64_t)term->arity << 16 |
                (uint64_t)term->width << 32);
  LIST_PUSH(key->arena, key->words,
            term->op == TERM_APPLY ? term->variable->index : term->parameter);
  for (uint32_t i = 0; i < term->arity; i++)
    LIST_PUSH(key->arena, key->words,
              *(const uint64_t *)term_map_get(&key->numbers, term->args[i]));
  for (uint32_t i = 0; term_is_constant(term) && i < bits_word_count(term->width); i++)
    LIST_PUSH(key->arena, key->words, bits_words(&term->value)[i]);
  return ARENA_COPY(key->arena, &number, 1);
}

size_t goal_key(Arena *arena, Term goal, const void **key) {
  Key built = {.arena = arena};
  term_fold(arena, &built.numbers, goal, add_to_key, &built);
  *key = built.words.items;
  return built.words.count * sizeof *built.words.items;
}
