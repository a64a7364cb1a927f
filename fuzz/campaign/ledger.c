#include "fuzz/campaign/ledger.h"

#include "fuzz/campaign/corpus.h"
#include "fuzz/campaign/pipelines.h"
#include "fuzz/findings/store.h"
#include "oracle/process/pool.h"
#include "oracle/report/json.h"
#include "oracle/support/clock.h"
#include "oracle/support/random.h"

#include <math.h>

enum { PROGRAMS_PER_DOUBT = 5000, FIRST_DOUBTS = 6, RESERVED_DOUBTS = 8, DOUBTS_PER_FINDING = 4 };

static bool is_under_test(const Ledger *ledger, const char *tested) {
  Arena *arena = ledger->plan.arena;
  const char *name = rewriter_name(&ledger->campaign->rewriter);
  if (ledger->campaign->aim.vary_passes)
    return strcmp(pipeline_sorted(arena, tested), pipeline_sorted(arena, name)) == 0;
  return strcmp(tested, name) == 0;
}

typedef struct {
  Ledger *ledger;
  Findings findings;
} Review;

static void replay_finding(void *context, Arena *arena, uint32_t index) {
  const Review *review = context;
  Campaign *campaign = review->ledger->campaign;
  const Finding *finding = &review->findings.items[index];
  Rewriter rewriter = campaign->rewriter;
  if (campaign->aim.vary_passes && finding->by_tool &&
      is_under_test(review->ledger, finding->tested))
    rewriter.tool.command = finding->tested;
  if (finding_remains(arena, &(Minimiser){&rewriter, campaign_checker(campaign)}, finding))
    pool_send(0, NULL, 0);
}

static void keep_example(void *context, uint32_t index, Message message) {
  (void)message;
  const Review *review = context;
  Plan *plan = &review->ledger->plan;
  LIST_PUSH(plan->arena, plan->examples, review->findings.items[index].example);
}

static void lose_example(void *context, uint32_t index, Loss loss) {
  (void)context, (void)index, (void)loss;
}

// Findings in the campaign's own folder count only if they are of the same command. One whose bug
// is fixed never counts, or it would hide the next bug of its shape.
static const char *load_known(Ledger *ledger, const char *folder, bool any_command) {
  Plan *plan = &ledger->plan;
  Findings findings = {0};
  Review review = {ledger};
  const char *error = store_load(plan->arena, folder, &findings);
  LIST_EACH (finding, findings)
    if (any_command || is_under_test(ledger, finding->tested))
      LIST_PUSH(plan->arena, review.findings, *finding);
  const Campaign *campaign = ledger->campaign;
  pool_run(
      &(Pool){review.findings.count, campaign->jobs,
              solver_allowance(campaign->checker.seconds + campaign->rewriter.tool.limits.seconds),
              campaign->megabytes, &review, replay_finding, keep_example, lose_example});
  ledger->progress->known = plan->examples.count;
  return error;
}

static void open_coverage(Ledger *ledger) {
  Campaign *campaign = ledger->campaign;
  Plan *plan = &ledger->plan;
  const char *why_not = NULL;
  plan->coverage = coverage_open(plan->arena, &campaign->rewriter.tool,
                                 plan->grounds.items[0].vocabulary->language, &why_not);
  ledger->progress->has_coverage = plan->coverage;
  if (!plan->coverage)
    campaign->on_note(
        campaign->context,
        arena_format(plan->arena, "going on without coverage of the tool: %s", why_not));
}

static const char *prepare(Ledger *ledger) {
  Campaign *campaign = ledger->campaign;
  Plan *plan = &ledger->plan;
  const char *error =
      choose_grounds(plan->arena, &campaign->rewriter, &campaign->aim, &plan->grounds);
  if (!error && campaign->rewriter.tool.command)
    open_coverage(ledger);
  plan_begin(plan);
  LIST_EACH (folder, campaign->known)
    error = error ? error : load_known(ledger, *folder, true);
  error = error ? error : store_prepare(plan->arena, campaign->out);
  const char *damage = error ? NULL : load_known(ledger, campaign->out, false);
  if (damage)
    campaign->on_note(campaign->context, damage);
  return error || !campaign->corpus ? error : corpus_load(plan, campaign->corpus);
}

