// Which flags the target may carry. Each claim is proved on a copy of the rule that has them.
#include "rewrites/infer/variant.h"

// Fast-math flags allow more results, rather than promise something of the operands.
enum { PROMISES = FLAGS_WRAP | FLAG_EXACT | FLAG_DISJOINT | FLAG_NNEG | FLAG_SAMESIGN };

typedef struct {
  Arena *arena;
  const CheckOptions *options;
  Strings notes;
} Survey;

static const Rule *copy_of(const Survey *survey, const Rule *rule) {
  return rule_with_condition(survey->arena, rule, NULL, rule_conjuncts(survey->arena, rule));
}

static bool is_sound(const Survey *survey, const Rule *rule) {
  if (verdict_is_fault(test_rule(survey->arena, rule, survey->options).result.verdict))
    return false;
  Proof proof = prove_rule(survey->arena, rule, survey->options);
  return proof_is_sound(&proof);
}

static bool is_built_by_target(const RuleNode *node) {
  return node->op && node->in_target && !node->in_source;
}

// Gives the flag to every operation of the source that can have it, and says whether any lacked it.
static bool add_to_source(const Rule *rule, uint32_t flag) {
  bool added = false;
  LIST_EACH (node, rule->nodes)
    if ((*node)->op && (*node)->in_source && (*node)->op->flags & ~(*node)->flags & flag) {
      (*node)->flags |= flag;
      added = true;
    }
  return added;
}

static void survey_flag(Survey *survey, const Rule *original, uint32_t id, OpFlag flag) {
  const Rule *rule = copy_of(survey, original);
  RuleNode *node = rule->nodes.items[id];
  const char *before = rule_node_text(survey->arena, rule, node);
  node->flags |= flag;
  const char *note = NULL;
  if (is_sound(survey, rule))
    note = arena_format(survey->arena, "%s may also have %s", before, flag_name(flag));
  else if (add_to_source(rule, flag) && is_sound(survey, rule))
    note = arena_format(survey->arena, "%s may keep %s where the source has it throughout", before,
                        flag_name(flag));
  if (note)
    LIST_PUSH(survey->arena, survey->notes, note);
}

static void survey_dropping(Survey *survey, const Rule *premises) {
  const Rule *rule = copy_of(survey, premises);
  bool dropped = false;
  LIST_EACH (node, rule->nodes)
    if (is_built_by_target(*node)) {
      dropped |= (*node)->flags || (*node)->open_flags;
      (*node)->flags = 0;
      (*node)->open_flags = NULL;
    }
  if (dropped && is_sound(survey, rule))
    LIST_PUSH(survey->arena, survey->notes,
              "the target may keep its flags under this condition, and needs none without them");
}

Strings describe_flags(Arena *arena, const Rule *rule, const Rule *premises,
                       const CheckOptions *options) {
  Survey survey = {arena, options};
  if (rule != premises)
    survey_dropping(&survey, premises);
  const Rule *numbered = copy_of(&survey, rule); // as each further copy numbers its nodes
  LIST_EACH (node, numbered->nodes)
    for (uint32_t flag = 1; is_built_by_target(*node) && !(*node)->open_flags && flag <= PROMISES;
         flag <<= 1)
      if ((*node)->op->flags & ~(*node)->flags & PROMISES & flag)
        survey_flag(&survey, rule, (*node)->id, (OpFlag)flag);
  return survey.notes;
}
