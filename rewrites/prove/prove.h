// Proving a rewrite sound: a rule for all inputs, constants and widths, and a structural rewrite
// for each of its shapes. These call Z3, so see solver/context.h on forking.
#ifndef FOLDCHECK_REWRITES_PROVE_PROVE_H
#define FOLDCHECK_REWRITES_PROVE_PROVE_H

#include "rewrites/rewrite.h"
#include "rewrites/rules/rule.h"

typedef struct {
  // `wrong` comes with the replay of `example`, and `vacuous` means that the rule never fires on a
  // source that is defined.
  CheckResult result;
  const char *widths; // what a rule's verdict covers: "all", or such as "1-64"; NULL for a fault
  uint32_t shapes;    // how many a structural rewrite changed

  // For a rule's fault: @src and @tgt, or @src alone if it crashes. For a structural rewrite's: a
  // program that it gets wrong, and what it makes of that, if anything.
  const Module *example, *rewritten;
  // With a rule's example, which `unknown` may have too: its types, and the value of each of
  // Rule.constants.
  Typing typing;
  const Bits *constants;
} Proof;

// `options->seconds` is for each case (rules/modifiers.h). All of the result is in `arena`.
Proof prove_rule(Arena *arena, const Rule *rule, const CheckOptions *options);
// Only looks for a fault, and soon gives up: the verdict is a fault or else `tested`.
Proof test_rule(Arena *arena, const Rule *rule, const CheckOptions *options);

// Looks for types at which `matcher` fires and the target of `rule`, which has the same source, is
// not valid IR. The verdict is `invalid` or else `tested`.
Proof find_ill_typed_target(Arena *arena, const Rule *matcher, const Rule *rule,
                            const CheckOptions *options);

// For a structural rewrite, `options->seconds` is for each function of each shape.
Proof prove_rewrite(Arena *arena, const Rewrite *rewrite, const CheckOptions *options);

#endif
