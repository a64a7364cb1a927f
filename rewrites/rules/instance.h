// A rule at one typing, as two functions. The code that builds them builds the rewriter's output.
#ifndef FOLDCHECK_REWRITES_RULES_INSTANCE_H
#define FOLDCHECK_REWRITES_RULES_INSTANCE_H

#include "rewrites/rules/evaluate.h"

// A constant operand. Its value is rule_evaluate of the node.
typedef struct {
  const char *symbol;
  const RuleNode *node;
} RuleSymbol;

typedef struct {
  Module *module;            // LLVM IR for an LLVM rule, else MLIR; it is not verified
  Function *source, *target; // @src and @tgt; their parameters are Rule.inputs
  LIST(RuleSymbol) symbols;
} RuleInstance;

// `lanes` is 0 for scalars. `values` gives each of Rule.constants a value, the same in every lane.
// If it is NULL, each constant operand but the immediates is a CONSTANT_UNKNOWN, listed in
// `symbols`. The condition plays no part.
RuleInstance rule_instantiate(Arena *arena, const Rule *rule, Typing typing, uint32_t lanes,
                              const Bits *values);

// Prints an LLVM rule as a generic proof for Alive2: constants are parameters, and the condition is
// assumed. Returns NULL, or else prints nothing and returns why it cannot.
const char *rule_print_alive2(FILE *out, const Rule *rule);

#endif
