#include "tests/support/random_terms.h"

#include "oracle/eval/batch.h"
#include "oracle/eval/sample.h"

Term new_input(Terms *terms, uint32_t width) {
  return term_variable(terms, (Variable){.kind = VARIABLE_INPUT, .width = width, .name = "x"});
}

// Recent terms are the likeliest, which makes chains.
static Term recent(Random *random, const TermList *pool) {
  uint32_t reach = random_chance(random, 60) ? MIN(pool->count, 2) : pool->count;
  return pool->items[pool->count - 1 - random_below(random, reach)];
}

static Term operand(Random *random, const TermList *pool, uint32_t width,
                    uint32_t constant_percent) {
  Term term = recent(random, pool);
  if (random_chance(random, constant_percent))
    return term_constant(term->store, sample_bits(term->store->arena, random,
                                                  &(Variable){.width = width}, &(Landmarks){0}));
  return term_resize(term, width, random_chance(random, 50));
}

Term random_operation(Random *random, TermOperator op, const TermList *pool, uint32_t width) {
  Term a = operand(random, pool, width, 10);
  Term b = operand(random, pool, width, 40);
  uint32_t low = random_below(random, width);
  switch (op) {
  case TERM_ITE:
    if (random_chance(random, 50))
      return term_ite(operand(random, pool, 1, 0), a, b);
    return term_ite(
        term_binary(TERM_EQ + random_below(random, 3), low % 2 ? a : b, low % 2 ? b : a), a, b);
  case TERM_ZEXT:
  case TERM_SEXT:
    return term_resize(term_trunc(a, low + 1), width, op == TERM_SEXT);
  case TERM_EXTRACT:
    return term_extract(a, low, 1 + random_below(random, width - low));
  case TERM_CONCAT:
    return low ? term_concat(term_trunc(a, low), term_trunc(b, width - low)) : a;
  default:
    return term_operator_arity(op) == 1 ? term_unary(op, a) : term_binary(op, a, b);
  }
}

Term grow_pool(Random *random, TermList *pool, uint32_t count, uint32_t widest) {
  // A few operators at a time, so that related ones meet.
  TermOperator ops[4];
  for (size_t i = 0; i < COUNT_OF(ops); i++)
    ops[i] = TERM_NOT + random_below(random, random_chance(random, 30) ? TERM_UDIV - TERM_NOT
                                                                       : TERM_FADD - TERM_NOT);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t width = random_chance(random, 80) ? widest : 1 + random_below(random, widest);
    Term term = random_operation(random, RANDOM_PICK(random, ops), pool, width);
    LIST_PUSH(term->store->arena, *pool, term);
  }
  return LIST_LAST(*pool);
}

Term random_relation(Random *random, TermList *pool, uint32_t width) {
  Term a = term_resize(grow_pool(random, pool, 3, width), width, false);
  Term b = term_resize(grow_pool(random, pool, 2, width), width, false);
  return term_binary(TERM_EQ + random_below(random, 3), a, b);
}

Answer enumerate(Term condition) {
  Batch *batch = batch_new(condition, isa_best());
  Answer answer = ANSWER_UNSAT;
  for (uint64_t first = 0; answer == ANSWER_UNSAT && !(first >> batch_input_width(batch));
       first += BATCH_SIZE) {
    batch_enumerate(batch, first);
    batch_run(batch);
    answer = batch_first_true(batch) < 0 ? ANSWER_UNSAT : ANSWER_SAT;
  }
  batch_free(batch);
  return answer;
}
