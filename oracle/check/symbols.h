// What a module must keep that running its functions does not show.
#ifndef FOLDCHECK_CHECK_SYMBOLS_H
#define FOLDCHECK_CHECK_SYMBOLS_H

#include "oracle/check/check.h"

typedef struct {
  const char *name; // without the @
  CheckResult result;
} SymbolResult;
typedef LIST(SymbolResult) SymbolResults;

// For a lowering of ClangIR: linkage, visibility, address spaces, constness, initialisers, calling
// conventions, the side effects of calls, and annotations.
// Gives a result for each global, one named llvm.global.annotations if either side has annotations,
// and one for each function whose properties are wrong, which takes the place of its body's. A
// `wrong` has no inputs: its reason names the property, and each side's one result spells it.
// Empty unless `source` is ClangIR and `target` is LLVM IR or the llvm dialect.
SymbolResults check_symbols(Arena *arena, const Module *source, const Module *target);

// For two whole modules of LLVM IR: the symbols that others can see, the constructors and
// destructors, what is listed as used, and the module's assembly. Gives a result only for what
// differs.
SymbolResults check_llvm_symbols(Arena *arena, const Module *source, const Module *target);

#endif
