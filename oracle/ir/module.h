// A file's functions and globals.
#ifndef FOLDCHECK_IR_MODULE_H
#define FOLDCHECK_IR_MODULE_H

#include "oracle/ir/function.h"
#include "oracle/support/map.h"

typedef enum { LANGUAGE_MLIR, LANGUAGE_LLVM } Language;

typedef struct {
  const char *name;
  const Type *type;
  const Constant *initialiser; // NULL in a declaration
  bool is_constant;
  uint32_t address_space;
  uint64_t align; // 0 is the type's own
  SymbolAttributes symbol;
  const char *unsupported, *verbatim; // as in Function
} Global;

// A source annotation that is not lowered yet.
typedef struct {
  const char *subject; // the function or global
  const char *name, *file;
  uint32_t line;
  LIST(const Constant *) arguments; // integers, and strings as arrays of bytes with no terminator
} Annotation;

struct Module {
  Arena *arena;
  Language language;
  const char *data_layout; // in LLVM's syntax; NULL for the default
  const char *triple;      // may be NULL
  uint32_t index_width;    // what the module itself says of `index`, or 0
  LIST(Function *) functions;
  LIST(Global *) globals;
  // The initialiser of each is its aliasee. Nothing refers to one: a use reads as the aliasee.
  LIST(Global *) aliases;
  const char *assembly; // at the level of the module; may be NULL
  LIST(Annotation) annotations;
  // Text that `verbatim` functions and globals need around them, such as types and metadata.
  const char *verbatim_prologue, *verbatim_epilogue;
  uint32_t pending; // what a lowering has left for its Rewrite.finish; not copied
  Map functions_by_name, globals_by_name;
  const struct Survey *survey; // what global_usage keeps; not copied
};

Module *module_new(Arena *arena, Language language);
// The function has an empty entry block, so it is a declaration until that is filled.
Function *module_add_function(Module *module, const char *name, const Dialect *dialect);
Global *module_add_global(Module *module, const char *name, const Type *type);
// These return NULL for an unknown name.
Function *module_function(const Module *module, const char *name);
Global *module_global(const Module *module, const char *name);
// Call after removing or renaming functions or globals.
void module_reindex(Module *module);

// Deep copies, which keep every ValueId and BlockId and share nothing with the original.
Module *module_copy(Arena *arena, const Module *module);
// With the same language and target, but no functions or globals.
Module *module_copy_header(Arena *arena, const Module *module);
Function *module_copy_function(Module *into, const Function *function, const char *name);
Global *module_copy_global(Module *into, const Global *global);
// A module of `function`, first, and all the functions and globals that it refers to.
Module *module_extract(Arena *arena, const Function *function);

#endif
