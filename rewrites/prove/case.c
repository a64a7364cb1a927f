// From searches to the verdict on one case of a rule.
#include "rewrites/prove/search.h"

#include "oracle/support/clock.h"
#include "rewrites/semantics/definition.h"

// Stands for no limit: the attempts that may never end need some share of one.
static const double UNLIMITED_SECONDS = 3600;

// What a search with no witness has shown.
typedef struct {
  const char *widths; // NULL if nothing
  bool is_all;        // it covers every typing
  bool is_complete;   // it was not cut short
} Coverage;

static Search search_new(Arena *arena, const Rule *rule, const CheckOptions *options, Goal goal) {
  Search search = {arena, rule, .options = *options, .goal = goal};
  if (search.options.seconds <= 0)
    search.options.seconds = UNLIMITED_SECONDS;
  search.deadline = clock_seconds() + search.options.seconds;
  search.unsupported = rule_families(arena, rule, &search.families);
  return search;
}

static bool has_no_far_threshold(const Rule *rule) {
  LIST_EACH (node, rule->nodes)
    if ((*node)->op && !op_has_no_far_threshold((*node)->op))
      return false;
  return true;
}

static Coverage search_fully(Search *search) {
  Coverage coverage = {0};
  if (!search_is_over(search))
    search_briefly(search);
  bool may_be_all = !rule_needs_floats(search->rule);
  bool is_free = rule_has_free_width(search->rule);
  if (!search_is_over(search) && may_be_all && is_free && has_no_far_threshold(search->rule) &&
      search_all_widths(search))
    return (Coverage){"all", true, true};
  if (!search_is_over(search))
    coverage.widths = search_each_width(search, &coverage.is_complete);
  coverage.is_all = coverage.is_complete && may_be_all && !is_free;
  return coverage;
}

static Proof unsupported(const Search *search) {
  return (Proof){{VERDICT_UNSUPPORTED, search->unsupported, .why = WHY_NO_SEMANTICS}};
}

// A witness that rests on one reading of an unclear point may hide one that does not.
static Proof judge_witness(const Search *search) {
  Proof proof = replay_witness(search->arena, search->witness, &search->options);
  if (verdict_is_fault(proof.result.verdict))
    return proof;
  Search certain = search_new(search->arena, search->rule, &search->options, GOAL_CERTAIN_FAULT);
  certain.deadline = search->deadline;
  search_fully(&certain);
  return certain.witness ? replay_witness(search->arena, certain.witness, &search->options) : proof;
}

// Undef is often all that keeps a rule from being proved, and that is worth knowing.
static bool holds_without_undef(const Search *search) {
  if (!search->rule->is_llvm || !search->options.undef_inputs || rule_needs_floats(search->rule))
    return false;
  CheckOptions options = search->options;
  options.undef_inputs = false;
  options.seconds /= 4;
  Search plain = search_new(search->arena, search->rule, &options, GOAL_FAULT);
  return search_all_widths(&plain);
}

static const char *bound_reason(const Search *search, Coverage coverage) {
  return arena_format(search->arena, "widths %s%s%s", coverage.widths,
                      coverage.is_complete ? "" : ", and then time ran out",
                      holds_without_undef(search) ? "; all widths if no input is undef" : "");
}

static Proof judge_coverage(const Search *search, Coverage coverage) {
  if (!coverage.widths)
    return (Proof){{VERDICT_UNKNOWN, "the solver ran out of time", .why = WHY_TIMEOUT}};
  Proof proof = {{coverage.is_all ? VERDICT_PROVED : VERDICT_BOUNDED,
                  .why = coverage.is_all ? WHY_NONE : WHY_SHAPE_BOUND},
                 coverage.widths};
  if (!coverage.is_all)
    proof.result.reason = bound_reason(search, coverage);
  Search use = search_new(search->arena, search->rule, &search->options, GOAL_USE);
  use.deadline = MAX(search->deadline, clock_seconds() + search->options.seconds / 4);
  Coverage unused = search_fully(&use);
  if (!search_is_over(&use) && unused.is_complete)
    proof = (Proof){{VERDICT_VACUOUS, "its condition never holds where its source is defined"},
                    unused.widths ? unused.widths : coverage.widths};
  return proof;
}

Proof prove_case(Arena *arena, const Rule *rule, const CheckOptions *options) {
  Search search = search_new(arena, rule, options, GOAL_FAULT);
  Coverage coverage = search_fully(&search);
  if (search.unsupported)
    return unsupported(&search);
  if (search.witness)
    return judge_witness(&search);
  Proof proof = judge_coverage(&search, coverage);
  if (rule->has_pointers)
    LIST_PUSH(arena, proof.result.assumes, POINTER_ASSUMPTION);
  if (search.assumes)
    LIST_PUSH(arena, proof.result.assumes, search.assumes);
  return proof;
}

Proof test_case(Arena *arena, const Rule *rule, const CheckOptions *options) {
  Search search = search_new(arena, rule, options, GOAL_CERTAIN_FAULT);
  if (!search_is_over(&search))
    search_briefly(&search);
  Proof proof = search.witness ? replay_witness(arena, search.witness, options) : (Proof){0};
  return verdict_is_fault(proof.result.verdict) ? proof : (Proof){{VERDICT_TESTED}};
}
