// Reduced ordered binary decision diagrams. The newest comparison is at the root, so extending a
// path costs one node. A condition whose diagram would take too long to make is one more atom.
#include "oracle/term/paths.h"

#include "oracle/support/map.h"
#include "oracle/term/walk.h"

enum { MOST_WORK = 2000, DEEPEST = 2000, FIRST_CAPACITY = 64 };

typedef struct Node {
  Term atom; // NULL in the two constants
  struct Node *then, *otherwise;
  Term term; // the first that was met, or NULL
} Node;

// A hash table from three pointers to a node.
typedef struct {
  const void *key[3];
  Node *node;
} Entry;
typedef struct {
  Entry *entries;
  uint32_t count, capacity;
} Table;

struct Paths {
  Arena *arena;
  Node constants[2];
  TermMap node_of_term;
  Table nodes, results;
  Map agreements, simplified;
  uint32_t depth;
  uint32_t work; // of the operation under way, whose result is void past MOST_WORK
};
typedef struct Paths Paths;

static Paths *paths_of(Terms *terms) {
  if (!terms->paths) {
    terms->paths = ARENA_NEW(terms->arena, Paths);
    terms->paths->arena = terms->arena;
    for (int value = 0; value < 2; value++)
      terms->paths->constants[value].term = term_bool(terms, value);
  }
  return terms->paths;
}

static Node *no(Paths *paths) { return &paths->constants[0]; }
static Node *yes(Paths *paths) { return &paths->constants[1]; }

static Entry *entry_of(const Table *table, const void *a, const void *b, const void *c) {
  uint64_t hash = (uintptr_t)a * 0x9e3779b97f4a7c15 + (uintptr_t)b * 0xc2b2ae3d27d4eb4f +
                  (uintptr_t)c * 0x165667b19e3779f9;
  for (uint64_t slot = hash >> 32;; slot++) {
    Entry *entry = &table->entries[slot & (table->capacity - 1)];
    if (!entry->node || (entry->key[0] == a && entry->key[1] == b && entry->key[2] == c))
      return entry;
  }
}

static Node *look_up(const Table *table, const void *a, const void *b, const void *c) {
  return table->count ? entry_of(table, a, b, c)->node : NULL;
}

static Node *keep(Paths *paths, Table *table, Entry entry) {
  if (2 * table->count >= table->capacity) {
    Table old = *table;
    table->capacity = MAX(FIRST_CAPACITY, 4 * old.capacity);
    table->entries = ARENA_ARRAY(paths->arena, Entry, table->capacity);
    for (uint32_t i = 0; i < old.capacity; i++) {
      const Entry *each = &old.entries[i];
      if (each->node)
        *entry_of(table, each->key[0], each->key[1], each->key[2]) = *each;
    }
  }
  table->count++;
  *entry_of(table, entry.key[0], entry.key[1], entry.key[2]) = entry;
  return entry.node;
}

static bool is_spent(const Paths *paths) { return paths->work > MOST_WORK; }

static Node *remember(Paths *paths, Entry result) {
  return is_spent(paths) ? result.node : keep(paths, &paths->results, result);
}

static Node *decision(Paths *paths, Term atom, Node *then, Node *otherwise) {
  if (then == otherwise)
    return then;
  Node *node = look_up(&paths->nodes, atom, then, otherwise);
  return node ? node
              : keep(paths, &paths->nodes,
                     (Entry){{atom, then, otherwise},
                             ARENA_COPY(paths->arena, (&(Node){atom, then, otherwise}), 1)});
}

static Term newer(Term a, Term b) { return !a || (b && b->id > a->id) ? b : a; }

static Node *branch(Node *node, Term atom, bool value) {
  return node->atom != atom ? node : value ? node->then : node->otherwise;
}

static bool may_descend(Paths *paths) { return ++paths->work <= MOST_WORK; }

static Node *choose(Paths *paths, Node *test, Node *then, Node *otherwise) {
  then = then == test ? yes(paths) : then;
  otherwise = otherwise == test ? no(paths) : otherwise;
  if (!test->atom || then == otherwise)
    return test == no(paths) ? otherwise : then;
  if (then == yes(paths) && otherwise == no(paths))
    return test;
  Node *result = look_up(&paths->results, test, then, otherwise);
  if (result || !may_descend(paths))
    return result ? result : test;
  Term atom = newer(test->atom, newer(then->atom, otherwise->atom));
  Node *arms[2];
  for (int value = 0; value < 2; value++)
    arms[value] = choose(paths, branch(test, atom, value), branch(then, atom, value),
                         branch(otherwise, atom, value));
  return remember(paths, (Entry){{test, then, otherwise}, decision(paths, atom, arms[1], arms[0])});
}

// It makes no nodes, and stops at the first way to the contrary.
static bool implies(Paths *paths, Node *known, Node *wanted) {
  if (known == wanted || known == no(paths) || wanted == yes(paths))
    return true;
  if (!known->atom || !wanted->atom)
    return false;
  Node *result = look_up(&paths->results, known, wanted, paths);
  if (result || !may_descend(paths))
    return result == yes(paths);
  Term atom = newer(known->atom, wanted->atom);
  bool does = implies(paths, branch(known, atom, true), branch(wanted, atom, true)) &&
              implies(paths, branch(known, atom, false), branch(wanted, atom, false));
  remember(paths, (Entry){{known, wanted, paths}, &paths->constants[does]});
  return does;
}

