#include "oracle/term/walk.h"

#include <stdlib.h>

typedef struct TermMapEntry {
  Term term;
  const void *value;
} TermMapEntry;

static TermMapEntry *find_slot(const TermMap *map, Term term) {
  for (uint32_t slot = (uint32_t)(term->id * 0x9e3779b97f4a7c15U >> 32);; slot++) {
    TermMapEntry *entry = &map->entries[slot & (map->capacity - 1)];
    if (entry->term == term || !entry->term)
      return entry;
  }
}

void *term_map_get(const TermMap *map, Term term) {
  return map->count ? (void *)find_slot(map, term)->value : NULL;
}

void term_map_put(Arena *arena, TermMap *map, Term term, const void *value) {
  if (2 * map->count >= map->capacity) {
    TermMap old = *map;
    map->capacity = old.capacity ? 4 * old.capacity : 32;
    map->entries = ARENA_ARRAY(arena, TermMapEntry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
      if (old.entries[i].term)
        *find_slot(map, old.entries[i].term) = old.entries[i];
  }
  TermMapEntry *entry = find_slot(map, term);
  map->count += !entry->term;
  *entry = (TermMapEntry){term, value};
}

// With `kinds`, it passes over the arguments that mention none of them.
static void *fold(Arena *arena, TermMap *results, Term root, uint32_t kinds, TermVisitor visit,
                  void *context) {
  void *known = term_map_get(results, root);
  if (known)
    return known;
  Term first_items[32];
  TermList stack = {first_items, 0, COUNT_OF(first_items)};
  LIST_PUSH(arena, stack, root);
  while (stack.count) {
    Term term = LIST_LAST(stack);
    Term missing = NULL;
    for (uint32_t i = 0; i < term->arity && !missing; i++)
      if ((!kinds || term->args[i]->mentions & kinds) && !term_map_get(results, term->args[i]))
        missing = term->args[i];
    if (missing) {
      LIST_PUSH(arena, stack, missing);
    } else {
      term_map_put(arena, results, term, visit(context, term));
      stack.count--;
    }
  }
  return term_map_get(results, root);
}

void *term_fold(Arena *arena, TermMap *results, Term root, TermVisitor visit, void *context) {
  return fold(arena, results, root, 0, visit, context);
}

typedef struct {
  Arena *arena;
  bool variables_only;
  TermList found;
} Collector;

static const void *collect(void *context, Term term) {
  Collector *collector = context;
  if (!collector->variables_only || term->op == TERM_VARIABLE)
    LIST_PUSH(collector->arena, collector->found, term);
  return term;
}

TermList term_subterms(Arena *arena, Term root) {
  Collector collector = {.arena = arena};
  term_fold(arena, &(TermMap){0}, root, collect, &collector);
  return collector.found;
}

static int compare_ids(const void *a, const void *b) {
  return (int)(*(const Term *)a)->id - (int)(*(const Term *)b)->id;
}

void term_list_sort(TermList *list) {
  if (list->count > 1)
    qsort(list->items, list->count, sizeof *list->items, compare_ids);
}

TermList term_variables(Arena *arena, Term root, uint32_t kinds) {
  Collector collector = {.arena = arena, .variables_only = true};
  if (root->mentions & kinds)
    fold(arena, &(TermMap){0}, root, kinds, collect, &collector);
  term_list_sort(&collector.found);
  return collector.found;
}

static const void *rebuild(void *replacements, Term term) {
  Term args[3];
  for (uint32_t i = 0; i < term->arity; i++) {
    Term image = term_map_get(replacements, term->args[i]);
    args[i] = image ? image : term->args[i];
  }
  return term_rebuild(term, args);
}

Term term_substitute(Arena *arena, TermMap *replacements, Term root) {
  return term_fold(arena, replacements, root, rebuild, replacements);
}

Term term_substitute_variables(Arena *arena, TermMap *replacements, uint32_t kinds, Term root) {
  return root->mentions & kinds ? fold(arena, replacements, root, kinds, rebuild, replacements)
                                : root;
}

TermList term_operands(Arena *arena, TermOperator op, Term root) {
  TermList operands = {0};
  TermList pending = {0};
  TermMap seen = {0};
  LIST_PUSH(arena, pending, root);
  while (pending.count) {
    Term term = pending.items[--pending.count];
    if (term_map_get(&seen, term))
      continue;
    term_map_put(arena, &seen, term, term);
    if (term->op != op)
      LIST_PUSH(arena, operands, term);
    for (uint32_t i = term->op == op ? term->arity : 0; i-- > 0;)
      LIST_PUSH(arena, pending, term->args[i]);
  }
  return operands;
}

void term_dump(FILE *out, Term root) {
  Arena arena = {0};
  TermList subterms = term_subterms(&arena, root);
  LIST_EACH (each, subterms) {
    Term term = *each;
    fprintf(out, "t%u:%u = %s", term->id, term->width, term_operator_name(term->op));
    if (term_is_constant(term))
      fprintf(out, " %s", bits_decimal(&arena, term->value, term->width > 1));
    if (term->op == TERM_VARIABLE || term->op == TERM_APPLY)
      fprintf(out, " %s/%u", term->variable->name ? term->variable->name : "",
              term->variable->kind);
    if (term->parameter || term->detail)
      fprintf(out, "<%u,%u>", term->parameter, term->detail);
    for (uint32_t i = 0; i < term->arity; i++)
      fprintf(out, " t%u", term->args[i]->id);
    fputc('\n', out);
  }
  arena_free(&arena);
}
