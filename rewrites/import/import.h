// A compiler's declarative patterns as rules. They are parsed by the compiler's own tools, and
// each is written out in the rule language.
#ifndef FOLDCHECK_REWRITES_IMPORT_IMPORT_H
#define FOLDCHECK_REWRITES_IMPORT_IMPORT_H

#include "oracle/read/outline.h"
#include "rewrites/rewrite.h"

enum { LIMIT_PATTERNS = 5000 };

// What pieces of C++ mean in the rule language. A zeroed one knows none.
typedef struct {
  Map meanings;
  const char *file; // where the user may add to them
} NativeBindings;

// Each of these returns NULL, or what is wrong.

// Adds the lines of a bindings file, in place of any earlier ones for the same C++.
const char *bindings_add(Arena *arena, NativeBindings *bindings, const char *file,
                         const char *text);
// These add a rewrite for each pattern, which is `unsupported` if it cannot be a rule. `file` is
// the name for what the tool read as <stdin>.
const char *import_tablegen(Arena *arena, const char *file, const char *json,
                            const NativeBindings *bindings, Rewrites *rewrites);
const char *import_pdl(Arena *arena, const char *file, const OutlineOp *module,
                       const NativeBindings *bindings, Rewrites *rewrites);

// Returns NULL if there is none.
const char *binding_of(Arena *arena, const NativeBindings *bindings, const char *code);

#endif