void ledger_open(Ledger *ledger, Arena *arena, Campaign *campaign, Progress *progress) {
  uint64_t share = campaign->count / campaign->shards +
                   (campaign->shard < campaign->count % campaign->shards ? 1 : 0);
  *ledger = (Ledger){campaign, progress,
                     .plan = {arena, random_stream(campaign->seed, campaign->shard).state,
                              campaign->count ? share : UINT64_MAX}};
  // A large corpus must leave most of the time for new programs.
  double deadline = campaign->seconds > 0 ? clock_seconds() + campaign->seconds / 4 : INFINITY;
  ledger->error = prepare(ledger);
  if (!ledger->error)
    corpus_trace(&ledger->plan, &campaign->rewriter.tool, deadline);
  progress->blocks = ledger->plan.blocks_known;
}

void ledger_close(Ledger *ledger) { arena_free(&ledger->arena); }

static void add_counts(Counts *total, Message message) {
  Counts counts;
  memcpy(&counts, message.bytes, sizeof counts);
  total->programs += counts.programs;
  total->changed += counts.changed;
  total->disputed += counts.disputed;
  total->passed_over += counts.passed_over;
  for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
    total->verdicts[verdict] += counts.verdicts[verdict];
}

bool ledger_take_at_once(Ledger *ledger, Message message) {
  Campaign *campaign = ledger->campaign;
  switch (message.tag) {
  case SENT_COUNTS:
    add_counts(&ledger->progress->counts, message);
    return true;
  case SENT_FIXPOINT:
    campaign->rewriter.tool.missed_fixpoint = true;
    campaign->on_note(campaign->context, fixpoint_advice);
    return true;
  case SENT_PACE: {
    double pace;
    memcpy(&pace, message.bytes, sizeof pace);
    tool_note_pace(&campaign->rewriter.tool, pace);
    return true;
  }
  case SENT_NOTE:
    campaign->on_note(campaign->context, message.bytes);
    return true;
  case SENT_ERROR:
    ledger->error = arena_string(ledger->plan.arena, message.bytes);
    return true;
  default:
    return false;
  }
}

static void take_harvest(Ledger *ledger, const Batch *batch, const Harvest *harvest) {
  harvest_add(plan_harvest(&ledger->plan, batch->number), harvest);
  harvest_add(&ledger->progress->harvest, harvest);
}

static void credit(Ledger *ledger, const Batch *batch, Strategy strategy, Yield yield) {
  Harvest harvest = {0};
  harvest.of[strategy] = yield;
  take_harvest(ledger, batch, &harvest);
}

static void take_signs(Ledger *ledger, const Batch *batch, Message message) {
  const uint64_t *signs = arena_copy(&ledger->arena, message.bytes, message.size);
  const uint64_t *learnt = NULL;
  for (size_t i = 0; i < message.size / sizeof *signs; i++)
    if (plan_learn_sign(&ledger->plan, signs[i], batch->number + 1))
      learnt = &signs[i];
  ledger->progress->blocks = ledger->plan.blocks_known;
  Bytes packed = ledger->program;
  if (!learnt || message.tag != SENT_SIGNS ||
      !plan_keep(&ledger->plan, batch->ground, packed, batch->number + 1))
    return;
  credit(ledger, batch, ledger->strategy, (Yield){.kept = 1});
  const char *corpus = ledger->campaign->corpus;
  if (corpus && !ledger->error)
    ledger->error = corpus_save(&ledger->plan, corpus, batch->ground, *learnt, packed);
}

