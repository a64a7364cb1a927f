// Finds, for a value of the target, the value of the source that it refines.
#include "oracle/align/aligner.h"
#include "oracle/align/choices.h"
#include "oracle/term/paths.h"

enum { MOST_CANDIDATES = 3, MOST_LOOKED_AT = 16, MOST_FAILED_GUESSES = 150 };

typedef struct {
  Term bits, poison, reach;
  uint32_t position;
} Candidate;
typedef LIST(Candidate) Candidates; // in the order in which the source made them

Aligner *aligner_new(Terms *terms, const Run *source, const Ladder *budget, Answers *answers,
                     uint32_t tactics) {
  Aligner *aligner = ARENA_NEW(terms->arena, Aligner);
  *aligner = (Aligner){.terms = terms,
                       .arena = terms->arena,
                       .source = source,
                       .budget = *budget,
                       .answers = answers,
                       .tactics = tactics,
                       .normaliser = normaliser_new(terms)};
  return aligner;
}

uint32_t aligner_tactics(const Aligner *aligner) { return aligner->tactics; }

void aligner_use_lemmas(Aligner *aligner, LemmaSource source, void *context) {
  aligner->lemmas = source;
  aligner->lemma_context = context;
}

void aligner_stop(Aligner *aligner, const char *reason) {
  aligner->failure = aligner->failure ? aligner->failure : reason;
}

const char *aligner_failure(const Aligner *aligner) { return aligner->failure; }

Term align_cut(const Step *step, Term term) {
  Aligner *aligner = step->run->encoding->aligner;
  if (aligner && term->arity)
    term_map_put(aligner->arena, &aligner->cuts, term, term);
  return term;
}

Term aligned_bits_differ(const Step *step, Term source, Term target) {
  Aligner *aligner = step->run->encoding->aligner;
  Term open = aligner && source != target ? undef_bits(aligner, source) : NULL;
  return !open || term_is_zero(open)
             ? term_ne(source, target)
             : term_not(term_equals(term_and_not(term_xor(source, target), open), 0));
}

static Candidates *candidates_under(Arena *arena, TermMap *map, Term key) {
  Candidates *candidates = term_map_get(map, key);
  if (!candidates) {
    candidates = ARENA_NEW(arena, Candidates);
    term_map_put(arena, map, key, candidates);
  }
  return candidates;
}

// A sum whose constant part is last stays one, since memory tells places apart by that.
static Term normal_bits(Aligner *aligner, Term bits) {
  if (bits->op != TERM_ADD || !term_is_constant(bits->args[1]))
    return normalise(aligner->normaliser, bits);
  Term rest = normalise(aligner->normaliser, bits->args[0]);
  return rest->op == TERM_ADD && term_is_constant(rest->args[1])
             ? term_add(rest->args[0], term_add(rest->args[1], bits->args[1]))
             : term_add(rest, bits->args[1]);
}

bool align_looks_equal(const Step *step, Term a, Term b) {
  Aligner *aligner = step->run->encoding->aligner;
  return a == b || signature_of(aligner, a) == signature_of(aligner, b);
}

Term align_normal(const Step *step, Term term) {
  return normal_bits(step->run->encoding->aligner, term);
}

// Of a scalar operation that is no access or call; else NULL.
static Term first_operand(const Step *step) {
  const Instr *instr = step->instr;
  return instr && instr->op->lane && instr->operands.count && step->operands[0].count == 1
             ? step->operands[0].lanes[0].bits
             : NULL;
}

