// Damages built-in rules at random, and compares the prover with trying every input.
#include "oracle/eval/batch.h"
#include "oracle/support/clock.h"
#include "rewrites/prove/search.h"
#include "tests/support/test.h"

#include <stdlib.h>

enum { WIDEST = 5, MOST_INPUT_BITS = 20, DEFAULT_RULES = 150 };

static const CheckOptions options = {.seconds = 600, .resources = 100000};

// Each word may be replaced by the other of its pair.
static const char *const slips[][2] = {
    {"nuw", "nsw"},
    {"<nuw>", ""},
    {"<nsw>", ""},
    {"<exact>", ""},
    {".add", ".sub"},
    {".mul", ".add"},
    {".and", ".or"},
    {".or", ".xor"},
    {"udiv", "sdiv"},
    {"urem", "srem"},
    {"divui", "divsi"},
    {"remui", "remsi"},
    {"lshr", "ashr"},
    {"shrui", "shrsi"},
    {"shl(", "lshr("},
    {"zext", "sext"},
    {"extui", "extsi"},
    {"ult", "ule"},
    {"ult", "slt"},
    {"slt", "sle"},
    {"<eq>", "<ne>"},
    {"umin", "smin"},
    {"max", "min"},
    {"==", "!="},
    {"&&", "||"},
    {" + ", " - "},
    {" & ", " | "},
    {", 0", ", 1"},
    {", 1", ", -1"},
    {"(x", "(y"},
    {"A", "B"},
    {"width", "width - 1"},
    {"add(", "add<nsw>("},
    {"mul(", "mul<nuw>("},
    {"shl(", "shl<nsw>("},
    {" if ", " # "},
};

// NULL if the slip does not apply, or leaves no rule.
static const Rule *damage(Random *random, const Rule *rule) {
  const char *text = rule_summary(test_arena, rule);
  const char *const *slip = RANDOM_PICK(random, slips);
  uint32_t side = random_below(random, 2);
  const char *place = strstr(text + random_below(random, (uint32_t)strlen(text)), slip[side]);
  if (!place || !*slip[side])
    return NULL;
  text = arena_format(test_arena, "rule damaged: %.*s%s%s", (int)(place - text), text, slip[!side],
                      place + strlen(slip[side]));
  Rules rules = {0};
  const char *error = NULL;
  return rules_parse(test_arena, "damaged", text, strlen(text), &rules, &error) ? rules.items[0]
                                                                                : NULL;
}

// With no normaliser and no solver. Unknown where the source makes choices, or inputs are many.
static Answer has_fault_at(const Family *family, Widths widths) {
  Arena arena = {0};
  RuleQuery query =
      rule_query(terms_new(&arena), family->rule, family_typing(&arena, family, widths), &options);
  Term fault = term_or(query.traps, term_and(query.fires, query.fault));
  Batch *batch = batch_new(fault, isa_best());
  uint32_t bits = batch_input_width(batch);
  Answer answer = bits > MOST_INPUT_BITS || fault->mentions & VARIABLE_SOURCE_CHOICE
                      ? ANSWER_UNKNOWN
                      : ANSWER_UNSAT;
  for (uint64_t first = 0; answer == ANSWER_UNSAT && first >> bits == 0; first += BATCH_SIZE) {
    batch_enumerate(batch, first);
    batch_run(batch);
    answer = batch_first_true(batch) < 0 ? ANSWER_UNSAT : ANSWER_SAT;
  }
  batch_free(batch);
  arena_free(&arena);
  return answer;
}

static bool has_small_fault(const Family *family, Widths widths, uint32_t dimension) {
  if (dimension == family->dimensions)
    return family_status(family, widths) == TYPING_REAL &&
           has_fault_at(family, widths) == ANSWER_SAT;
  for (widths.of[dimension] = 1; widths.of[dimension] <= WIDEST; widths.of[dimension]++)
    if (has_small_fault(family, widths, dimension + 1))
      return true;
  return false;
}

// Testing refutes most damaged rules before any proof is tried, so the proof is also tried alone.
static bool is_proved_untested(const Rule *rule, Families families) {
  Search search = {test_arena, rule,       families,
                   options,    GOAL_FAULT, clock_seconds() + options.seconds};
  return search_all_widths(&search);
}

static bool is_exhaustively_wrong(const Rule *rule, Families *families) {
  assert_null(rule_families(test_arena, rule, families));
  LIST_EACH (family, *families)
    if (has_small_fault(family, (Widths){0}, 0))
      return true;
  return false;
}

static bool is_small(const Rule *rule, Typing typing) {
  for (uint32_t i = 0; i < rule->types.count; i++)
    if (typing[i]->width > WIDEST)
      return false;
  return rule->inputs.count + rule->constants.count <= 3;
}

// DAMAGED_RULES in the environment asks for a longer run.
TEST(never_contradicts_exhaustive_evaluation) {
  const char *asked = getenv("DAMAGED_RULES");
  uint32_t wanted = asked ? (uint32_t)strtoul(asked, NULL, 10) : DEFAULT_RULES;
  const Rewrites *builtins = builtin_rewrites();
  Random random = {wanted};
  uint32_t refuted = 0, proved = 0;
  for (uint32_t tried = 0; tried < wanted;) {
    const Rewrite *rewrite = builtins->items[random_below(&random, builtins->count)];
    // SPIR-V has no narrow integers.
    const Rule *rule = rewrite->rule && strcmp(rewrite->dialect, "spirv") != 0
                           ? damage(&random, rewrite->rule)
                           : NULL;
    Families families = {0};
    if (!rule || rule_needs_floats(rule))
      continue;
    tried++;
    bool is_wrong = is_exhaustively_wrong(rule, &families);
    Proof proof = prove_rule(test_arena, rule, &options);
    bool is_refuted = verdict_is_fault(proof.result.verdict);
    if (is_wrong ? !is_refuted : is_refuted && is_small(rule, proof.typing))
      fail_msg("%s is %s", rule_summary(test_arena, rule), verdict_name(proof.result.verdict));
    if (is_refuted && is_proved_untested(rule, families))
      fail_msg("%s is proved for all widths", rule_summary(test_arena, rule));
    refuted += is_refuted;
    proved += proof.result.verdict == VERDICT_PROVED;
  }
  assert_true(refuted > wanted / 2 && proved > wanted / 20);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(never_contradicts_exhaustive_evaluation)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