static void take_suspect(Ledger *ledger, const json_t *object) {
  Suspect suspect = suspect_from_json(&ledger->arena, object);
  suspect.program = unpack_program(&ledger->arena, ledger->program.items, ledger->program.count);
  LIST_PUSH(&ledger->arena, ledger->origins, ledger->strategy);
  if (suspect.program)
    LIST_PUSH(&ledger->arena, ledger->suspects, suspect);
  else
    ledger->error = "a failing program cannot be unpacked, which is a fault of foldcheck";
}

static void take_example(Ledger *ledger, const Batch *batch, json_t *record) {
  Plan *plan = &ledger->plan;
  Example example = {0};
  if (example_from_json(plan->arena, record, &example)) {
    example.program = unpack_program(plan->arena, ledger->program.items, ledger->program.count);
    example.horizon = batch->number + 1;
    if (example.program)
      LIST_PUSH(plan->arena, plan->examples, example);
  }
  if (json_object_get(record, "path")) {
    ledger->progress->findings++;
    credit(ledger, batch, ledger->origins.items[ledger->suspects_taken - 1], (Yield){.found = 1});
    ledger->campaign->on_finding(ledger->campaign->context, example.verdict, record, ledger->text);
  }
}

void ledger_take(Ledger *ledger, const Batch *batch, Message message) {
  if (message.tag == SENT_HARVEST) {
    take_harvest(ledger, batch, arena_copy(&ledger->arena, message.bytes, message.size));
  } else if (message.tag == SENT_PROGRAM) {
    ledger->program =
        (Bytes){arena_copy(&ledger->arena, message.bytes, message.size), (uint32_t)message.size};
  } else if (message.tag == SENT_STRATEGY) {
    memcpy(&ledger->strategy, message.bytes, sizeof ledger->strategy);
  } else if (message.tag == SENT_TEXT) {
    ledger->text = arena_string(&ledger->arena, message.bytes);
  } else if (message.tag == SENT_SIGNS || message.tag == SENT_IDLE_SIGNS) {
    take_signs(ledger, batch, message);
  } else {
    json_t *value = json_loads(message.bytes, 0, NULL);
    if (message.tag == SENT_SUSPECT)
      take_suspect(ledger, value);
    else
      take_example(ledger, batch, value);
    json_decref(value);
  }
}

// A fault that merely holds a known cause's operations often reduces to that cause, but late in a
// campaign nearly every new fault does hold some. So they share an allowance that grows with the
// programs and the findings, and those that lack one of the cause's ingredients have the first
// claim on it.
static bool is_worth_reducing(Ledger *ledger, const Batch *batch, const Suspect *suspect,
                              bool only_certain) {
  Likeness closest = LIKENESS_NONE;
  LIST_EACH (example, ledger->plan.examples) {
    if (example_explains(&ledger->arena, example, suspect))
      return false;
    Likeness likeness = example_likeness(&ledger->arena, example, suspect);
    closest = MAX(closest, likeness);
  }
  if (closest == LIKENESS_NONE)
    return true;
  uint64_t allowance = batch->first / PROGRAMS_PER_DOUBT + FIRST_DOUBTS +
                       (uint64_t)DOUBTS_PER_FINDING * ledger->progress->findings +
                       (closest == LIKENESS_OPERATIONS ? RESERVED_DOUBTS : 0);
  if (only_certain || ledger->doubts >= allowance)
    return false;
  ledger->doubts++;
  return true;
}

const Suspect *ledger_next_suspect(Ledger *ledger, const Batch *batch, bool only_certain) {
  while (ledger->suspects_taken < ledger->suspects.count) {
    const Suspect *suspect = &ledger->suspects.items[ledger->suspects_taken++];
    if (is_worth_reducing(ledger, batch, suspect, only_certain))
      return suspect;
  }
  ledger->suspects.count = ledger->suspects.capacity = ledger->suspects_taken = 0;
  ledger->origins.count = ledger->origins.capacity = 0;
  arena_reset(&ledger->arena);
  return NULL;
}
