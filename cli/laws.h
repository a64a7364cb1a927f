// Examples of folds, and the rules that they are instances of.
#ifndef FOLDCHECK_CLI_LAWS_H
#define FOLDCHECK_CLI_LAWS_H

#include "cli/options.h"
#include "rewrites/infer/law.h"

typedef struct {
  const char *name; // fit for a rule
  const char *file;
  const Function *source, *target;
} FoldExample;
typedef LIST(FoldExample) FoldExamples;

// Whether the argument is a folder, or a file of IR that holds no PDL patterns.
bool names_example(Arena *arena, const char *argument);
// Adds the pairs of a finding's folder, of a file with @src and @tgt, or of two files if `second`
// is not NULL. Returns NULL, or what is wrong.
const char *read_examples(Arena *arena, const char *first, const char *second,
                          FoldExamples *examples);

// What a rule file says of the inference, and then the rule.
const char *inferred_text(Arena *arena, const InferredRule *inferred);
const char *law_text(Arena *arena, const Law *law);

// Adds to the report.md of each finding when its fold is right, where that is found within a few
// seconds. The process must not have used Z3.
void add_laws_to_reports(const Options *options, Strings findings, double run_seconds);

#endif