static void note_value(Step *step, Aligner *aligner, Lane lane) {
  Candidate candidate = {lane.bits, lane.poison, step->reach, ++aligner->values};
  align_cut(step, lane.bits);
  if (term_is_constant(lane.bits))
    return;
  Candidates *same = candidates_under(aligner->arena, &aligner->values_by_bits, lane.bits);
  if (same->count && LIST_LAST(*same).poison == lane.poison &&
      LIST_LAST(*same).reach == step->reach)
    return;
  LIST_PUSH(aligner->arena, *same, candidate);
  if (lane.bits->width == 1)
    return;
  Term operand = first_operand(step);
  if (operand && !lane.block) {
    Candidates *siblings = candidates_under(aligner->arena, &aligner->values_by_operand, operand);
    LIST_PUSH(aligner->arena, *siblings, candidate);
  }
  uint64_t signature = signature_of(aligner, lane.bits);
  Candidates *alike = map_get(&aligner->values_by_signature, &signature, sizeof signature);
  if (!alike) {
    alike = ARENA_NEW(aligner->arena, Candidates);
    map_put(aligner->arena, &aligner->values_by_signature, &signature, sizeof signature, alike);
  }
  LIST_PUSH(aligner->arena, *alike, candidate);
}

// The few that the source makes on this path, nearest to the last match.
static Candidates nearest(const Step *step, Aligner *aligner, const Candidates *all) {
  Candidates near = {0};
  uint32_t low = 0, high = all ? all->count : 0;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (all->items[middle].position > aligner->position)
      high = middle;
    else
      low = middle + 1;
  }
  for (uint32_t i = 0; all && i < MOST_LOOKED_AT && near.count < MOST_CANDIDATES; i++) {
    uint32_t index = i % 2 ? low - 1 - i / 2 : low + i / 2;
    if (index >= all->count || paths_exclude(step->reach, all->items[index].reach))
      continue;
    bool is_new = true;
    LIST_EACH (other, near)
      is_new &= other->bits != all->items[index].bits || other->poison != all->items[index].poison;
    if (is_new)
      LIST_PUSH(aligner->arena, near, all->items[index]);
  }
  return near;
}

static bool guesses_right(Step *step, Aligner *aligner, Term claim, ProofEffort effort) {
  if (aligner->failed_guesses > MOST_FAILED_GUESSES)
    return false;
  aligner->is_guessing = true;
  bool is_right = step_refutes(step, claim, effort);
  aligner->is_guessing = false;
  aligner->failed_guesses += !is_right;
  return is_right;
}

// Each way in which the target is poison and the source is not.
static Term more_poison(Aligner *aligner, Term source, Term target) {
  Term more = term_like(source, 0);
  if (path_implies(target, source))
    return more;
  TermList ways = term_operands(aligner->arena, TERM_OR, target);
  LIST_EACH (way, ways)
    if (!path_implies(*way, source))
      more = term_or(more, term_and_not(*way, source));
  return more;
}

// The target's own poison is kept where it is plainly no more than the source's, since a later use
// may count on that.
static Lane with_known_poison(Step *step, Aligner *aligner, Lane lane) {
  const Candidates *same = term_map_get(&aligner->values_by_bits, lane.bits);
  Candidates near = nearest(step, aligner, same);
  LIST_EACH (candidate, near)
    if (path_implies(lane.poison, candidate->poison)) {
      aligner->position = candidate->position;
      return lane;
    }
  LIST_EACH (candidate, near)
    if (guesses_right(step, aligner, more_poison(aligner, candidate->poison, lane.poison),
                      PROOF_LIKELY)) {
      lane.poison = candidate->poison;
      aligner->position = candidate->position;
      break;
    }
  return lane;
}

static bool adopts(Step *step, Aligner *aligner, const Candidate *candidate, Lane *lane) {
  Term differs = term_ne(candidate->bits, lane->bits);
  if (!guesses_right(step, aligner, term_and_not(differs, candidate->poison), PROOF_LIKELY))
    return false;
  bool is_less_poison = !path_implies(candidate->poison, lane->poison);
  if (!is_less_poison || step_refutes(step, term_and_not(differs, lane->poison), PROOF_GLANCE)) {
    lane->bits = candidate->bits;
    *lane = with_known_poison(step, aligner, *lane);
    return true;
  }
  bool is_no_worse = guesses_right(
      step, aligner, more_poison(aligner, candidate->poison, lane->poison), PROOF_LIKELY);
  *lane = (Lane){candidate->bits,
                 is_no_worse ? candidate->poison : term_or(candidate->poison, lane->poison),
                 lane->block};
  aligner->position = candidate->position;
  return true;
}

