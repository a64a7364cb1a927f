// What a lowering of ClangIR to LLVM must keep that running a function does not show: linkage,
// visibility, address spaces, constness, initialisers, calling conventions, the side effects of
// calls, and annotations.
#ifndef FOLDCHECK_CHECK_SYMBOLS_H
#define FOLDCHECK_CHECK_SYMBOLS_H

#include "oracle/check/check.h"

typedef struct {
  const char *name; // without the @
  CheckResult result;
} SymbolResult;
typedef LIST(SymbolResult) SymbolResults;

// Gives a result for each global, one named llvm.global.annotations if either side has annotations,
// and one for each function whose properties are wrong, which takes the place of its body's. A
// `wrong` has no inputs: its reason names the property, and each side's one result spells it.
// Empty unless `source` is ClangIR and `target` is LLVM IR or the llvm dialect.
SymbolResults check_symbols(Arena *arena, const Module *source, const Module *target);

#endif
