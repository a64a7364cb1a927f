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
void expect_same_number(SymbolCheck *check, const char *property, uint64_t source, uint64_t target);
// And visibility.
void expect_same_linkage(SymbolCheck *check, const SymbolAttributes *source,
                         const SymbolAttributes *target);
void expect_same_section(SymbolCheck *check, const SymbolAttributes *source,
                         const SymbolAttributes *target);
void leave_undecided(SymbolCheck *check, Verdict verdict, const char *reason);
const char *linkage_spelling(Linkage linkage);
uint64_t global_alignment(const SymbolCheck *check, const Global *global);

// symbol_values.c
const char *spell_scalar(Arena *arena, const Constant *scalar);
const char *spell_typed_scalar(Arena *arena, const Constant *scalar);
// Says whether both have semantics. If not, the check is `unsupported` unless their texts agree.
bool compare_texts(SymbolCheck *check, const Global *source, const Global *target);
void check_initialiser(SymbolCheck *check, const Global *source, const Global *target);

// symbol_lists.c. Says whether the target may lack some of the source's constructors or
// destructors.
bool check_structors(SymbolCheck *check, const Module *source, const Module *target,
                     const char *list);
void check_used(SymbolCheck *check, const Module *source, const Module *target, const char *list);

// symbol_annotations.c
void check_annotations(SymbolCheck *check, const Module *source, const Module *target);

#endif
