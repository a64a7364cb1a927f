#include "rewrites/tool/rewriter.h"

#include "oracle/ir/program.h"
#include "rewrites/tool/link.h"
#include "rewrites/tool/lower.h"

const char *rewriter_trouble(Arena *arena, Rewriter *rewriter, Language language) {
  Tool *const tools[] = {&rewriter->tool, &rewriter->baseline, &rewriter->lowering};
  for (size_t i = 0; i < COUNT_OF(tools); i++) {
    const char *trouble = tools[i]->command ? tool_trouble(arena, tools[i], language) : NULL;
    if (trouble)
      return trouble;
  }
  return NULL;
}

// The checker would otherwise meet the globals of every program in the batch.
static const Function *out_of_batch(Arena *arena, const Function *function) {
  bool alone = !function || function->unsupported || !function->module->globals.count;
  return alone ? function : module_extract(arena, function)->functions.items[0];
}

typedef LIST(uint32_t) Indexes;

static void run_together(Arena *arena, Isolation isolation, Module *const *programs, Indexes group,
                         Trial *trials) {
  const Module *first = programs[group.items[0]];
  bool alone = group.count == 1;
  Module *batch = module_copy_header(arena, first);
  isolation.module = alone ? first : batch;
  LIST_EACH (index, group)
    LIST_PUSH(arena, isolation.subjects,
              alone ? program_subject(first) : link_program(batch, programs[*index], *index));
  const Outcome *outcomes = isolate_failures(arena, &isolation);
  for (uint32_t i = 0; i < group.count; i++) {
    Trial trial = trial_of(arena, isolation.subjects.items[i], outcomes[i]);
    if (!alone) {
      trial.source = out_of_batch(arena, trial.source);
      trial.target = out_of_batch(arena, trial.target);
    }
    trials[group.items[i]] = trial;
  }
}

// With no command, the rewrites are applied.
static Trial *try_programs(Arena *arena, Tool *tool, const Rewrites *rewrites,
                           Module *const *programs, uint32_t count, Patience patience) {
  Trial *trials = ARENA_ARRAY(arena, Trial, count);
  Indexes waiting = {0};
  for (uint32_t i = 0; i < count; i++) {
    const Function *subject = programs[i] ? program_subject(programs[i]) : NULL;
    if (!subject)
      trials[i].outcome = (Outcome){.kind = OUTCOME_UNTRIED, .reason = "it was passed over"};
    else if (tool->command)
      LIST_PUSH(arena, waiting, i);
    else
      trials[i] = trial_of(arena, subject, apply_rewrites(arena, rewrites, programs[i]));
  }
  while (waiting.count) {
    Indexes group = {0};
    Indexes others = {0};
    LIST_EACH (index, waiting)
      if (link_compatible(programs[*index], programs[waiting.items[0]]))
        LIST_PUSH(arena, group, *index);
      else
        LIST_PUSH(arena, others, *index);
    run_together(arena, (Isolation){tool, .patience = patience}, programs, group, trials);
    waiting = others;
  }
  return trials;
}

Trial *rewrite_programs(Arena *arena, Rewriter *rewriter, Module *const *programs, uint32_t count,
                        Patience patience) {
  Trial *trials =
      try_programs(arena, &rewriter->tool, &rewriter->rewrites, programs, count, patience);
  Lowering lowering = {arena, &rewriter->lowering};
  for (uint32_t i = 0; i < count; i++)
    lower_trial(&lowering, &trials[i]);
  if (!rewriter->baseline.command)
    return trials;
  Trial *baselines =
      try_programs(arena, &rewriter->baseline, NULL, programs, count, (Patience){patience.runs});
  for (uint32_t i = 0; i < count; i++) {
    lower_trial(&lowering, &baselines[i]);
    trials[i].baseline = &baselines[i];
  }
  return trials;
}