static bool differs_only_in_poison(Aligner *aligner, const Candidate *candidate, Term bits) {
  if (candidate->bits->width != bits->width)
    return false;
  uint32_t differing = 0;
  for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
    if (bits_equal(simulate(aligner, candidate->bits)[i], simulate(aligner, bits)[i]))
      continue;
    if (!simulate(aligner, candidate->poison)[i].word)
      return false;
    differing++;
  }
  return differing;
}

static Lane merged_lane(Step *step, Aligner *aligner, Lane lane) {
  if (term_is_constant(lane.bits) || aligner->failure)
    return lane;
  if (term_map_get(&aligner->values_by_bits, lane.bits))
    return with_known_poison(step, aligner, lane);
  if (lane.bits->width == 1)
    return lane;
  uint64_t signature = signature_of(aligner, lane.bits);
  Candidates near =
      nearest(step, aligner, map_get(&aligner->values_by_signature, &signature, sizeof signature));
  LIST_EACH (candidate, near)
    if (adopts(step, aligner, candidate, &lane))
      return lane;
  // A flag such as `exact` may make the source's poison on the very samples on which they differ.
  Term operand = lane.block ? NULL : first_operand(step);
  near =
      nearest(step, aligner, operand ? term_map_get(&aligner->values_by_operand, operand) : NULL);
  LIST_EACH (candidate, near)
    if (differs_only_in_poison(aligner, candidate, lane.bits) &&
        adopts(step, aligner, candidate, &lane))
      break;
  return lane;
}

Lanes align_value(Step *step, Lanes value) {
  Aligner *aligner = step->run->encoding->aligner;
  if (!aligner)
    return value;
  value.lanes = ARENA_COPY(aligner->arena, value.lanes, value.count);
  for (Lane *lane = value.lanes; lane < value.lanes + value.count; lane++) {
    if (!step_is_target(step) && aligner->tactics & TACTIC_DROP_UNDEF)
      lane->bits = without_undef(aligner, lane->bits);
    lane->bits = normal_bits(aligner, lane->bits);
    if (lane->bits->width == 1)
      lane->bits = path_canonical(lane->bits);
    if (step_is_target(step))
      *lane = merged_lane(step, aligner, *lane);
    else
      note_value(step, aligner, *lane);
  }
  return value;
}

static void note_comparisons(Step *step, Aligner *aligner, Term condition, Candidates *here) {
  bool is_connective = condition->op >= TERM_NOT && condition->op <= TERM_XOR;
  if (term_is_constant(condition) || here->count >= MOST_LOOKED_AT)
    return;
  term_map_put(aligner->arena, &aligner->branches, condition, condition);
  if (condition->op != TERM_NOT)
    LIST_PUSH(aligner->arena, *here, (Candidate){condition, .reach = step->reach});
  for (uint32_t i = 0; is_connective && i < condition->arity; i++)
    note_comparisons(step, aligner, condition->args[i], here);
}

static bool is_made_of_branches(const Aligner *aligner, Term condition, uint32_t depth) {
  if (term_is_constant(condition) || term_map_get(&aligner->branches, condition))
    return true;
  bool is_known = depth && ((condition->op >= TERM_NOT && condition->op <= TERM_XOR) ||
                            condition->op == TERM_ITE);
  for (uint32_t i = 0; is_known && i < condition->arity; i++)
    is_known = is_made_of_branches(aligner, condition->args[i], depth - 1);
  return is_known;
}

