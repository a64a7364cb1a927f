// Covers one kind of case with conjunctions of atoms that avoid the other kind. Covering the good
// cases gives an "or" of "and"s; covering the bad ones and negating gives an "and" of "or"s.
#include "rewrites/infer/formula.h"

#include "rewrites/infer/atoms.h"

#include <math.h>

enum { MOST_ATOMS = 3, MOST_CLAUSES = 4, BEAM_WIDTH = 6, LARGEST_EXACT_SIZE = 24 };
// In shares of the cases to cover: what a unit of size must earn, and what covering all is worth.
static const double size_cost = 0.01, completeness_bonus = 0.1;
// A clause of an inexact formula must cover this share of the good cases.
static const double least_share = 0.05;

typedef struct {
  uint32_t atoms[MOST_ATOMS], count;
  uint32_t size;
  uint32_t wanted, unwanted; // how many cases of each kind it holds in
  double score;
} Clause;

typedef struct {
  Clause clauses[MOST_CLAUSES];
  uint32_t count, size;
  bool is_complete;
} Cover;

typedef struct {
  Arena *arena;
  Atoms atoms;
  uint32_t words;
  uint64_t *wanted, *unwanted; // the former loses the cases that are covered
} Search;

static uint32_t count_common(const Search *search, const uint64_t *a, const uint64_t *b) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < search->words; i++)
    if (a[i])
      count += (uint32_t)__builtin_popcountll(a[i] & b[i]);
  return count;
}

static uint64_t *narrowed(const Search *search, const uint64_t *set, const Clause *clause) {
  uint64_t *result = ARENA_COPY(search->arena, set, search->words);
  for (uint32_t i = 0; i < clause->count * search->words; i++)
    result[i % search->words] &=
        search->atoms.items[clause->atoms[i / search->words]].holds[i % search->words];
  return result;
}

static double purity(const Clause *clause) {
  return log((double)clause->wanted / (clause->wanted + clause->unwanted));
}

// Keeps the beam in order, best first. Clauses with the same counts are most likely the same one.
static void offer(Clause *beam, Clause clause) {
  for (uint32_t i = 0; i < BEAM_WIDTH; i++) {
    bool is_twin = beam[i].wanted == clause.wanted && beam[i].unwanted == clause.unwanted;
    if (!beam[i].count || clause.score > beam[i].score) {
      Clause displaced = beam[i];
      beam[i] = clause;
      clause = displaced;
    }
    if (is_twin || !clause.count)
      return;
  }
}

// Unfinished clauses are ranked by their gain in information over the empty one, as in FOIL.
static void extend(const Search *search, const Clause *all, const Clause *stem, Clause *beam,
                   Clause *best) {
  const uint64_t *wanted = narrowed(search, search->wanted, stem);
  const uint64_t *unwanted = narrowed(search, search->unwanted, stem);
  for (uint32_t i = 0; i < search->atoms.count; i++) {
    const Atom *atom = &search->atoms.items[i];
    Clause clause = *stem;
    clause.atoms[clause.count++] = i;
    clause.size += atom->size;
    clause.wanted = count_common(search, wanted, atom->holds);
    double share = (double)clause.wanted / all->wanted;
    clause.score =
        share - size_cost * clause.size + (clause.wanted == all->wanted ? completeness_bonus : 0);
    if (!clause.wanted || (best->count && clause.score <= best->score))
      continue;
    clause.unwanted = count_common(search, unwanted, atom->holds);
    if (!clause.unwanted) {
      *best = clause;
    } else if (clause.unwanted < stem->unwanted) {
      clause.score *= 1 - purity(&clause) / purity(all);
      offer(beam, clause);
    }
  }
}

