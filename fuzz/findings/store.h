// Findings on disk. Each is a folder that appears whole or not at all, with src.EXT, tgt.EXT,
// report.md and finding.json.
#ifndef FOLDCHECK_FINDINGS_STORE_H
#define FOLDCHECK_FINDINGS_STORE_H

#include "fuzz/findings/minimise.h"

typedef struct {
  const char *path, *file; // of its folder and its source
  const char *tested;      // the command or the list of rules
  bool by_tool;
  const char *lowering; // may be NULL
  CheckOptions checker; // what the verdict rests on
  Example example;
} Finding;
typedef LIST(Finding) Findings;

// Whether the rewriter, leaving any baseline aside, still gives it its verdict.
bool finding_remains(Arena *arena, const Minimiser *minimiser, const Finding *finding);

// Each of these returns NULL, or a message that says what failed.

// Makes the folder, checks that it takes files, and clears away what killed runs left half done.
const char *store_prepare(Arena *arena, const char *folder);
// Adds the findings at any depth in a folder to the list, but for any that is damaged. The folder
// may itself be one finding.
const char *store_load(Arena *arena, const char *folder, Findings *findings);
// Writes a finding, and sets `*record` to the JSON object that describes it, with its "path".
const char *store_fault(Arena *arena, const char *folder, const Minimiser *minimiser,
                        const Fault *fault, const Example *example, json_t **record);
// Copies a finding from another folder, less any links in it, and updates its path.
const char *store_copy(Arena *arena, const char *folder, Finding *finding);

#endif
