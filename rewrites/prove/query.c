#include "rewrites/prove/query.h"

#include "oracle/check/refinement.h"
#include "rewrites/prove/typings.h"
#include "rewrites/rules/functions.h"
#include "rewrites/rules/instance.h"

typedef struct {
  const Rule *rule;
  uint32_t mode;
  RuleScope scope;
  Term *leaves; // by node
  RuleQuery query;
} Builder;

static uint32_t input_position(const Rule *rule, const RuleNode *input) {
  uint32_t position = 0;
  while (rule->inputs.items[position] != input)
    position++;
  return position;
}

// The inputs that the condition asks to be noundef, or else those whose bits it reads.
static Taint inputs_in_facts(const Rule *rule, bool as_noundef) {
  Taint inputs = 0;
  LIST_EACH (node, rule->nodes) {
    if ((*node)->kind != NODE_FUNCTION || node_is_function(*node, FUNCTION_ONE_USE) ||
        node_is_function(*node, FUNCTION_SAME_TYPE) || rule_leaf_is_noundef(*node) != as_noundef)
      continue;
    LIST_EACH (argument, (*node)->args)
      if ((*argument)->kind == NODE_INPUT)
        inputs |= taint_of_parameter(input_position(rule, *argument));
  }
  return inputs;
}

static Term new_input(const Builder *builder, const RuleNode *node, uint32_t width) {
  const Type *type = builder->scope.typing[node->types[0]];
  Sampling sampling = type->kind == TYPE_FLOAT ? SAMPLE_FLOAT : SAMPLE_INTEGER;
  return term_variable(builder->scope.terms,
                       (Variable){VARIABLE_INPUT, width, "constant", sampling, type->format});
}

static bool varies_with_width(const Builder *builder, uint32_t variable) {
  return builder->scope.typing[variable]->kind != TYPE_FLOAT &&
         width_is_free(builder->rule, variable);
}

static Term known_leaf(Builder *builder, const RuleNode *node, uint32_t width) {
  bool is_width = node->kind == NODE_WIDTH;
  bool is_free_width = is_width && varies_with_width(builder, rule_measured_type(node));
  if (!(builder->mode & QUERY_OPAQUE) ||
      !(is_free_width || varies_with_width(builder, node->types[0])))
    return rule_known_leaf(&builder->scope, node, width);
  // No digit is worth more than four bits.
  uint32_t ample = is_width ? 64 : 4 * (uint32_t)strlen(node->name) + 1;
  OpaqueLeaf leaf = {new_input(builder, node, width),
                     rule_known_leaf(&builder->scope, node, ample)->value, is_free_width};
  LIST_PUSH(builder->scope.terms->arena, builder->query.opaque, leaf);
  return leaf.variable;
}

static Term make_leaf(Builder *builder, const RuleNode *node, uint32_t width) {
  const RuleInput *inputs = builder->query.inputs;
  if (node->kind == NODE_INPUT)
    return inputs[input_position(builder->rule, node)].bits;
  if (node->kind == NODE_LITERAL || node->kind == NODE_WIDTH)
    return known_leaf(builder, node, width);
  if (node->kind != NODE_FUNCTION || !rule_leaf_is_noundef(node))
    return new_input(builder, node, width);
  const RuleInput *input = &inputs[input_position(builder->rule, node->args.items[0])];
  return term_not(term_or(input->poison, input->undef));
}

static Term leaf_term(const RuleScope *scope, const RuleNode *node, uint32_t width) {
  Builder *builder = scope->context;
  if (!builder->leaves[node->id])
    builder->leaves[node->id] = make_leaf(builder, node, width);
  return builder->leaves[node->id];
}

static const char *encode(Builder *builder, const RuleInstance *instance, Taint may_be_undef,
                          Taint undef_inputs, Refinement *refinement) {
  bool is_certain = builder->mode & QUERY_CERTAIN;
  Terms *terms = builder->scope.terms;
  *refinement = (Refinement){.encoding = {terms, .index_width = 64, .vscale = 1},
                             .source = {.function = instance->source,
                                        .reading = is_certain ? READING_STRICT : READING_ANY},
                             .target = {.function = instance->target,
                                        .reading = is_certain ? READING_LENIENT : READING_ANY},
                             .may_be_undef = may_be_undef,
                             .undef_inputs = undef_inputs};
  LIST_EACH (symbol, instance->symbols)
    map_put_name(terms->arena, &refinement->encoding.constants, symbol->symbol,
                 rule_evaluate(&builder->scope, symbol->node).value);
  return refinement_encode(refinement);
}

