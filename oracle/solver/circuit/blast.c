#include "oracle/solver/circuit/blast.h"

enum {
  LEAST_MERGE_WORK = 300,
  MOST_MERGE_WORK = 20000,
  MOST_FAILED_MERGES = 24,
  MERGE_REACH = 400
};

void blaster_begin(Blaster *blaster, SolverLimits limits) {
  *blaster = (Blaster){.opaques.circuit = &blaster->circuit};
  circuit_begin(&blaster->circuit, &blaster->arena, limits);
}

void blaster_end(Blaster *blaster) {
  circuit_end(&blaster->circuit);
  arena_free(&blaster->arena);
}

static bool same_patterns(const Circuit *circuit, Word a, Word b) {
  for (uint32_t i = 0; i < a.width; i++) {
    if (a.wires[i] == b.wires[i])
      continue;
    Patterns in_a = wire_patterns(circuit, a.wires[i]);
    Patterns in_b = wire_patterns(circuit, b.wires[i]);
    for (int word = 0; word < PATTERN_WORDS; word++)
      if ((in_a.words[word] ^ in_b.words[word]) & circuit->allowed.words[word])
        return false;
  }
  return true;
}

// Bit by bit from the lowest, since each one proved helps with the carries into the next.
static bool proved_equal(Blaster *blaster, Word a, Word b) {
  Circuit *circuit = &blaster->circuit;
  uint64_t work = MIN(MAX(circuit->work_limit / 4, LEAST_MERGE_WORK), MOST_MERGE_WORK);
  uint64_t end = circuit->work + work;
  Answer answer = ANSWER_UNSAT;
  for (uint32_t i = 0; i < a.width && answer == ANSWER_UNSAT; i++) {
    Wire differ = gate_xor(circuit, a.wires[i], b.wires[i]);
    if (differ == WIRE_FALSE)
      continue;
    do
      answer = circuit_solve(circuit, differ, end);
    while (answer == ANSWER_SAT &&
           opaques_check_model(&blaster->opaques, false) == MODEL_RULED_OUT);
    if (answer == ANSWER_UNSAT)
      circuit_require(circuit, WIRE_TRUE, -differ);
  }
  blaster->failed_merges += answer == ANSWER_SAT ? 1 : answer == ANSWER_UNKNOWN ? 8 : 0;
  return answer == ANSWER_UNSAT;
}

static Blasted merged(Blaster *blaster, Blasted latest) {
  Word word = latest.word;
  uint32_t count = blaster->distinct.count;
  Blasted *found = NULL;
  for (int asks = 0; asks < 2; asks++)
    for (uint32_t i = count - MIN(count, MERGE_REACH); i < count && !found; i++) {
      Word other = blaster->distinct.items[i].word;
      if (other.width == word.width &&
          (asks ? blaster->failed_merges < MOST_FAILED_MERGES &&
                      same_patterns(&blaster->circuit, other, word) &&
                      proved_equal(blaster, other, word)
                : memcmp(other.wires, word.wires, word.width * sizeof *word.wires) == 0))
        found = &blaster->distinct.items[i];
    }
  if (!found) {
    LIST_PUSH(&blaster->arena, blaster->distinct, latest);
    return latest;
  }
  found->term = found->term ? found->term : latest.term;
  return *found;
}

static Word apply(Blaster *blaster, const TermNode *shape, const Word *args) {
  return operator_is_opaque(shape, args)
             ? opaque_result(&blaster->opaques, shape, args, &blaster->landmarks)
             : word_operator(&blaster->circuit, shape, args);
}

// By way of the magnitudes, so that it meets the unsigned division of the same values.
static Word divide_signed(Blaster *blaster, Term term, const Word *args) {
  Circuit *circuit = &blaster->circuit;
  Wire signs[2];
  Word magnitudes[3] = {0};
  for (int i = 0; i < 2; i++) {
    signs[i] = args[i].wires[term->width - 1];
    magnitudes[i] = merged(blaster, (Blasted){word_negate_if(circuit, signs[i], args[i])}).word;
  }
  bool wants_quotient = term->op == TERM_SDIV;
  TermNode shape = {.op = wants_quotient ? TERM_UDIV : TERM_UREM, .width = term->width, .arity = 2};
  return word_negate_if(circuit, wants_quotient ? gate_xor(circuit, signs[0], signs[1]) : signs[0],
                        apply(blaster, &shape, magnitudes));
}

static Word word_of(Blaster *blaster, Term term, const Word *args) {
  switch (term->op) {
  case TERM_CONSTANT:
    return word_constant(&blaster->circuit, term->value);
  case TERM_VARIABLE:
    LIST_PUSH(&blaster->arena, blaster->variables, term);
    return word_input(&blaster->circuit, term->variable, &blaster->landmarks);
  case TERM_SDIV:
  case TERM_SREM:
    return divide_signed(blaster, term, args);
  default:
    return apply(blaster, term, args);
  }
}

static const void *blast(void *context, Term term) {
  Blaster *blaster = context;
  Word words[3] = {0};
  Term terms[3];
  for (uint32_t i = 0; i < term->arity; i++) {
    const Blasted *argument = term_map_get(&blaster->blasted, term->args[i]);
    words[i] = argument->word;
    terms[i] = argument->term;
  }
  Blasted blasted = {word_of(blaster, term, words),
                     blaster->rebuilds_terms ? term_rebuild(term, terms) : term};
  if (term->width > 1 && term->arity)
    blasted = merged(blaster, blasted);
  else if (term->width > 1)
    LIST_PUSH(&blaster->arena, blaster->distinct, blasted);
  return ARENA_COPY(&blaster->arena, &blasted, 1);
}

Term blaster_require(Blaster *blaster, Term condition) {
  Arena *arena = &blaster->arena;
  TermList subterms = term_subterms(arena, condition);
  LIST_EACH (term, subterms)
    if (term_is_constant(*term) && (*term)->width > 1)
      LIST_PUSH(arena, blaster->landmarks, (uint64_t)bits_to_int((*term)->value));
  TermList factors = term_operands(arena, TERM_AND, condition);
  term_list_sort(&factors);
  Term rebuilt = term_bool(condition->store, true);
  LIST_EACH (factor, factors) {
    const Blasted *blasted = term_fold(arena, &blaster->blasted, *factor, blast, blaster);
    circuit_require(&blaster->circuit, WIRE_TRUE, blasted->word.wires[0]);
    rebuilt = blaster->rebuilds_terms ? term_and(rebuilt, blasted->term) : condition;
  }
  // The wires of a spent circuit may be wrong, and with them what it merged.
  return circuit_is_spent(&blaster->circuit) ? condition : rebuilt;
}

Assignment *blaster_model(const Blaster *blaster, Arena *arena) {
  Assignment *model = assignment_new(arena);
  LIST_EACH (variable, blaster->variables) {
    const Blasted *blasted = term_map_get(&blaster->blasted, *variable);
    assignment_set(model, (*variable)->variable, word_value(&blaster->circuit, blasted->word));
  }
  opaques_read_model(&blaster->opaques, model);
  return model;
}
