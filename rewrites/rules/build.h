// Makes the instructions of a rule's source or target, for the rewriter and the prover alike.
#ifndef FOLDCHECK_REWRITES_RULES_BUILD_H
#define FOLDCHECK_REWRITES_RULES_BUILD_H

#include "rewrites/rules/rule.h"

typedef LIST(Instr *) Instrs;

// The values of a node: one, or one for each result. A struct is one value.
typedef struct {
  uint32_t count; // 0 while it has none
  ValueId items[SIGNATURE_MOST_TYPES];
} NodeValues;

typedef struct {
  const Rule *rule;
  Typing typing;
  const Type *shape; // all the vectors have its dimensions; any scalar type if there are none
  Function *function;
  NodeValues
      *values; // by node. Those that are filled in, the inputs at least, are used as they are.
  // The value of a constant operand other than poison and undef, or NO_VALUE if it has none.
  ValueId (*constant)(void *context, const RuleNode *node, const Type *type);
  void *context;
  Instrs instrs; // what was made, in order; they are in no block and are not verified
} Builder;

// Has no values if a constant had none, or if the dialect cannot build or take apart a struct.
NodeValues build_side(Builder *builder, const RuleNode *root);

// Adds a function whose parameters are the rule's inputs, and sets `function` and `values` for it.
void builder_begin_function(Builder *builder, Module *module, const char *name);
// Gives that function the instructions made so far, and a return.
void builder_end_function(Builder *builder, NodeValues results);

#endif
