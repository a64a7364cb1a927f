// Lemmas that spare the solver its adders and multipliers.
//
// Offsets are mostly one term plus different constants. If two of them lie within a size below half
// the range, so do all between them.
#include "oracle/align/aligner.h"
#include "oracle/term/paths.h"

#include <stdlib.h>

enum { MOST_PREMISES = 200, DEEPEST_SIZE = 8, NARROWEST = 32, FARTHEST = 1 << 28 };

// `size < rest + constant`, unsigned.
typedef struct {
  Term size, rest;
} Family;

typedef struct {
  int64_t constant;
  Term is_within;
  bool is_asked;
} Mark;
typedef LIST(Mark) Marks;

static bool is_small(Term size, uint32_t depth) {
  if (size->op == TERM_ITE)
    return depth && is_small(size->args[1], depth - 1) && is_small(size->args[2], depth - 1);
  return size->op == TERM_ZEXT || (term_is_constant(size) && bits_to_int(size->value) >= 0);
}

static bool is_bound(Term atom, Family *family, int64_t *constant) {
  if (atom->op != TERM_ULT || atom->args[0]->width < NARROWEST || atom->args[0]->width > 64 ||
      !is_small(atom->args[0], DEEPEST_SIZE))
    return false;
  Term offset = atom->args[1];
  bool is_sum = offset->op == TERM_ADD && term_is_constant(offset->args[1]);
  Term added = is_sum ? offset->args[1] : term_is_constant(offset) ? offset : NULL;
  *family = (Family){atom->args[0], is_sum ? offset->args[0] : added ? NULL : offset};
  *constant = added ? bits_to_int(added->value) : 0;
  return *constant > -FARTHEST && *constant < FARTHEST;
}

void index_bound(Aligner *aligner, Premise *premise) {
  Family family;
  if (!is_bound(premise->atom, &family, &(int64_t){0}))
    return;
  Premises *premises = map_get(&aligner->bounds, &family, sizeof family);
  if (!premises) {
    premises = ARENA_NEW(aligner->arena, Premises);
    map_put(aligner->arena, &aligner->bounds, &family, sizeof family, premises);
  }
  LIST_PUSH(aligner->arena, *premises, premise);
}

static int compare_marks(const void *a, const void *b) {
  int64_t first = ((const Mark *)a)->constant, second = ((const Mark *)b)->constant;
  return (first > second) - (first < second);
}

static void add_family(Aligner *aligner, Term context, Family family, Marks marks,
                       TermList *lemmas) {
  const Premises *premises = map_get(&aligner->bounds, &family, sizeof family);
  for (uint32_t i = 0; premises && i < MIN(premises->count, MOST_PREMISES); i++) {
    Mark mark = {.is_within = path_given(context, premises->items[i]->guard)};
    is_bound(premises->items[i]->atom, &family, &mark.constant);
    LIST_PUSH(aligner->arena, marks, mark);
  }
  qsort(marks.items, marks.count, sizeof *marks.items, compare_marks);
  Term *above = ARENA_ARRAY(aligner->arena, Term, marks.count + 1);
  Term below = term_bool(aligner->terms, !family.rest);
  above[marks.count] = term_like(below, 0);
  for (uint32_t i = marks.count; i-- > 0;)
    above[i] = term_or(above[i + 1], marks.items[i].is_within);
  for (uint32_t i = 0; i < marks.count; i++) {
    const Mark *mark = &marks.items[i];
    if (mark->is_asked && (family.rest || mark->constant >= 0))
      LIST_PUSH(aligner->arena, *lemmas,
                term_implies(term_and(below, above[i + 1]), mark->is_within));
    below = term_or(below, mark->is_within);
  }
}

// A product of two numbers that are not negative has no sign bit unless it overflows.
static Term product_lemma(Term term) {
  Term a = term->args[0], b = term->args[1];
  Term is_tame = term_not(
      term_or(term_or(term_negative(a), term_negative(b)), term_overflows(TERM_MUL, true, a, b)));
  return term_implies(is_tame, term_not(term->op == TERM_MUL ? term_negative(term) : term));
}

void add_arithmetic_lemmas(Aligner *aligner, Term context, TermList cone, TermList *lemmas) {
  Arena *arena = aligner->arena;
  Map marks_by_family = {0};
  LIST(Family) families = {0};
  bool asks_of_products = false;
  LIST_EACH (term, cone) {
    Family family;
    int64_t constant;
    asks_of_products |= (*term)->op == TERM_UMULO;
    if (!is_bound(*term, &family, &constant))
      continue;
    Marks *marks = map_get(&marks_by_family, &family, sizeof family);
    if (!marks) {
      marks = ARENA_NEW(arena, Marks);
      map_put(arena, &marks_by_family, &family, sizeof family, marks);
      LIST_PUSH(arena, families, family);
    }
    LIST_PUSH(arena, *marks, (Mark){constant, term_not(*term), true});
  }
  LIST_EACH (family, families)
    add_family(aligner, context, *family,
               *(Marks *)map_get(&marks_by_family, family, sizeof *family), lemmas);
  LIST_EACH (term, cone)
    if (asks_of_products && ((*term)->op == TERM_UMULO || (*term)->op == TERM_MUL))
      LIST_PUSH(arena, *lemmas, product_lemma(*term));
}
