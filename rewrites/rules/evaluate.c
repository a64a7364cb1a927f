#include "rewrites/rules/evaluate.h"

#include "rewrites/rules/functions.h"

#include <stdlib.h>

typedef struct {
  const RuleScope *scope;
  Evaluation *known; // by node, since named subterms may be shared many times over
} Evaluating;

uint32_t rule_type_width(const RuleScope *scope, uint32_t variable) {
  const Type *type = scope->typing[variable];
  return type->kind == TYPE_INDEX && scope->index_width ? scope->index_width : type->width;
}

Bits rule_literal_bits(Arena *arena, const RuleNode *literal, uint32_t width) {
  const char *spelling = literal->name;
  bool is_hexadecimal = strpbrk(spelling, "xX") != NULL;
  mpz_t value;
  mpz_init_set_str(value, spelling, is_hexadecimal ? 0 : 10);
  Bits bits = bits_from_mpz(arena, width, value);
  mpz_clear(value);
  return bits;
}

Term rule_known_leaf(const RuleScope *scope, const RuleNode *node, uint32_t width) {
  const Type *type = scope->typing[node->types[0]];
  if (node->kind == NODE_WIDTH)
    return term_word(scope->terms, width, rule_type_width(scope, rule_measured_type(node)));
  if (type->kind == TYPE_FLOAT)
    return term_word(scope->terms, width,
                     float_from_double(type->format, strtod(node->name, NULL)));
  return term_constant(scope->terms, rule_literal_bits(scope->terms->arena, node, width));
}

bool rule_leaf_is_noundef(const RuleNode *node) {
  return node_is_function(node, FUNCTION_NO_UNDEF);
}

static Evaluation evaluate_node(Evaluating *evaluating, const RuleNode *node);

static Term as_truth(Term value) {
  return value->width == 1 ? value : term_not(term_equals(value, 0));
}

// A truth comes back as a condition, whatever its type.
static Evaluation apply_function(Evaluating *evaluating, const RuleNode *node, uint32_t width) {
  const RuleScope *scope = evaluating->scope;
  const RuleFunction *function = node->function;
  Term never = term_bool(scope->terms, false);
  if (function->kind == FUNCTION_ONE_USE || function->kind == FUNCTION_NO_UNDEF)
    return (Evaluation){scope->leaf(scope, node, 1), never};
  if (function->kind == FUNCTION_SAME_TYPE)
    return (Evaluation){term_not(never), never};

  Term zero = term_word(scope->terms, width, 0);
  Term x[3] = {zero, zero, zero};
  Term traps[3] = {never, never, never};
  for (uint32_t i = 0; i < node->args.count; i++) {
    Evaluation argument = evaluate_node(evaluating, node->args.items[i]);
    x[i] = argument.value;
    traps[i] = argument.traps;
  }
  switch (function->kind) {
  case FUNCTION_NOT:
    return (Evaluation){term_not(as_truth(x[0])), traps[0]};
  case FUNCTION_AND:
    return (Evaluation){term_and(as_truth(x[0]), as_truth(x[1])),
                        term_or(traps[0], term_and(as_truth(x[0]), traps[1]))};
  case FUNCTION_OR:
    return (Evaluation){term_or(as_truth(x[0]), as_truth(x[1])),
                        term_or(traps[0], term_and_not(traps[1], as_truth(x[0])))};
  case FUNCTION_SELECT:
    return (Evaluation){term_ite(as_truth(x[0]), x[1], x[2]),
                        term_or(traps[0], term_ite(as_truth(x[0]), traps[1], traps[2]))};
  case FUNCTION_RESIZE:
    return (Evaluation){term_resize(x[0], width, function->variant), traps[0]};
  default: {
    Term own = function->kind == FUNCTION_DIVISION ? term_equals(x[1], 0) : never;
    const Type *type = scope->typing[(node->args.count ? node->args.items[0] : node)->types[0]];
    return (Evaluation){type->kind == TYPE_FLOAT
                            ? function->float_meaning(function->float_variant, type->format, x)
                            : function->meaning(function->variant, x),
                        term_or(own, term_or(traps[0], traps[1]))};
  }
  }
}

static Evaluation evaluate_node(Evaluating *evaluating, const RuleNode *node) {
  const RuleScope *scope = evaluating->scope;
  Evaluation *known = &evaluating->known[node->id];
  if (known->value)
    return *known;
  uint32_t width = rule_type_width(scope, node->types[0]);
  if (node->kind == NODE_FUNCTION) {
    *known = apply_function(evaluating, node, width);
    if (known->value->width != width)
      known->value = term_zext(known->value, width);
    return *known;
  }
  Term leaf = scope->leaf(scope, node, width);
  *known = (Evaluation){leaf ? leaf : rule_known_leaf(scope, node, width),
                        term_bool(scope->terms, false)};
  return *known;
}

Evaluation rule_evaluate(const RuleScope *scope, const RuleNode *node) {
  Evaluating evaluating = {scope, ARENA_ARRAY(scope->terms->arena, Evaluation, node->id + 1)};
  return evaluate_node(&evaluating, node);
}

Evaluation rule_evaluate_condition(const RuleScope *scope, const Rule *rule) {
  if (!rule->condition)
    return (Evaluation){term_bool(scope->terms, true), term_bool(scope->terms, false)};
  Evaluation condition = rule_evaluate(scope, rule->condition);
  return (Evaluation){as_truth(condition.value), condition.traps};
}

Evaluation rule_evaluate_firing(const RuleScope *scope, const Rule *rule) {
  Evaluation firing = rule_evaluate_condition(scope, rule);
  LIST_EACH (node, rule->nodes)
    if ((*node)->kind == NODE_FUNCTION && ((*node)->in_source || (*node)->in_target))
      firing.traps =
          term_or(firing.traps, term_and(firing.value, rule_evaluate(scope, *node).traps));
  return firing;
}