// Undef enters only where a proof without it would not carry over. A fact about the bits of an
// undef input would have to hold for every draw, so such an input is assumed not to be undef.
static const char *encode_with_undef(Builder *builder, const RuleInstance *instance,
                                     const CheckOptions *options, Refinement *refinement) {
  Taint allowed = sources_of_undef(instance->source) & ~TAINT_MEMORY;
  if (allowed && !options->undef_inputs)
    builder->query.assumes = "no input is undef";
  Taint may_be_undef = options->undef_inputs ? allowed : 0;
  const char *unsupported = encode(builder, instance, may_be_undef, 0, refinement);
  Taint tested = inputs_in_facts(builder->rule, true), read = inputs_in_facts(builder->rule, false);
  Taint needed = unsupported ? 0 : refinement_needs_undef(refinement) | (may_be_undef & tested);
  if (needed & read)
    builder->query.assumes = "no input whose bits the condition reads is undef";
  return needed & ~read ? encode(builder, instance, may_be_undef, needed & ~read, refinement)
                        : unsupported;
}

static Term all_poison(const Run *run) {
  Term poison = term_bool(run->encoding->terms, true);
  for (uint32_t i = 0; i < run->function->results.count; i++)
    for (uint32_t lane = 0; lane < run->results[i].count; lane++)
      poison = term_and(poison, run->results[i].lanes[lane].poison);
  return poison;
}

static void read_refinement(Builder *builder, const Refinement *refinement) {
  const Rule *rule = builder->rule;
  RuleQuery *query = &builder->query;
  Taint in_facts = inputs_in_facts(rule, true) | inputs_in_facts(rule, false);
  query->inputs = ARENA_ARRAY(builder->scope.terms->arena, RuleInput, rule->inputs.count);
  for (uint32_t i = 0; i < rule->inputs.count; i++) {
    InputLane lane = refinement->inputs.items[i];
    query->inputs[i] =
        (RuleInput){lane.bits, lane.poison, lane.undef, in_facts & taint_of_parameter(i)};
  }
  LIST_EACH (point, refinement->encoding.unclear_points)
    LIST_PUSH(builder->scope.terms->arena, query->readings,
              map_get_name(&refinement->encoding.readings, *point));
  query->fault = refinement->fails;
  query->pairs = refinement->pairs;
  query->source_ub = term_not(refinement->source_defined);
  query->source_poison = all_poison(&refinement->source);
}

RuleQuery rule_query_as(Terms *terms, const Rule *rule, Typing typing, const CheckOptions *options,
                        uint32_t mode) {
  Arena *arena = terms->arena;
  Builder builder = {rule, mode, .leaves = ARENA_ARRAY(arena, Term, rule->nodes.count)};
  builder.scope = (RuleScope){terms, typing, .leaf = leaf_term, .context = &builder};
  builder.query.constants = ARENA_ARRAY(arena, Term, rule->constants.count);
  for (uint32_t i = 0; i < rule->constants.count; i++)
    builder.query.constants[i] = rule_evaluate(&builder.scope, rule->constants.items[i]).value;
  RuleInstance instance = rule_instantiate(arena, rule, typing, 0, NULL);
  Refinement refinement;
  const char *unsupported = encode_with_undef(&builder, &instance, options, &refinement);
  if (unsupported)
    return (RuleQuery){unsupported};
  if (!term_is_false(refinement.past_bound))
    return (RuleQuery){"an operation whose meaning holds only up to a bound"};
  read_refinement(&builder, &refinement);
  Evaluation firing = rule_evaluate_firing(&builder.scope, rule);
  builder.query.fires = firing.value;
  builder.query.traps = firing.traps;
  return builder.query;
}