// Coudert and Madre's `restrict`.
static Node *restricted(Paths *paths, Node *node, Node *care) {
  if (!node->atom || !care->atom || node == care)
    return node == care && care->atom ? yes(paths) : node;
  Node *result = look_up(&paths->results, node, care, NULL);
  if (result || !may_descend(paths))
    return result ? result : node;
  Term atom = newer(node->atom, care->atom);
  Node *then = branch(care, atom, true), *otherwise = branch(care, atom, false);
  if (node->atom != atom)
    result = restricted(paths, node, choose(paths, then, yes(paths), otherwise));
  else if (then == no(paths))
    result = restricted(paths, node->otherwise, otherwise);
  else if (otherwise == no(paths))
    result = restricted(paths, node->then, then);
  else
    result = decision(paths, atom, restricted(paths, node->then, then),
                      restricted(paths, node->otherwise, otherwise));
  return remember(paths, (Entry){{node, care}, result});
}

static bool is_connective(Term term) {
  return (term->op >= TERM_NOT && term->op <= TERM_XOR) || term->op == TERM_ITE;
}

static Node *connect(Paths *paths, Term term) {
  if (!is_connective(term))
    return term_is_constant(term) ? &paths->constants[term_is_true(term)]
                                  : decision(paths, term, yes(paths), no(paths));
  Node *args[3] = {no(paths), no(paths), no(paths)};
  for (uint32_t i = 0; i < term->arity; i++)
    args[i] = term_map_get(&paths->node_of_term, term->args[i]);
  switch (term->op) {
  case TERM_NOT:
    return choose(paths, args[0], no(paths), yes(paths));
  case TERM_AND:
    return choose(paths, args[1], args[0], no(paths));
  case TERM_OR:
    return choose(paths, args[1], yes(paths), args[0]);
  case TERM_XOR:
    return choose(paths, args[0], choose(paths, args[1], no(paths), yes(paths)), args[1]);
  default:
    return choose(paths, args[0], args[1], args[2]);
  }
}

static Node *node_of(Paths *paths, Term root) {
  Term first_items[32];
  TermList stack = {first_items, 0, COUNT_OF(first_items)};
  if (!term_map_get(&paths->node_of_term, root))
    LIST_PUSH(paths->arena, stack, root);
  while (stack.count) {
    Term term = LIST_LAST(stack);
    Term missing = NULL;
    for (uint32_t i = 0; is_connective(term) && i < term->arity && !missing; i++)
      missing = term_map_get(&paths->node_of_term, term->args[i]) ? NULL : term->args[i];
    if (missing) {
      LIST_PUSH(paths->arena, stack, missing);
      continue;
    }
    paths->work = 0;
    Node *node = connect(paths, term);
    if (is_spent(paths))
      node = decision(paths, term, yes(paths), no(paths));
    node->term = node->term ? node->term : term;
    term_map_put(paths->arena, &paths->node_of_term, term, node);
    stack.count--;
  }
  return term_map_get(&paths->node_of_term, root);
}

static Term term_of(Paths *paths, Node *node) {
  if (!node->term)
    node->term = term_ite(node->atom, term_of(paths, node->then), term_of(paths, node->otherwise));
  return node->term;
}

Term path_canonical(Term condition) {
  if (!is_connective(condition))
    return condition;
  return node_of(paths_of(condition->store), condition)->term;
}

bool path_implies(Term known, Term wanted) {
  if (known == wanted || term_is_true(wanted) || term_is_false(known))
    return true;
  if (term_is_constant(known) && term_is_constant(wanted))
    return false;
  Paths *paths = paths_of(known->store);
  Node *premise = node_of(paths, known), *conclusion = node_of(paths, wanted);
  paths->work = 0;
  return implies(paths, premise, conclusion);
}

Term path_given(Term known, Term condition) {
  if (term_is_constant(condition) || known == condition)
    return known == condition && !term_is_false(known) ? term_like(known, 1) : condition;
  Paths *paths = paths_of(known->store);
  Node *key[] = {node_of(paths, condition), node_of(paths, known)};
  // Asked again it might get further, but the two sides must get one answer.
  Term simpler = map_get(&paths->simplified, key, sizeof key);
  if (simpler)
    return simpler;
  paths->work = 0;
  Node *node = restricted(paths, key[0], key[1]);
  if (!is_spent(paths))
    return term_of(paths, node);
  map_put(paths->arena, &paths->simplified, key, sizeof key, condition);
  return condition;
}

Term selections_agree(Term a, Term b) {
  if (a == b || (a->op != TERM_ITE && b->op != TERM_ITE))
    return term_eq(a, b);
  if (a->op != TERM_ITE || (b->op == TERM_ITE && b->id > a->id))
    return selections_agree(b, a);
  Paths *paths = paths_of(a->store);
  Term key[] = {a, b};
  Term agree = map_get(&paths->agreements, key, sizeof key);
  if (agree || paths->depth > DEEPEST)
    return agree ? agree : term_eq(a, b);
  paths->depth++;
  agree = term_ite(a->args[0], selections_agree(a->args[1], b), selections_agree(a->args[2], b));
  paths->depth--;
  map_put(paths->arena, &paths->agreements, key, sizeof key, agree);
  return agree;
}

TermList selection_leaves(Term known, Term tree) {
  Arena *arena = tree->store->arena;
  TermList leaves = {0}, pending = {0};
  TermMap seen = {0};
  if (tree->op != TERM_ITE)
    return (TermList){ARENA_COPY(arena, &tree, 1), 1, 1};
  LIST_PUSH(arena, pending, tree);
  while (pending.count) {
    Term term = pending.items[--pending.count];
    if (term_map_get(&seen, term))
      continue;
    term_map_put(arena, &seen, term, term);
    if (term->op != TERM_ITE) {
      LIST_PUSH(arena, leaves, term);
      continue;
    }
    if (!path_implies(known, term->args[0]))
      LIST_PUSH(arena, pending, term->args[2]);
    if (!paths_exclude(known, term->args[0]))
      LIST_PUSH(arena, pending, term->args[1]);
  }
  return leaves;
}
