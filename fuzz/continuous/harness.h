// What the harnesses of libFuzzer and AFL++ have in common, whichever engine runs them.
#ifndef FOLDCHECK_CONTINUOUS_HARNESS_H
#define FOLDCHECK_CONTINUOUS_HARNESS_H

#include "fuzz/generate/vocabulary.h"
#include "rewrites/rewrite.h"
#include "rewrites/rules/rule.h"

typedef enum {
  HARNESS_REWRITES,
  HARNESS_EVALUATORS,
  HARNESS_RULE_PARSER,
  HARNESS_LLVM,
  HARNESS_MLIR
} HarnessKind;

// One thing for inputs to be about: a rewrite, or a dialect.
typedef struct {
  const Vocabulary *whole;
  const Vocabulary *narrowed; // to the operations that the rewrite looks for
  const Rule *rule;           // may be NULL
} Theme;

// Rewrites that are applied together.
typedef struct {
  const char *list; // as `--rules` spells it
  Rewrites rewrites;
} RewriteSet;

typedef struct {
  const char *name;
  HarnessKind kind;
  LIST(Theme) themes;
  LIST(RewriteSet) sets; // several, where two rewrites are for one operation
  const char *passes;    // of LLVM or MLIR
  uint32_t solver_share; // one input in this many goes to Z3; 0 for none
  uint32_t large_share;  // one large program in this many is run
  // Tells the engine of something that it should count as coverage. May be NULL.
  void (*note)(uint64_t sign);
} Harness;

// The names, with spaces between.
const char *harness_names(Arena *arena);
// Reads the FOLDCHECK_ variables of the environment. Returns NULL after setting `*error`.
Harness *harness_open(Arena *arena, const char *name, const char **error);

// What an input gets depends on its bytes alone, so that every report can be replayed.
typedef struct {
  const uint8_t *bytes;
  size_t size;
} Input;

static inline uint64_t input_hash(Input input) { return hash_bytes(input.bytes, input.size, 0); }

// A large program takes as long to run as many small ones, and most faults show in a small one.
typedef enum { EFFORT_RUN_IF_SMALL, EFFORT_RUN, EFFORT_SOLVE } Effort;
Effort harness_effort(const Harness *harness, Input input);

static inline const RewriteSet *harness_rewrites(const Harness *harness, Input input) {
  return &harness->sets.items[(input_hash(input) >> 32) % harness->sets.count];
}

// Each of these tests one input, and returns NULL or the report of a fault.
const char *test_rewrites(Arena *arena, const Harness *harness, Input input);
const char *test_evaluators(Arena *arena, const Harness *harness, Input input);
const char *test_rule_parser(Arena *arena, const Harness *harness, Input input);
// test_compiler is in compiler.h, since it alone links LLVM and MLIR.

#endif