// A pass turns `i < n` into `i != n`. They agree only by a loop's invariants, which no sample
// shows.
static Term as_test_of_order(Step *step, Aligner *aligner, const Candidates *here, Term condition) {
  Term equation = condition->op == TERM_NOT ? condition->args[0] : condition;
  Term order = here->count == 1 ? here->items[0].bits : NULL;
  if (!order || equation->op != TERM_EQ || (order->op != TERM_ULT && order->op != TERM_SLT))
    return condition;
  for (int is_opposite = 0; is_opposite < 2; is_opposite++) {
    Term same = is_opposite ? order : term_not(order);
    if (guesses_right(step, aligner, term_xor(same, equation), PROOF_LIKELY))
      return equation == condition ? same : term_not(same);
  }
  return condition;
}

// A new condition is mostly one on which the source branches at the same point, or its opposite.
Term align_branch(Step *step, Term condition) {
  Aligner *aligner = step->run->encoding->aligner;
  if (!aligner || term_is_constant(condition))
    return condition;
  Candidates *here =
      candidates_under(aligner->arena, &aligner->branches_by_reach, path_canonical(step->reach));
  if (!step_is_target(step)) {
    note_comparisons(step, aligner, condition, here);
    return condition;
  }
  if (aligner->failure || is_made_of_branches(aligner, condition, MOST_CANDIDATES))
    return condition;
  uint64_t signature = signature_of(aligner, condition);
  for (int is_opposite = 0; is_opposite < 2; is_opposite++)
    LIST_EACH (candidate, *here) {
      Term other = is_opposite ? term_not(candidate->bits) : candidate->bits;
      if (signature_of(aligner, other) == signature &&
          guesses_right(step, aligner, term_xor(other, condition), PROOF_LIKELY))
        return other;
    }
  return step->run->encoding->has_inducted ? as_test_of_order(step, aligner, here, condition)
                                           : condition;
}

static uint64_t operand_digest(Lanes operand) {
  uint64_t digest = (uintptr_t)operand.type;
  for (uint32_t i = 0; i < operand.count; i++)
    digest = hash_bytes(&operand.lanes[i], sizeof(Lane), digest);
  return digest;
}

void align_hide_results(Step *step) {
  Aligner *aligner = step->run->encoding->aligner;
  const Instr *instr = step->instr;
  LIST(uint64_t) key = {0};
  const uint64_t heading[] = {(uintptr_t)instr->op, instr->flags, instr->predicate,
                              (uintptr_t)instr->type, (uintptr_t)step->results[0].type};
  for (size_t i = 0; i < COUNT_OF(heading); i++)
    LIST_PUSH(aligner->arena, key, heading[i]);
  LIST_EACH (immediate, instr->immediates)
    LIST_PUSH(aligner->arena, key, (uint64_t)*immediate);
  bool swaps = instr->op->traits & TRAIT_COMMUTATIVE &&
               operand_digest(step->operands[0]) > operand_digest(step->operands[1]);
  for (uint32_t i = 0; i < instr->operands.count; i++) {
    Lanes operand = step->operands[swaps && i < 2 ? 1 - i : i];
    for (const Lane *lane = operand.lanes; lane < operand.lanes + operand.count; lane++) {
      LIST_PUSH(aligner->arena, key, (uint64_t)lane->bits->id << 32 | lane->poison->id);
      LIST_PUSH(aligner->arena, key, (uintptr_t)lane->block);
    }
  }
  size_t size = key.count * sizeof *key.items;
  Lanes *results = map_get(&aligner->hidden, key.items, size);
  if (!results) {
    results = ARENA_COPY(aligner->arena, step->results, instr->results.count);
    for (Lanes *result = results; result < results + instr->results.count; result++) {
      result->lanes = ARENA_COPY(aligner->arena, result->lanes, result->count);
      for (Lane *lane = result->lanes; lane < result->lanes + result->count; lane++) {
        lane->bits = term_variable(step->terms, (Variable){VARIABLE_INPUT, lane->bits->width, ""});
        if (!term_is_false(lane->poison))
          lane->poison = term_variable(step->terms, (Variable){VARIABLE_INPUT, 1, "", SAMPLE_RARE});
      }
    }
    map_put(aligner->arena, &aligner->hidden, key.items, size, results);
  }
  memcpy(step->results, results, instr->results.count * sizeof *results);
}
