// Tells faults apart by their cause, so that each is reduced and reported once.
#ifndef FOLDCHECK_FINDINGS_CAUSE_H
#define FOLDCHECK_FINDINGS_CAUSE_H

#include "fuzz/coverage/coverage.h"
#include "oracle/check/strings.h"
#include "rewrites/tool/rewriter.h"

#include <jansson.h>

// Blocks that are particular to a fault (signature.h).
typedef struct {
  uint64_t build;
  Blocks blocks;
} Signature;

// A reduced fault.
typedef struct {
  Verdict verdict;
  const Module *program;
  // Faults with the same identity have one cause. It names the guilty built-in rewrites or pattern,
  // or the assertion that failed, or else the operations that matter in the source and the target.
  const char *identity;
  Strings rewrites; // the guilty ones
  uint64_t stack;   // of the tool's failure, or 0 (tool/stack.h)
  bool hung;
  bool is_disputed; // the guilty pass does it on purpose, which the whole pipeline may not show
  // It needs a whole batch, or did not recur. Its program then says nothing of its cause.
  bool is_unreduced;
  uint64_t horizon; // the first horizon (campaign/plan.h) from which it may be used
  const char *pass; // the guilty one, or NULL
  Signature signature;
  bool needs_poison; // in its input
} Example;
typedef LIST(Example) Examples;

// In order of name, and less those that only move values about, unless there are no others.
Strings essential_operations(Arena *arena, const Function *function);
const char *spaced_list(Arena *arena, Strings names);
// The names of the operations that matter, in order, such as "llvm.add llvm.xor => llvm.sub".
const char *trial_operations(Arena *arena, const Trial *trial);

// If the target has the source's operations, and is wrong for a promise that it makes about them,
// how that is broken. Else NULL.
const char *broken_promise(Arena *arena, const Trial *trial, const CheckResult *result);

// Whether `other` has lost the operations that `reduced` lost and holds those of its target, or
// fails in the same way.
bool trial_folds_alike(Arena *arena, const Trial *reduced, const Trial *other);

// Whether the counterexample has poison or undef among its inputs.
bool result_takes_poison(const CheckResult *result);

bool examples_share_cause(Arena *arena, const Example *known, const Example *fresh);

// What the tool did in a batch, in case it does not do so again. Any member may be NULL.
typedef struct {
  const char *source, *target; // as text
  const char *reason, *errors;
  bool needs_batch; // `source` is one on which the tool failed, though on none of its programs
} Sighting;

// A fault that is not reduced yet.
typedef struct {
  Verdict verdict;
  const Module *program;
  Strings fired;
  Sighting seen;
  bool spares_poison; // it is known to be wrong on an input that has none
} Suspect;

// All of a suspect but its program.
json_t *suspect_to_json(const Suspect *suspect);
Suspect suspect_from_json(Arena *arena, const json_t *object);

// Whether the suspect most likely fails for the example's cause.
bool example_explains(Arena *arena, const Example *example, const Suspect *suspect);

// Whether it would, were its constants others.
bool example_has_shape_of(Arena *arena, const Example *example, const Suspect *suspect);

typedef enum {
  LIKENESS_NONE,
  LIKENESS_OPERATIONS,  // it holds the example's operations
  LIKENESS_INGREDIENTS, // and also those of reduce/ingredients.h
} Likeness;

// How far a suspect that the example does not explain may yet have its cause.
Likeness example_likeness(Arena *arena, const Example *example, const Suspect *suspect);

// All of an example but its program and its place in a campaign.
json_t *example_to_json(const Example *example);
// Returns false if the object is no example's.
bool example_from_json(Arena *arena, const json_t *object, Example *example);

#endif
