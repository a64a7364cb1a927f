// What the checks behind symbols.h share.
#ifndef FOLDCHECK_CHECK_SYMBOL_PARTS_H
#define FOLDCHECK_CHECK_SYMBOL_PARTS_H

#include "oracle/check/symbols.h"
#include "oracle/dialects/cir/constants.h"
#include "oracle/dialects/cir/module.h"
#include "oracle/dialects/cir/spelling.h"

// The check of one symbol. It starts as `proved`, and keeps the first fault.
typedef struct {
  Arena *arena;
  const Layout *layout;
  CheckResult result;
} SymbolCheck;

// Notes a fault unless the two sides spell the property alike.
void expect_same(SymbolCheck *check, const char *property, const char *source, const char *target);
// The same for two lists in any order, which it sorts.
void expect_same_items(SymbolCheck *check, const char *property, Strings source, Strings target);
void leave_undecided(SymbolCheck *check, Verdict verdict, const char *reason);
const char *linkage_spelling(Linkage linkage);

void check_initialiser(SymbolCheck *check, const Global *source, const Global *target);
void check_annotations(SymbolCheck *check, const Module *source, const Module *target);

#endif
