// Constant expressions and conditions as terms, for one lane. The rewriter passes constant terms
// and reads off the folded result; the prover passes variables.
#ifndef FOLDCHECK_REWRITES_RULES_EVALUATE_H
#define FOLDCHECK_REWRITES_RULES_EVALUATE_H

#include "oracle/term/term.h"
#include "rewrites/rules/rule.h"

typedef struct RuleScope RuleScope;
struct RuleScope {
  Terms *terms;
  Typing typing;
  uint32_t index_width; // 0 stands for 64
  // Gives the term of a leaf, `width` bits wide:
  //   NODE_CONSTANT, NODE_INPUT  its bits. A fact about an input speaks of its bits even where it
  //                              is poison, and holds for every value that undef may take.
  //   NODE_LITERAL, NODE_WIDTH   NULL asks for rule_known_leaf
  //   NODE_FUNCTION              the truth of `oneuse(args[0])` or `noundef(args[0])`
  Term (*leaf)(const RuleScope *scope, const RuleNode *node, uint32_t width);
  void *context;
};

typedef struct {
  Term value;
  Term traps; // a compiler that worked it out would divide by zero; &&, || and select short-circuit
} Evaluation;

// A constant operand, or any part of a condition, as wide as its type.
Evaluation rule_evaluate(const RuleScope *scope, const RuleNode *node);
// Whether the rule's condition holds; true if it has none.
Evaluation rule_evaluate_condition(const RuleScope *scope, const Rule *rule);
// Whether the rule fires, and whether matching it or building its target traps.
Evaluation rule_evaluate_firing(const RuleScope *scope, const Rule *rule);

uint32_t rule_type_width(const RuleScope *scope, uint32_t variable);
// The type variable that a NODE_WIDTH measures.
static inline uint32_t rule_measured_type(const RuleNode *width) {
  return (width->args.count ? width->args.items[0] : width)->types[0];
}
// An integer literal, wrapped at the width.
Bits rule_literal_bits(Arena *arena, const RuleNode *literal, uint32_t width);
// The constant term of a NODE_LITERAL or NODE_WIDTH.
Term rule_known_leaf(const RuleScope *scope, const RuleNode *node, uint32_t width);
// For a NODE_FUNCTION leaf: `noundef`, neither poison nor undef, rather than `oneuse`.
bool rule_leaf_is_noundef(const RuleNode *node);

#endif
