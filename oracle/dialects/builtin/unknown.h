// Operations and types with no semantics, as read_mlir_keeping_unknown keeps them, so that the
// program around them can be changed and printed. Executing one gives `unsupported`, unless it is a
// placeholder.
#ifndef FOLDCHECK_DIALECTS_BUILTIN_UNKNOWN_H
#define FOLDCHECK_DIALECTS_BUILTIN_UNKNOWN_H

#include "oracle/ir/function.h"

// Instr.symbol is the operation's name, then a space and its dictionary if it has one. There is an
// immediate for each of its regions: 1 if that is among Instr.regions, and 0 if it is empty.
#define UNKNOWN_OP "builtin.unknown"
#define UNKNOWN_TERMINATOR "builtin.unknown_terminator"

static inline bool instr_is_unknown(const Instr *instr) {
  return strncmp(instr->op->name, UNKNOWN_OP, strlen(UNKNOWN_OP)) == 0;
}
static inline int unknown_name_length(const Instr *instr) {
  return (int)strcspn(instr->symbol, " ");
}

// Whether tests use such a name for an operation that stands for any: "test.op", "foo", "some.use".
// It ends at a space.
bool name_is_placeholder(const char *name);

// It has no lanes and no constants.
static inline const Type *type_unknown(const char *text) {
  return type_intern((Type){.kind = TYPE_VOID, .name = text});
}
static inline bool type_is_unknown(const Type *type) {
  return type->kind == TYPE_VOID && type->family == FAMILY_BUILTIN && type->name;
}

#endif
