// The order of the passes in a command. They are the items of its `-passes=` or `--pass-pipeline=`
// list, or else the options of its first program.
#ifndef FOLDCHECK_CAMPAIGN_PIPELINES_H
#define FOLDCHECK_CAMPAIGN_PIPELINES_H

#include "fuzz/generate/decisions.h"

uint32_t pipeline_length(Arena *arena, const char *command);
const char *pipeline_shuffled(Arena *arena, const char *command, Decisions decisions);
// Equal for commands that differ only in the order of their passes.
const char *pipeline_sorted(Arena *arena, const char *command);

#endif
