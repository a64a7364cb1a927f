// The writing of one fold, as its parts see each other. What differs between LLVM and MLIR is in a
// Backend, or in helpers that have one name in both llvm.cpp.in and mlir.cpp.in.
#ifndef FOLDCHECK_REWRITES_EMIT_WRITER_H
#define FOLDCHECK_REWRITES_EMIT_WRITER_H

#include "rewrites/emit/emit.h"
#include "rewrites/rules/modifiers.h"

#include <setjmp.h>

typedef struct Backend Backend;

// The C++ for a node; each is NULL until it has one.
typedef struct {
  const char *name;   // what to call its variable
  const char *value;  // what it matched
  const char *handle; // an operation: what has its flags and results
  const char *lanes;  // a named constant's
  const char *fact;   // an input's known bits, or the truth of `oneuse` or `noundef`
  const char *exact;  // whether the program has just what the rule says; "" if it must
  const char *built;  // what the target has for it
  bool is_loose;      // it need not have the root's shape
} Written;

typedef struct {
  Arena *arena;
  const Backend *backend;
  const Fold *fold;
  const Rule *rule;
  FILE *out;
  uint32_t loops;   // that are open
  const char *exit; // what the last checks give up on, which are not written yet; may be NULL
  Written *nodes;
  const char *modifiers[LIMIT_RULE_VARIABLES];
  const char **measures; // by type: the variable for its width or float semantics
  Map taken;
  const char *refusal;
  jmp_buf on_refusal;
} Writer;

typedef struct {
  const char *operands[SIGNATURE_MOST_TYPES];
  const char *predicate;
} Matched;

struct Backend {
  const char *value_type; // ready for a name to follow
  const char *root, *root_value, *failure;
  uint32_t indent;
  bool capitalises; // its variables
  void (*begin)(Writer *writer);
  // Checks that `value` is the node's operation, and sets its handle; the root has no `value`. It
  // may put an operand in the variable that `wishes` names for it, if any.
  Matched (*match)(Writer *writer, const RuleNode *node, const char *value,
                   const char *const *wishes);
  const char *(*predicate)(Writer *writer, const OpInfo *op, uint32_t predicate);
  // These give expressions that make something. `types` and `operands` have commas between.
  const char *(*operation)(Writer *writer, const RuleNode *node, const char *types,
                           const char *predicate, const char *operands);
  const char *(*constant)(Writer *writer, const char *type, const char *lanes);
  const char *context; // what helpers that make something take first
  void (*replace)(Writer *writer, const char *results);
  const char *end;
};
extern const Backend llvm_backend, mlir_backend;

#define FORMAT(writer, ...) arena_format((writer)->arena, __VA_ARGS__)
static inline Written *written(const Writer *writer, const RuleNode *node) {
  return &writer->nodes[node->id];
}

// writer.c
__attribute__((format(printf, 2, 3))) _Noreturn void writer_refuse(Writer *writer,
                                                                   const char *format, ...);
__attribute__((format(printf, 2, 3))) void write_line(Writer *writer, const char *format, ...);
// Gives up on this match if the expression is true.
__attribute__((format(printf, 2, 3))) void write_exit_if(Writer *writer, const char *format, ...);
const char *new_variable(Writer *writer, const char *wish);
const char *node_variable(Writer *writer, const RuleNode *node);
const char *with_comma(Writer *writer, const char *list, const char *item);
// Such as "Nuw | Nsw".
const char *flags_text(Writer *writer, uint32_t flags);
// The spelling in `spellings`, which has spaces between, that is `name` but for case and
// punctuation. NULL if there is none.
const char *spelled_like(Arena *arena, const char *spellings, const char *name);

// Applies the swaps and inversions of the node's open predicate.
const char *through_modifiers(Writer *writer, const RuleNode *node, const char *predicate);

// source.c: matches the source's operations.
void write_match(Writer *writer);

// types.c
void write_type_checks(Writer *writer);
// A matched value that has lanes of this type, or NULL.
const RuleNode *typed_value(const Writer *writer, uint32_t variable, bool needs_shape);
const char *type_of(Writer *writer, uint32_t variable, bool is_shaped);
// The width of an integer type, or the semantics of a float.
const char *measure_of(Writer *writer, uint32_t variable);
const char *width_of(Writer *writer, uint32_t variable);

// expression.c
void write_condition(Writer *writer);
// The lanes of a constant of the target.
const char *constant_lanes(Writer *writer, const RuleNode *node);

// target.c
void write_target(Writer *writer);

#endif
