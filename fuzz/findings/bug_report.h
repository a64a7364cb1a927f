// A finding as its readers get it.
#ifndef FOLDCHECK_FINDINGS_BUG_REPORT_H
#define FOLDCHECK_FINDINGS_BUG_REPORT_H

#include "fuzz/findings/minimise.h"

// Both programs as text, and the names of their files. There may be no target.
typedef struct {
  const char *source, *source_file;
  const char *target, *target_file;
} Exhibits;

Exhibits fault_exhibits(Arena *arena, const Fault *fault);
// Markdown for a bug tracker. `version` is the tool's, or NULL.
const char *bug_report(Arena *arena, const Minimiser *minimiser, const Fault *fault,
                       const Example *example, const char *version);

#endif
