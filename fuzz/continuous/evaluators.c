// The harness that sets the batched interpreter, the normaliser and Z3 against the reference
// interpreter, on the terms of a program's results.
#include "fuzz/continuous/inputs.h"
#include "fuzz/continuous/judge.h"
#include "fuzz/generate/generate.h"
#include "oracle/eval/batch.h"
#include "oracle/report/report.h"

// Multiplying by an odd number loses nothing, so a change in any one part changes the digest.
static Term absorb(Term digest, Term part) {
  for (uint32_t low = 0; low < part->width; low += 64)
    digest = term_add(term_mul(digest, term_like(digest, 3)),
                      term_resize(term_extract(part, low, MIN(64, part->width - low)), 64, false));
  return digest;
}

static Term digest_of(const Refinement *refinement, Effort effort) {
  const Run *run = &refinement->source;
  Term digest = term_resize(run->ub, 64, false);
  for (uint32_t i = 0; i < run->function->results.count; i++)
    for (uint32_t lane = 0; lane < run->results[i].count; lane++)
      digest = absorb(absorb(digest, run->results[i].lanes[lane].bits),
                      run->results[i].lanes[lane].poison);
  return effort == EFFORT_RUN ? absorb(digest, refinement->fails) : digest;
}

// Two bounds pin each variable. An equation would let Z3 fold the operators away.
static bool solver_agrees(Arena *arena, Term digest, const Assignment *inputs, Bits expected) {
  Term claim = term_eq(digest, term_constant(digest->store, expected));
  TermList variables = term_variables(arena, digest, VARIABLE_ANY);
  LIST_EACH (variable, variables) {
    Term value = term_constant(digest->store, assignment_get(inputs, (*variable)->variable));
    claim = term_and(claim, term_and(term_ule(*variable, value), term_ule(value, *variable)));
  }
  SolverLimits limits = {.resources = HARNESS_RESOURCES};
  return term_is_constant(claim)
             ? term_is_true(claim)
             : solve_bit_vectors(claim, limits, assignment_new(arena)) != ANSWER_UNSAT &&
                   solve_integers(claim, limits, assignment_new(arena)) != ANSWER_UNSAT;
}

// Returns NULL, or the evaluator that differs from the reference at `inputs`, which it sets.
static const char *dissenter(Arena *arena, Term digest, Random *random, bool solves,
                             Assignment *inputs) {
  InstructionSet isa = random_below(random, ISA_COUNT);
  isa = isa_is_available(isa) ? isa : isa_best();
  Batch *batch = batch_new(digest, isa);
  batch_sample(batch, random);
  batch_run(batch);
  int lane = (int)random_below(random, BATCH_SIZE);
  batch_inputs(batch, lane, inputs);
  Bits batched = batch_result(batch, lane);
  batch_free(batch);
  Evaluator reference = {.arena = arena, .assignment = inputs};
  Bits expected = evaluate(&reference, digest);
  if (!bits_equal(batched, expected))
    return arena_format(arena, "the batched interpreter (%s)", isa_name(isa));
  if (!bits_equal(evaluate(&reference, normalise(normaliser_new(digest->store), digest)), expected))
    return "the normaliser";
  return solves && !solver_agrees(arena, digest, inputs, expected) ? "Z3" : NULL;
}

const char *test_evaluators(Arena *arena, const Harness *harness, Input input) {
  const Module *program = input_program(arena, harness, input);
  const Function *subject = program_subject(program);
  Effort effort = harness_effort(harness, input);
  const Refinement *refinement = encode_briefly(arena, subject, subject, effort);
  if (!refinement)
    return NULL;
  Term digest = digest_of(refinement, effort);
  Assignment *inputs = assignment_new(arena);
  const char *culprit =
      dissenter(arena, digest, &(Random){input_hash(input)}, effort == EFFORT_SOLVE, inputs);
  if (!culprit)
    return NULL;
  const char *report = arena_format(arena, "%s and the reference interpreter disagree on:\n%s",
                                    culprit, module_text(arena, program));
  TermList variables = term_variables(arena, digest, VARIABLE_ANY);
  LIST_EACH (variable, variables) {
    const Variable *described = (*variable)->variable;
    report = arena_format(arena, "%s  %s = %s\n", report, described->name ? described->name : "?",
                          bits_decimal(arena, assignment_get(inputs, described), false));
  }
  return report;
}
