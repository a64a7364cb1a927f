#include "fuzz/campaign/pipelines.h"

#include <stdlib.h>

typedef struct {
  const char *start, *end; // of the passes, within the command
  const char *separator;
  LIST(const char *) passes;
} Pipeline;

// The first of `stops` that is in no bracket, or the end of the list.
static const char *item_end(const char *at, const char *stops) {
  for (uint32_t depth = 0; *at && (depth || !strchr(stops, *at)); at++) {
    depth += strchr("(<{", *at) != NULL;
    depth -= depth && strchr(")>}", *at);
  }
  return at;
}

// A lone item such as `function(...)` or `builtin.module(...)` only holds the list.
static Pipeline split_list(Arena *arena, const char *start, const char *stops) {
  Pipeline pipeline = {start, start, ","};
  for (const char *at = start;; at = pipeline.end + 1) {
    pipeline.end = item_end(at, stops);
    LIST_PUSH(arena, pipeline.passes, arena_text(arena, at, (size_t)(pipeline.end - at)));
    if (*pipeline.end != ',')
      break;
  }
  const char *bracket = start + strcspn(start, "({");
  bool wraps = pipeline.passes.count == 1 && bracket < pipeline.end && *bracket == '(';
  return wraps ? split_list(arena, bracket + 1, stops) : pipeline;
}

static bool ends_program(const char *word) {
  return !*word || strchr("|&;<>#\n)", word[strspn(word, "0123456789")]);
}

static const char *word_end(const char *at) {
  for (char quote = 0; *at && (quote || !strchr(" \t|&;<>\n", *at)); at++) {
    if (*at == '\\' && at[1] && quote != '\'')
      at++;
    else if (*at == quote)
      quote = 0;
    else if (!quote && strchr("'\"", *at))
      quote = *at;
  }
  return at;
}

// An option takes with it the words that follow and are no options.
static Pipeline split_options(Arena *arena, const char *command) {
  Pipeline pipeline = {.separator = " "};
  const char *option = NULL;
  for (const char *at = command + strspn(command, " \t"); !ends_program(at);
       at = pipeline.end + strspn(pipeline.end, " \t")) {
    pipeline.end = word_end(at);
    if (*at == '-' && pipeline.end > at + 1) {
      option = at;
      pipeline.start = pipeline.start ? pipeline.start : at;
      LIST_PUSH(arena, pipeline.passes, NULL);
    }
    if (option)
      LIST_LAST(pipeline.passes) = arena_text(arena, option, (size_t)(pipeline.end - option));
  }
  return pipeline;
}

static Pipeline split(Arena *arena, const char *command) {
  static const char *const options[] = {"-passes", "-pass-pipeline"};
  for (uint32_t i = 0; i < COUNT_OF(options); i++) {
    const char *option = strstr(command, options[i]);
    const char *list = option ? option + strlen(options[i]) : "";
    if (*list != '=' && *list != ' ')
      continue;
    list += strspn(list, "= ");
    return strchr("'\"", *list) && *list ? split_list(arena, list + 1, ",)'\"")
                                         : split_list(arena, list, ",)'\" \t|&;\n");
  }
  return split_options(arena, command);
}

static const char *join(Arena *arena, const char *command, const Pipeline *pipeline) {
  if (!pipeline->passes.count)
    return command;
  const char *text = arena_text(arena, command, (size_t)(pipeline->start - command));
  for (uint32_t i = 0; i < pipeline->passes.count; i++)
    text = arena_format(arena, "%s%s%s", text, i ? pipeline->separator : "",
                        pipeline->passes.items[i]);
  return arena_format(arena, "%s%s", text, pipeline->end);
}

uint32_t pipeline_length(Arena *arena, const char *command) {
  return split(arena, command).passes.count;
}

const char *pipeline_shuffled(Arena *arena, const char *command, Decisions decisions) {
  Pipeline pipeline = split(arena, command);
  const char **passes = pipeline.passes.items;
  for (uint32_t i = pipeline.passes.count; i > 1; i--) {
    uint32_t other = decide_below(&decisions, i);
    const char *last = passes[i - 1];
    passes[i - 1] = passes[other];
    passes[other] = last;
  }
  return join(arena, command, &pipeline);
}

static int compare_passes(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *pipeline_sorted(Arena *arena, const char *command) {
  Pipeline pipeline = split(arena, command);
  if (pipeline.passes.count)
    qsort((void *)pipeline.passes.items, pipeline.passes.count, sizeof(const char *),
          compare_passes);
  return join(arena, command, &pipeline);
}
