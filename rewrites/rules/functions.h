// The operators and functions of constant expressions and conditions: a row each.
#ifndef FOLDCHECK_REWRITES_RULES_FUNCTIONS_H
#define FOLDCHECK_REWRITES_RULES_FUNCTIONS_H

#include "oracle/term/term.h"
#include "rewrites/rules/rule.h"

// A truth is 0 or 1, in whatever type its place asks for.
typedef enum {
  FUNCTION_ARITHMETIC, // arguments and result have one type
  FUNCTION_DIVISION,   // the same, and it traps on a divisor of 0
  FUNCTION_TEST,       // a truth about arguments of one type
  FUNCTION_NOT,        // these three give a truth, and take any value other than 0 as true
  FUNCTION_AND,
  FUNCTION_OR,
  FUNCTION_SELECT,
  FUNCTION_RESIZE,  // to the type that its place asks for; the variant says whether by the sign
  FUNCTION_ONE_USE, // these two are truths that only the program can tell
  FUNCTION_NO_UNDEF,
  FUNCTION_SAME_TYPE, // true, since it gives its arguments one type
} FunctionKind;

enum { PRECEDENCE_BITWISE_OR = 3, PRECEDENCE_EQUALITY = 6, PRECEDENCE_PREFIX = 10 };

struct RuleFunction {
  const char *name;
  uint32_t arity;
  FunctionKind kind;
  // With no arguments, x[0] is a 0 of the result's type.
  Term (*meaning)(int variant, const Term *x);
  int variant;
  int precedence; // of an operator, in C's order; 0 for a function
  // Either meaning is NULL if it does not take such lanes.
  Term (*float_meaning)(int variant, FloatFormat format, const Term *x);
  int float_variant;
};

// `intmin` needs no parentheses. `nan()` does, since `nan` may be the name of an input.
static inline bool function_is_keyword(const RuleFunction *function) {
  return !function->arity && function->meaning;
}

// Returns NULL if there is none. An arity of -1 stands for any.
const RuleFunction *rule_function_named(const char *name, int arity);
// As `suggestion` gives it.
const char *rule_function_suggestion(Arena *arena, const char *typed);

static inline bool node_is_function(const RuleNode *node, FunctionKind kind) {
  return node->kind == NODE_FUNCTION && node->function->kind == kind;
}
bool node_is_truth(const RuleNode *node);

#endif
