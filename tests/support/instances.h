// Every way to use each operation of a dialect that has a signature, over a few types.
#ifndef FOLDCHECK_TESTS_SUPPORT_INSTANCES_H
#define FOLDCHECK_TESTS_SUPPORT_INSTANCES_H

#include "oracle/ir/module.h"

typedef LIST(const Type *) TypeList;

// Adds a function for each operation, choice of `types` and predicate that verifies. It applies the
// operation to its parameters, with no flags, and returns the results.
void add_instances(Module *module, const char *dialect, TypeList types);

static inline Instr *instance_instr(const Function *instance) {
  return instance->blocks.items[0].instrs.items[0];
}

// Given as MLIR spells them, with commas between.
TypeList mlir_types(const char *list);

#endif
