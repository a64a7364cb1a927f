// Matching a rule's source against a program, and deciding whether the rule fires there.
//
// The program's instructions may be less defined than the pattern's: they may have more flags, and
// poison or undef lanes in their constants. The pattern then refines them, so the target does too,
// provided that it builds such instructions afresh.
#ifndef FOLDCHECK_REWRITES_RULES_MATCH_H
#define FOLDCHECK_REWRITES_RULES_MATCH_H

#include "rewrites/rules/build.h"
#include "rewrites/rules/modifiers.h"

typedef struct Lineage Lineage;

// What the engine keeps track of for each value.
typedef struct {
  uint32_t uses;
  BlockId block;          // of its instruction
  ValueId successor;      // what has replaced it, or itself
  const Lineage *lineage; // the rules that made it
  bool erased;
} Tracked;

typedef struct {
  Function *function;
  LIST(Tracked) values; // by ValueId
} Subject;

// Brings an instruction's operands up to date with what has replaced them.
void subject_refresh(const Subject *subject, const Instr *instr);

typedef struct {
  Arena *scratch;
  const Subject *subject;
  const Rule *rule;
  const Type *shape;
  const Type **typing;
  NodeValues *values; // by node
  ModifierValues modifiers;
} Match;

// Calls `accept` with each way in which the source's operations match at `root`, commuted operands
// included, until it returns true. Constants are bound, but their values are not looked at.
bool match_each(Arena *scratch, const Subject *subject, const Rule *rule, const Instr *root,
                bool (*accept)(void *context, const Match *match), void *context);

typedef enum { FIRING_NONE, FIRING_BUILT, FIRING_TRAPS } FiringKind;

typedef struct {
  FiringKind kind;
  // For FIRING_BUILT: verified instructions that are in no block yet, and the root's new results.
  Instrs instrs;
  NodeValues results;
} Firing;

// Checks the constants and the condition in every lane, and builds the target if they hold.
Firing match_fire(const Match *match);

#endif
