#include "rewrites/infer/law.h"

#include "oracle/ir/edit.h"
#include "oracle/support/clock.h"
#include "rewrites/infer/sketch.h"

enum { MOST_INSTRUCTIONS = 48, GUESSES = 3 };

// A condition on constants is one that a compiler can test.
typedef enum { WORTH_NONE, WORTH_FACTS, WORTH_SUFFICIENT, WORTH_WEAKEST } Worth;

static Law no_law(Verdict verdict, const char *reason) {
  return (Law){
      {.proof = {{verdict, reason,
                  .why = verdict == VERDICT_UNKNOWN ? WHY_APPROXIMATION : WHY_NO_SEMANTICS}}}};
}

static const char *unfit(const Function *source, const Function *target) {
  if (source->unsupported || target->unsupported)
    return source->unsupported ? source->unsupported : target->unsupported;
  const Function *const sides[] = {source, target};
  for (size_t i = 0; i < COUNT_OF(sides); i++) {
    uint32_t count = sides[i]->blocks.items[0].instrs.count;
    if (sides[i]->blocks.count != 1 || !count || count > MOST_INSTRUCTIONS)
      return "a function that is not one short block";
    LIST_EACH (instr, sides[i]->blocks.items[0].instrs)
      if ((*instr)->op->traits & TRAIT_EFFECTS && !op_is_terminator((*instr)->op))
        return "an instruction with effects";
  }
  return source->results.count == target->results.count &&
                 function_parameters(source)->count == function_parameters(target)->count
             ? NULL
             : "functions of different types";
}

// A copy with only what a rule can say. It returns the one result given, or all if that is
// negative.
static Function *bare_copy(Arena *arena, const Function *function, int result) {
  Function *copy = module_extract(arena, function)->functions.items[0];
  copy->attributes = (CallAttributes){0};
  LIST_EACH (instr, copy->blocks.items[0].instrs)
    (*instr)->attributes = NULL;
  ValueIds *returned = &LIST_LAST(copy->blocks.items[0].instrs)->operands;
  if (result >= 0) {
    returned->items[0] = returned->items[result];
    copy->results.items[0] = copy->results.items[result];
    returned->count = copy->results.count = 1;
  }
  function_erase_dead(copy);
  return copy;
}

static const Rule *rule_of_sketch(Arena *arena, const char *name, const char *sketch,
                                  const char **refusal) {
  const char *text = arena_format(arena, "rule example: %s", sketch), *error = NULL;
  Rules rules = {0};
  if (!rules_parse(arena, "", text, strlen(text), &rules, &error)) {
    error = strstr(error, "error: ") + strlen("error: ");
    *refusal = arena_text(arena, error, strcspn(error, "\n"));
    return NULL;
  }
  Rule *rule = ARENA_COPY(arena, rules.items[0], 1);
  rule->name = name;
  rule_drop_needless_names(rule);
  return rule;
}

static Worth worth_of(const Law *law) {
  const InferredRule *inferred = &law->inferred;
  // A rule that needs no condition cannot have a wrong example as an instance.
  if (!inferred->rule || inferred->is_narrow || (law->is_outside && !inferred->rule->condition))
    return WORTH_NONE;
  return inferred->rule->has_facts ? WORTH_FACTS
         : inferred->is_weakest    ? WORTH_WEAKEST
                                   : WORTH_SUFFICIENT;
}

// The most general first.
static SketchPlan numbered_plan(uint32_t number) {
  return (SketchPlan){(KeptConstants)(number % KEEP_KINDS), .guess = number / KEEP_KINDS % GUESSES,
                      .opens_shared = number / (KEEP_KINDS * GUESSES) % 2,
                      .fixes_widths = number >= KEEP_KINDS * GUESSES * 2};
}

static Law best_law(Arena *arena, const char *name, Function *const pair[2], bool is_wrong,
                    const CheckOptions *options, double deadline) {
  Law best = {0};
  Map tried = {0};
  const char *refusal = NULL;
  for (uint32_t number = 0; number < KEEP_KINDS * GUESSES * 4; number++) {
    SketchPlan plan = numbered_plan(number);
    if (worth_of(&best) == WORTH_WEAKEST || (tried.count && clock_seconds() > deadline) ||
        (worth_of(&best) && (plan.fixes_widths || plan.opens_shared)))
      break;
    Sketch sketch = sketch_rule(arena, pair[0], pair[1], plan);
    const Rule *rule = sketch.text && !map_get_name(&tried, sketch.text)
                           ? rule_of_sketch(arena, name, sketch.text, &sketch.refusal)
                           : NULL;
    refusal = refusal ? refusal : sketch.refusal;
    if (!rule)
      continue;
    map_put_name(arena, &tried, sketch.text, rule);
    Law law = {infer_condition(arena, rule, options), sketch.constants, is_wrong};
    best = worth_of(&law) > worth_of(&best) ? law : best;
  }
  if (worth_of(&best))
    return best;
  return tried.count
             ? no_law(VERDICT_UNKNOWN, "no short condition that makes such a fold sound was found")
             : no_law(VERDICT_UNSUPPORTED, refusal);
}

Law infer_law(Arena *arena, const char *name, const Function *source, const Function *target,
              const CheckOptions *options, double seconds) {
  double deadline = clock_seconds() + seconds;
  const char *reason = unfit(source, target);
  if (reason)
    return no_law(VERDICT_UNSUPPORTED, reason);
  CheckOptions checking = *options;
  checking.skip_vacuity = checking.skip_shrinking = true;
  bool is_wrong = check_functions(arena, source, target, &checking).verdict == VERDICT_WRONG;
  Law law = no_law(VERDICT_UNSUPPORTED, "a fault that lies in attributes or in unused code");
  // All the results together, and failing that each by itself.
  int count = (int)source->results.count;
  for (int result = -1; result < (count > 1 ? count : 0) && !law.inferred.rule; result++) {
    Function *const pair[] = {bare_copy(arena, source, result), bare_copy(arena, target, result)};
    if (!is_wrong || check_functions(arena, pair[0], pair[1], &checking).verdict == VERDICT_WRONG)
      law = best_law(arena, name, pair, is_wrong, options, deadline);
  }
  return law;
}
