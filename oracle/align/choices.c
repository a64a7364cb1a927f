#include "oracle/align/choices.h"

#include "oracle/align/aligner.h"

enum { DEEPEST_UNDEF = 200 };

typedef struct {
  Term variable, answer; // the second is what the source picks if it is left to itself
  bool is_taken, is_settled;
} Choice;

// Those with one purpose and subject.
typedef LIST(Choice *) Choices;

Term aligned_choice(Aligner *aligner, bool is_target, TermSpan trip, Variable description) {
  Arena *arena = aligner->arena;
  Term subject = description.subject ? normalise(aligner->normaliser, description.subject) : NULL;
  uint64_t key[] = {hash_bytes(description.name, strlen(description.name), 0), description.width,
                    (uintptr_t)subject};
  Choices *alike = map_get(&aligner->choices, key, sizeof key);
  if (!alike) {
    alike = ARENA_NEW(arena, Choices);
    map_put(arena, &aligner->choices, key, sizeof key, alike);
  }
  description.kind = VARIABLE_TARGET_CHOICE;
  if (is_target) {
    LIST_EACH (choice, *alike)
      if (!(*choice)->is_taken && !(*choice)->is_settled &&
          (!trip.end ||
           ((*choice)->variable->id >= trip.first && (*choice)->variable->id < trip.end))) {
        (*choice)->is_taken = true;
        return (*choice)->variable;
      }
    return term_variable(aligner->terms, description);
  }
  Choice *choice = ARENA_NEW(arena, Choice);
  choice->variable = term_variable(aligner->terms, description);
  choice->answer = alike->count ? alike->items[0]->variable : description.fallback;
  LIST_PUSH(arena, *alike, choice);
  term_map_put(arena, &aligner->choice_of_term, choice->variable, choice);
  return choice->variable;
}

Term settle_choice(Aligner *aligner, Term term) {
  Choice *choice = term_map_get(&aligner->choice_of_term, term);
  if (!choice || choice->is_taken || !choice->answer)
    return NULL;
  choice->is_settled = true;
  return term_eq(term, choice->answer);
}

Term uniform_undef(Aligner *aligner, uint32_t width) {
  Term undef = map_get(&aligner->undefs, &width, sizeof width);
  if (!undef) {
    undef = term_variable(aligner->terms,
                          (Variable){VARIABLE_TARGET_CHOICE | VARIABLE_UNIFORM, width, "undef"});
    map_put(aligner->arena, &aligner->undefs, &width, sizeof width, undef);
  }
  return undef;
}

static bool is_undef(Term term) {
  return term->op == TERM_VARIABLE && term->mentions & VARIABLE_UNIFORM;
}

// In a maximum and the like, the condition sees the same draw as the arm.
static bool is_plain_selection(Term term) {
  return term->op == TERM_ITE && !(term->args[0]->mentions & VARIABLE_UNIFORM);
}

static Term find_undef_bits(Aligner *aligner, Term term, uint32_t depth) {
  bool passes_bits =
      is_plain_selection(term) || term->op == TERM_CONCAT || term->op == TERM_EXTRACT;
  if (!passes_bits || !(term->mentions & VARIABLE_UNIFORM) || depth == DEEPEST_UNDEF)
    return term_like(term, -is_undef(term));
  Term mask = term_map_get(&aligner->undef_bits, term);
  if (mask)
    return mask;
  Term args[3] = {term->args[0]};
  for (uint32_t i = term->op == TERM_ITE; i < term->arity; i++)
    args[i] = find_undef_bits(aligner, term->args[i], depth + 1);
  mask = term_rebuild(term, args);
  term_map_put(aligner->arena, &aligner->undef_bits, term, mask);
  return mask;
}

Term undef_bits(Aligner *aligner, Term term) { return find_undef_bits(aligner, term, 0); }

static Term drop_undef(Aligner *aligner, Term term, uint32_t depth) {
  if (!is_plain_selection(term) || !(term->mentions & VARIABLE_UNIFORM) || depth == DEEPEST_UNDEF)
    return term;
  Term dropped = term_map_get(&aligner->without_undef, term);
  if (dropped)
    return dropped;
  Term then = drop_undef(aligner, term->args[1], depth + 1);
  Term otherwise = drop_undef(aligner, term->args[2], depth + 1);
  dropped = is_undef(then)        ? otherwise
            : is_undef(otherwise) ? then
                                  : term_ite(term->args[0], then, otherwise);
  term_map_put(aligner->arena, &aligner->without_undef, term, dropped);
  return dropped;
}

Term without_undef(Aligner *aligner, Term term) { return drop_undef(aligner, term, 0); }

bool aligner_has_met_undef(const Aligner *aligner) { return aligner->undefs.count; }
