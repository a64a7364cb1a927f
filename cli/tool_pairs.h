// The pairs of functions that an outside tool makes of one chunk of input.
#ifndef FOLDCHECK_CLI_TOOL_PAIRS_H
#define FOLDCHECK_CLI_TOOL_PAIRS_H

#include "cli/docket.h"

// With a baseline, only those on which the two differ. A command that is of no use on the chunk is
// tallied, and is an error at once if there is no other chunk.
// It fills in the docket's sides.
Pairs pairs_by_tool(Arena *arena, const Salvage *source, Rewriter *rewriter, bool is_only_chunk,
                    Docket *docket);

// A local function may rightly be fitted to its callers. Returns `wrong` as it is only if the tool
// also gets the function wrong when anyone may call it.
CheckResult confirm_local_fault(Arena *arena, const Rewriter *rewriter, const Function *source,
                                const CheckOptions *checker, const CheckResult *wrong);

// The verdict where a local function is wrong by itself, but perhaps not for its callers.
CheckResult result_for_callers(void);

#endif
