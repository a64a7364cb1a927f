// Dialects that a semantics file defines at run time, as the MLIR reader and printer see them.
// Their values have builtin types in the IR; a dialect's own types are only spellings of those.
#ifndef FOLDCHECK_DIALECTS_DEFINED_DEFINED_H
#define FOLDCHECK_DIALECTS_DEFINED_DEFINED_H

#include "oracle/ir/function.h"

typedef struct {
  const char *name;
  // Its value as MLIR spells it, or "unit". If it is held as an operand, the type that it is
  // written with, or NULL for the operand's own.
  const char *text;
  bool is_operand;
  uint32_t operand;
} DefinedAttribute;
typedef LIST(DefinedAttribute) DefinedAttributes;

// What OpInfo.syntax points to.
typedef struct {
  LIST(DefinedAttributes) variants; // by Instr.predicate
  // Bit i: operand or result i has a builtin type in the text too.
  uint32_t builtin_operands, builtin_results;
  const void *definition; // its meaning, for whoever defined it
} DefinedSyntax;

typedef struct {
  const char *pattern; // with $shape, $lane and $width in it
  const Type *lane;    // NULL if the pattern tells it
} TypeSpelling;

typedef struct {
  Dialect dialect;
  LIST(TypeSpelling) spellings;
  LIST(const Type *) lanes;              // the only lane types that it has; any, if there are none
  const char *constant_op;               // may be NULL
  DefinedAttributes constant_attributes; // one of which is an operand, and holds the value
} DefinedDialect;
typedef LIST(const DefinedDialect *) DefinedDialects;

// Adds it to the table of operations. It must last as long as the process.
void define_dialect(const DefinedDialect *dialect);
const DefinedDialects *defined_dialects(void);
// By the part of `name` before its first dot; NULL for a dialect that is built in or unknown.
const DefinedDialect *defined_dialect(const char *name);

// How the dialect spells a builtin type; NULL if it has no spelling of its own for it.
const char *defined_type_text(Arena *arena, const DefinedDialect *dialect, const Type *type);
// The builtin type that some defined dialect spells so, as MLIR text; NULL if none does.
const char *defined_type_meaning(Arena *arena, const char *text);

#endif
