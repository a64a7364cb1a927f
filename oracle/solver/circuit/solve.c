// Queries as circuits (solver.h). The factors of the condition are required one by one, oldest
// first. A subterm that the patterns cannot tell from an earlier one, and that a small query shows
// equal to it where the factors so far hold, takes that one's wires. What the two feed is then one
// circuit, where a plain solver would have to compare two.
#include "oracle/solver/circuit/opaque.h"
#include "oracle/solver/context.h"
#include "oracle/solver/encode.h"

enum { MERGE_WORK = 300, MOST_FAILED_MERGES = 24, MERGE_REACH = 400 };

typedef struct {
  Circuit circuit;
  Opaques opaques;
  Landmarks landmarks;
  TermMap words;
  TermList variables;
  LIST(Word) distinct;
  uint32_t failed_merges;
} Blaster;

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

static bool proved_equal(Blaster *blaster, Word a, Word b) {
  Circuit *circuit = &blaster->circuit;
  Wire differ = -word_equal(circuit, a, b);
  Answer answer;
  do
    answer = circuit_solve(circuit, differ, MERGE_WORK);
  while (answer == ANSWER_SAT && opaques_check_model(&blaster->opaques, false) == MODEL_RULED_OUT);
  blaster->failed_merges += answer == ANSWER_SAT ? 1 : answer == ANSWER_UNKNOWN ? 4 : 0;
  return answer == ANSWER_UNSAT;
}

static Word merged(Blaster *blaster, Word word) {
  uint32_t count = blaster->distinct.count;
  const Word *recent = blaster->distinct.items + count - MIN(count, MERGE_REACH);
  const Word *end = blaster->distinct.items + count;
  for (const Word *other = recent; other < end; other++)
    if (other->width == word.width && !memcmp(other->wires, word.wires, word.width * sizeof(Wire)))
      return *other;
  for (const Word *other = recent; other < end; other++)
    if (other->width == word.width && blaster->failed_merges < MOST_FAILED_MERGES &&
        same_patterns(&blaster->circuit, *other, word) && proved_equal(blaster, *other, word))
      return *other;
  LIST_PUSH(blaster->circuit.arena, blaster->distinct, word);
  return word;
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
    magnitudes[i] = merged(blaster, word_negate_if(circuit, signs[i], args[i]));
  }
  bool wants_quotient = term->op == TERM_SDIV;
  TermNode shape = {.op = wants_quotient ? TERM_UDIV : TERM_UREM, .width = term->width, .arity = 2};
  return word_negate_if(circuit, wants_quotient ? gate_xor(circuit, signs[0], signs[1]) : signs[0],
                        apply(blaster, &shape, magnitudes));
}

static const void *blast(void *context, Term term) {
  Blaster *blaster = context;
  Circuit *circuit = &blaster->circuit;
  Word args[3] = {0};
  for (uint32_t i = 0; i < term->arity; i++)
    args[i] = *(const Word *)term_map_get(&blaster->words, term->args[i]);
  Word word = term_is_constant(term)      ? word_constant(circuit, term->value)
              : term->op == TERM_VARIABLE ? word_input(circuit, term->variable, &blaster->landmarks)
              : term->op == TERM_SDIV || term->op == TERM_SREM ? divide_signed(blaster, term, args)
                                                               : apply(blaster, term, args);
  if (term->op == TERM_VARIABLE)
    LIST_PUSH(circuit->arena, blaster->variables, term);
  if (term->width > 1 && term->arity)
    word = merged(blaster, word);
  else if (term->width > 1)
    LIST_PUSH(circuit->arena, blaster->distinct, word);
  return ARENA_COPY(circuit->arena, &word, 1);
}

static Assignment *latest_model(const Blaster *blaster, Arena *arena) {
  Assignment *model = assignment_new(arena);
  LIST_EACH (variable, blaster->variables) {
    const Word *word = term_map_get(&blaster->words, *variable);
    assignment_set(model, (*variable)->variable, word_value(&blaster->circuit, *word));
  }
  opaques_read_model(&blaster->opaques, model);
  return model;
}

static Answer search(Blaster *blaster, Term condition, bool may_expand, Assignment *model) {
  for (;;) {
    Answer answer = circuit_solve(&blaster->circuit, WIRE_TRUE, 0);
    if (answer != ANSWER_SAT)
      return answer;
    Arena scratch = {0};
    bool is_solution = assignment_satisfies(latest_model(blaster, &scratch), condition);
    arena_free(&scratch);
    if (is_solution) {
      *model = *latest_model(blaster, model->arena);
      return ANSWER_SAT;
    }
    if (opaques_check_model(&blaster->opaques, may_expand) != MODEL_RULED_OUT)
      return ANSWER_UNKNOWN;
  }
}

static Answer solve(Term condition, SolverLimits limits, bool may_expand, Assignment *model) {
  Arena arena = {0};
  Blaster blaster = {.opaques.circuit = &blaster.circuit};
  circuit_begin(&blaster.circuit, &arena, limits);
  TermList subterms = term_subterms(&arena, condition);
  LIST_EACH (term, subterms)
    if (term_is_constant(*term) && (*term)->width > 1)
      LIST_PUSH(&arena, blaster.landmarks, (uint64_t)bits_to_int((*term)->value));
  TermList factors = term_operands(&arena, TERM_AND, condition);
  term_list_sort(&factors);
  LIST_EACH (factor, factors) {
    const Word *word = term_fold(&arena, &blaster.words, *factor, blast, &blaster);
    circuit_require(&blaster.circuit, WIRE_TRUE, word->wires[0]);
  }
  Answer answer = search(&blaster, condition, may_expand, model);
  circuit_end(&blaster.circuit);
  if (answer != ANSWER_UNKNOWN && z3_is_observed()) {
    Encoder encoder = {.arena = &arena, .z3 = z3_begin()};
    z3_show_query(encoder.z3, encode(&encoder, condition), answer);
  }
  arena_free(&arena);
  return answer;
}

Answer solve_abstract_circuit(Term condition, SolverLimits limits, Assignment *model) {
  return solve(condition, limits, false, model);
}

Answer solve_circuit(Term condition, SolverLimits limits, Assignment *model) {
  return solve(condition, limits, true, model);
}
