// A rule being written from a pattern: the source, then the constraints, then the target. Values,
// constants and modifiers are passed about as text in the rule language.
#ifndef FOLDCHECK_REWRITES_IMPORT_DRAFT_H
#define FOLDCHECK_REWRITES_IMPORT_DRAFT_H

#include "rewrites/import/import.h"
#include "rewrites/rules/rule.h"

#include <setjmp.h>

typedef struct {
  const char *definitions, *condition;
} DraftSide;

typedef struct {
  Arena *arena;
  const NativeBindings *bindings;
  bool in_target;
  DraftSide source, target;
  const char *root;    // the name of the source's operation
  uint32_t unused;     // a bit for each of its results that a constraint says is not used
  Strings results;     // what replaces each of them
  Map taken;           // names
  Map aliases, lists;  // by name: what a constraint says it is, or may be
  Strings opaque;      // attributes with no semantics, unless a constraint says they are absent
  Strings unbound;     // C++
  const char *refusal; // why it cannot be a rule
  jmp_buf on_refusal;
} Draft;

// Calls `write`, and adds the rule or else an unsupported rewrite. `place` has the name, file and
// line.
void draft_pattern(Arena *arena, const NativeBindings *bindings, Rewrite place,
                   void (*write)(Draft *draft, void *context), void *context, Rewrites *rewrites);
__attribute__((format(printf, 2, 3))) _Noreturn void draft_refuse(Draft *draft, const char *format,
                                                                  ...);

// A new name that is like `wish`. Those of constants and modifiers start with a capital.
const char *draft_name(Draft *draft, const char *wish, bool is_capital);
const char *draft_define(Draft *draft, const char *wish, const char *value);

bool is_constant_operation(const char *name);
const OpInfo *draft_find_operation(Draft *draft, const char *name);
const char *draft_operation(Draft *draft, const OpInfo *op, Strings modifiers, Strings operands);
// A struct is one result.
uint32_t operation_result_count(const OpInfo *op);
// Adds the text of each result of a named operation.
void draft_results(Draft *draft, const OpInfo *op, const char *name, Strings *values);

// Whether an attribute of this name holds the operation's predicate or flags.
bool attribute_is_modifier(const OpInfo *op, const char *name);
// The flags or predicate of an enumerator, such as `::mlir::arith::CmpIPredicate::slt`.
const char *draft_enumerator(Draft *draft, const char *spelling);

// The meaning of C++ with these arguments. `name` is what the pattern calls it, and may be NULL.
const char *draft_native(Draft *draft, const char *name, const char *code, Strings arguments);
// The meaning of a constraint that narrows a pattern only in what rules do not speak of.
#define IGNORED "ignored"
// Adds a constraint's meaning to the condition.
void draft_require(Draft *draft, const char *meaning);
void draft_same_type(Draft *draft, const char *a, const char *b);

#endif
