#include "cli/steps/chain.h"

#include "cli/steps/decide.h"
#include "oracle/process/pool.h"
#include "oracle/report/json.h"

// The dumps for one run of the tool should be about this large at most.
enum { GROUP_BYTES = 256 << 20, MOST_IN_GROUP = 200 };

typedef struct {
  Chain *chain;
  uint32_t step;
  const Change *change;
} Question;

typedef struct {
  Walk *walk;
  CheckOptions checker;
  LIST(Chain *) chains;
  LIST(Question) questions;
} Group;

const PassStep *weakest_step(const Chain *chain) {
  const PassStep *weakest = NULL;
  LIST_EACH (step, chain->steps)
    if (!weakest ||
        result_weakness(&step->ruling.result) > result_weakness(&weakest->ruling.result))
      weakest = step;
  return weakest;
}

StepPlace step_place(const Chain *chain, const PassStep *step) {
  return (StepPlace){step->pass, (uint32_t)(step - chain->steps.items) + 1, chain->steps.count};
}

static CheckResult decide_step(void *context, Arena *arena, uint32_t index) {
  const Group *group = context;
  const Question *question = &group->questions.items[index];
  const Chain *chain = question->chain;
  Pair pair = {chain->name};
  CheckResult result =
      decide_change(arena, question->change, chain->name, &group->checker, &pair.trial);
  if (verdict_is_fault(result.verdict))
    docket_report(arena, group->walk->docket, &pair, result,
                  step_place(chain, &chain->steps.items[question->step]));
  return result;
}

static void take_step(void *context, uint32_t index, const Ruling *ruling) {
  const Group *group = context;
  const Question *question = &group->questions.items[index];
  PassStep *step = &question->chain->steps.items[question->step];
  step->ruling = *ruling;
  if (group->walk->is_counted)
    report_step(step->pass, &ruling->result);
}

// The steps between a source and a target prove the same whichever tool made them.
static CacheKey chain_key(const Group *group, const char *name) {
  const Walk *walk = group->walk;
  const char *texts[] = {"chain", walk->docket->source.digest, walk->target->digest,
                         walk->tool->command, name};
  return cache_key(&group->checker, (Strings){texts, COUNT_OF(texts)});
}

static void store_chain(const Group *group, const Chain *chain) {
  json_t *steps = json_array();
  bool is_cacheable = true;
  LIST_EACH (step, chain->steps) {
    is_cacheable &= result_is_cacheable(&step->ruling.result);
    json_t *entry = result_to_entry(&step->ruling.result);
    json_object_set_new(entry, "pass", json_text(step->pass));
    json_array_append_new(steps, entry);
  }
  json_t *entry =
      json_pack("{so so so}", "steps", steps, "absorbed", json_strings(&chain->absorbed), "assumes",
                json_strings(&chain->assumes));
  if (is_cacheable)
    cache_put(chain_key(group, chain->name), json_incref(entry));
  json_decref(entry);
}

static Chain *add_chain(Walk *walk, const char *name) {
  Chain *chain = ARENA_COPY(walk->arena, &(Chain){arena_string(walk->arena, name)}, 1);
  map_put_name(walk->arena, &walk->chains_by_name, name, chain);
  LIST_PUSH(walk->arena, walk->chains, chain);
  return chain;
}

static bool recall_chain(const Group *group, const char *name) {
  Walk *walk = group->walk;
  json_t *entry = cache_get(chain_key(group, name));
  if (!entry)
    return false;
  Chain *chain = add_chain(walk, name);
  chain->absorbed = strings_from_json(walk->arena, json_object_get(entry, "absorbed"));
  chain->assumes = strings_from_json(walk->arena, json_object_get(entry, "assumes"));
  const json_t *steps = json_object_get(entry, "steps");
  for (size_t i = 0; i < json_array_size(steps); i++) {
    PassStep step = {json_member_text(walk->arena, json_array_get(steps, i), "pass"),
                     {result_from_entry(walk->arena, json_array_get(steps, i))}};
    LIST_PUSH(walk->arena, chain->steps, step);
    if (walk->is_counted)
      report_step(step.pass, &step.ruling.result);
  }
  json_decref(entry);
  return true;
}

static void add_questions(Group *group, History *history, Chain *chain) {
  Arena *arena = group->walk->arena;
  Changes changes = changes_of(history, chain->name);
  LIST_EACH (change, changes.list) {
    LIST_PUSH(history->arena, group->questions, (Question){chain, chain->steps.count, change});
    LIST_PUSH(arena, chain->steps, (PassStep){arena_string(arena, change->turn.pass)});
  }
  LIST_EACH (name, changes.absorbed)
    LIST_PUSH(arena, chain->absorbed, arena_string(arena, *name));
  if (changes.calls_defined)
    LIST_PUSH(arena, chain->assumes, "the functions that it calls are compiled rightly");
  if (changes.trusts_library)
    LIST_PUSH(arena, chain->assumes, "library functions have the attributes that LLVM gives them");
}

static void walk_group(Group *group, Strings names) {
  Walk *walk = group->walk;
  const Options *options = walk->docket->options;
  Arena arena = {0};
  LIST_EACH (name, names)
    LIST_PUSH(&arena, group->chains, add_chain(walk, *name));
  Dumps dumps = {0};
  const char *failure =
      walk->failure ? walk->failure : dump_passes(&arena, &walk->dumper, names, &dumps);
  if (failure) {
    walk->failure = arena_string(walk->arena, failure);
    LIST_EACH (chain, group->chains)
      (*chain)->failure = walk->failure;
    report_note("%s: the command is checked in one step, since %s", walk->docket->file, failure);
  } else if (dumps.list.count) {
    History history = history_of(&arena, walk->tool, &walk->docket->source, &dumps, walk->target);
    LIST_EACH (chain, group->chains)
      add_questions(group, &history, *chain);
    hold_hearing(walk->arena, options,
                 &(Hearing){group->questions.count, solver_allowance(2 * options->timeout), group,
                            decide_step, take_step});
  }
  for (uint32_t i = 0; !failure && i < group->chains.count; i++)
    store_chain(group, group->chains.items[i]);
  dumps_release(&dumps);
  arena_free(&arena);
}

const Chain *walk_chain(Walk *walk, const char *name, Strings upcoming) {
  Group group = {walk, options_for_checker(walk->docket->options, true)};
  if (!walk->dumper.tool) {
    walk->dumper = (Dumper){walk->arena, walk->tool, walk->docket->input};
    side_index(walk->arena, &walk->docket->source);
    side_index(walk->arena, walk->target);
  }
  if (map_get_name(&walk->chains_by_name, name) || recall_chain(&group, name))
    return map_get_name(&walk->chains_by_name, name);
  Strings names = {0};
  LIST_PUSH(walk->arena, names, name);
  uint64_t size = dump_size_estimate(&walk->dumper, name);
  LIST_EACH (other, upcoming) {
    if (strings_contain(&names, *other) || map_get_name(&walk->chains_by_name, *other) ||
        recall_chain(&group, *other))
      continue;
    size += dump_size_estimate(&walk->dumper, *other);
    if (size > GROUP_BYTES || (size && names.count >= MOST_IN_GROUP))
      break;
    LIST_PUSH(walk->arena, names, *other);
  }
  walk_group(&group, names);
  return map_get_name(&walk->chains_by_name, name);
}