// Has no atoms if nothing avoids all the unwanted cases.
static Clause best_clause(const Search *search) {
  Clause all = {.wanted = count_common(search, search->wanted, search->wanted),
                .unwanted = count_common(search, search->unwanted, search->unwanted)};
  Clause best = {0};
  Clause beam[BEAM_WIDTH] = {all};
  for (uint32_t depth = 0; depth < MOST_ATOMS; depth++) {
    Clause next[BEAM_WIDTH] = {0};
    for (uint32_t i = 0; i < BEAM_WIDTH && beam[i].wanted; i++)
      extend(search, &all, &beam[i], next, &best);
    memcpy(beam, next, sizeof beam);
  }
  return best;
}

static Cover cover(const Cases *cases, Atoms atoms, bool good) {
  uint32_t words = bits_word_count(cases->cases.count);
  Search search = {cases->arena, atoms, words, ARENA_ARRAY(cases->arena, uint64_t, words),
                   ARENA_ARRAY(cases->arena, uint64_t, words)};
  for (uint32_t i = 0; i < cases->cases.count; i++)
    (cases->cases.items[i].is_good == good ? search.wanted : search.unwanted)[i / 64] |= UINT64_C(1)
                                                                                         << i % 64;
  Cover result = {0};
  while (!result.is_complete && result.count < MOST_CLAUSES && result.size < LARGEST_EXACT_SIZE) {
    Clause clause = best_clause(&search);
    if (!clause.count)
      break;
    const uint64_t *covered = narrowed(&search, search.wanted, &clause);
    for (uint32_t i = 0; i < words; i++)
      search.wanted[i] &= ~covered[i];
    result.clauses[result.count++] = clause;
    result.size += clause.size;
    result.is_complete = !count_common(&search, search.wanted, search.wanted);
  }
  result.is_complete &= result.size <= LARGEST_EXACT_SIZE;
  return result;
}

static const char *cover_text(Arena *arena, Atoms atoms, const Cover *cover, uint32_t count,
                              bool negated) {
  static const char *const joints[] = {" && ", " || "};
  const char *text = "";
  for (uint32_t i = 0; i < count; i++) {
    text = arena_format(arena, "%s%s(", text, i ? joints[!negated] : "");
    for (uint32_t j = 0; j < cover->clauses[i].count; j++)
      text = arena_format(arena, "%s%s%s", text, j ? joints[negated] : "",
                          atoms.items[cover->clauses[i].atoms[j] ^ negated].text);
    text = arena_format(arena, "%s)", text);
  }
  return count ? text : NULL;
}

static Formula formula_from(const Cases *cases, Atoms atoms, uint32_t good_count) {
  Arena *arena = cases->arena;
  Cover good = cover(cases, atoms, true);
  Cover bad = good.is_complete && good.count == 1 ? (Cover){0} : cover(cases, atoms, false);
  const char *first = cover_text(arena, atoms, &good, MIN(good.count, 1), false);
  if (bad.is_complete && (!good.is_complete || bad.size < good.size))
    return (Formula){cover_text(arena, atoms, &bad, bad.count, true), first, true};
  uint32_t count = MIN(good.count, 1);
  while (count < good.count &&
         (good.is_complete || good.clauses[count].wanted >= least_share * good_count))
    count++;
  return (Formula){cover_text(arena, atoms, &good, count, false), count > 1 ? first : NULL,
                   good.is_complete};
}

Formula find_formula(const Cases *cases) {
  uint32_t good_count = 0;
  LIST_EACH (sample, cases->cases)
    good_count += sample->is_good;
  if (!good_count || good_count == cases->cases.count)
    return (Formula){0};
  // The atoms take far more room than anything that lasts.
  Arena scratch = {0};
  Cases local = *cases;
  local.arena = &scratch;
  Formula formula = formula_from(&local, list_atoms(&local, false), good_count);
  if (!formula.is_exact)
    formula = formula_from(&local, list_atoms(&local, true), good_count);
  formula.text = formula.text ? arena_string(cases->arena, formula.text) : NULL;
  formula.simplest = formula.simplest ? arena_string(cases->arena, formula.simplest) : NULL;
  arena_free(&scratch);
  return formula;
}
