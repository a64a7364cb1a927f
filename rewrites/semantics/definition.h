// What a semantics file says of one operation.
#ifndef FOLDCHECK_REWRITES_SEMANTICS_DEFINITION_H
#define FOLDCHECK_REWRITES_SEMANTICS_DEFINITION_H

#include "oracle/dialects/defined/defined.h"
#include "rewrites/rules/parser.h"

// One `op` statement. The operands are the rule's inputs and then its constants, which are
// attributes in the text. The results are the rule's target, which is its source too.
typedef struct {
  const Rule *rule;
  uint32_t predicate;
  RuleNodes undefined_if, poison_if, requirements;
} DefinitionCase;

typedef struct {
  OpInfo row;
  DefinedSyntax syntax; // its `definition` points back here
  LIST(const char *) form_names;
  Predicates forms;
  LIST(DefinitionCase) cases; // the last that takes an instruction's types is its meaning
} Definition;

static inline const Definition *definition_of(const OpInfo *op) {
  return ((const DefinedSyntax *)op->syntax)->definition;
}
static inline uint32_t case_operand_count(const Rule *rule) {
  return rule->inputs.count + rule->constants.count;
}
// The type variable of an operand or, counting on from those, of a result.
uint32_t case_type_at(const Rule *rule, uint32_t position);

// row.c
// Widens the row's signature and types to take the case, or fails at `offset`.
void definition_add_case(Parser *parser, uint32_t offset, Definition *definition,
                         DefinitionCase added);
// The TypeClass of a scalar or vector.
uint32_t class_of_lane(const Type *lane);
// False if a defined operation may do something of its own at a width that generalise.h does not
// compare. True for every built-in operation.
bool op_has_no_far_threshold(const OpInfo *op);

// meaning.c: the hooks of every row.
void definition_meaning(Step *step);
const char *definition_verify(const Function *function, const Instr *instr);

#endif
