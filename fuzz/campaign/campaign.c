// Gives each batch, and each reduction, a fresh worker, which inherits all that has been learnt.
// Batches run side by side, but are merged in order, and one's suspects are settled one at a time
// before the next is merged.
#include "fuzz/campaign/campaign.h"

#include "fuzz/campaign/ledger.h"
#include "oracle/process/system.h"
#include "oracle/support/clock.h"

#include <math.h>
#include <unistd.h>

static const double TICK = 0.05;
// After the time is up, reductions go on for so long, and are then given so long to be written.
static const double GRACE_SECONDS = 1;
static const double LAST_SECONDS = 2;
// A job that takes so long is stuck.
static const double BATCH_SECONDS = 900, TRIAGE_SECONDS = 90;
enum { MOST_LOSSES_IN_A_ROW = 3 };

// A batch that has started and is not merged yet.
typedef struct {
  Batch batch;
  Arena arena;
  LIST(Message) messages;
  bool ended;
} Pending;

typedef struct {
  Pending *pending;
  const Suspect *suspect; // NULL if the job is the batch itself
  bool unreduced;         // the suspect is to be kept as it is
  double started;
} Job;

typedef struct {
  Ledger ledger;
  Worker *workers;
  Job *jobs; // of each worker
  const Job *starting;
  Pending pending[LONGEST_LAG + 1];
  Batch next;
  uint64_t merged; // how many batches
  bool triaging;
  uint32_t losses; // of batches, in a row
  double stop_time;
} Schedule;

// The parent hurries its workers with SIGUSR1.
static volatile sig_atomic_t interrupted, hurry;

static void on_signal(int signal) { *(signal == SIGUSR1 ? &hurry : &interrupted) = 1; }

static void catch_signals(void) {
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
  sigaction(SIGUSR1, &action, NULL);
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  interrupted = hurry = 0;
}

static Pending *pending_batch(Schedule *schedule, uint64_t number) {
  return &schedule->pending[number % COUNT_OF(schedule->pending)];
}

static void do_job(void *context) {
  const Schedule *schedule = context;
  const Job *job = schedule->starting;
  const Ledger *ledger = &schedule->ledger;
  hurry |= job->unreduced;
  if (ledger->campaign->aim.vary_passes)
    plan_order_passes(&ledger->plan, &job->pending->batch, &ledger->campaign->rewriter);
  if (job->suspect)
    triage_suspect(ledger->campaign, &ledger->plan, &job->pending->batch, job->suspect, &hurry);
  else
    try_batch(ledger->campaign, &ledger->plan, &job->pending->batch);
}

static void start_job(Schedule *schedule, uint32_t slot, Job job) {
  job.started = clock_seconds();
  schedule->jobs[slot] = job;
  schedule->starting = &schedule->jobs[slot];
  worker_start(&schedule->workers[slot], do_job, schedule);
}

// Merges the batches whose turn it is. Returns true if it has given the slot a suspect to reduce.
static bool merge(Schedule *schedule, uint32_t slot) {
  while (!schedule->triaging && schedule->merged < schedule->next.number) {
    Pending *pending = pending_batch(schedule, schedule->merged);
    if (!pending->ended)
      break;
    LIST_EACH (message, pending->messages)
      ledger_take(&schedule->ledger, &pending->batch, *message);
    pending->messages.count = 0;
    const Suspect *suspect = ledger_next_suspect(&schedule->ledger, &pending->batch,
                                                 clock_seconds() > schedule->stop_time);
    if (suspect) {
      schedule->triaging = true;
      start_job(schedule, slot, (Job){pending, suspect});
      return true;
    }
    arena_free(&pending->arena);
    schedule->merged++;
  }
  return false;
}

static void employ(Schedule *schedule, uint32_t slot) {
  Batch batch = schedule->next;
  if (merge(schedule, slot) || !batch.size || batch.horizon > schedule->merged ||
      clock_seconds() > schedule->stop_time)
    return;
  Pending *pending = pending_batch(schedule, batch.number);
  *pending = (Pending){batch};
  plan_fill_batch(&pending->arena, &schedule->ledger.plan, &pending->batch);
  schedule->next = plan_next_batch(&schedule->ledger.plan, &batch);
  start_job(schedule, slot, (Job){pending});
}

static void finish_job(Schedule *schedule, uint32_t slot) {
  Job job = schedule->jobs[slot];
  Ledger *ledger = &schedule->ledger;
  const char *why = worker_finish(&schedule->workers[slot], &job.pending->arena).phrase;
  job.pending->ended = true;
  if (why && job.suspect && !job.unreduced) {
    start_job(schedule, slot, (Job){job.pending, job.suspect, .unreduced = true});
    return;
  }
  if (job.suspect)
    schedule->triaging = false;
  else
    schedule->losses = why ? schedule->losses + 1 : 0;
  if (!why || clock_seconds() > schedule->stop_time)
    return;
  const char *loss = arena_format(ledger->plan.arena, "%s was lost, as its worker %s",
                                  job.suspect ? "a failing program" : "a batch of programs", why);
  if (schedule->losses >= MOST_LOSSES_IN_A_ROW)
    ledger->error = loss;
  else
    ledger->campaign->on_note(ledger->campaign->context, loss);
}

static void attend(Schedule *schedule, uint32_t slot) {
  Worker *worker = &schedule->workers[slot];
  const Job *job = &schedule->jobs[slot];
  for (Message message; worker_receive(worker, &message);) {
    if (ledger_take_at_once(&schedule->ledger, message))
      continue;
    if (job->suspect) {
      ledger_take(&schedule->ledger, &job->pending->batch, message);
      continue;
    }
    message.bytes = arena_text(&job->pending->arena, message.bytes, message.size);
    LIST_PUSH(&job->pending->arena, job->pending->messages, message);
  }
  double now = clock_seconds();
  if (worker->ended || (!job->suspect && now > schedule->stop_time))
    finish_job(schedule, slot);
  else if (now - job->started > (job->suspect ? TRIAGE_SECONDS : BATCH_SECONDS))
    worker_kill(worker, LOSS_TIME);
  else if (job->suspect && process_megabytes(worker->pid) >
                               process_megabytes(getpid()) + schedule->ledger.campaign->megabytes)
    worker_kill(worker, LOSS_MEMORY);
  else if (hurry)
    kill(worker->pid, SIGUSR1);
}

// Returns false once the campaign is over.
static bool step(Schedule *schedule) {
  uint32_t slots = schedule->ledger.campaign->jobs;
  bool busy = false;
  for (uint32_t slot = 0; slot < slots; slot++) {
    if (!schedule->workers[slot].pid)
      employ(schedule, slot);
    busy |= schedule->workers[slot].pid != 0;
  }
  if (!busy)
    return false;
  workers_wait(schedule->workers, slots, TICK);
  double now = clock_seconds();
  if (interrupted)
    schedule->stop_time = MIN(schedule->stop_time, now);
  hurry = now > schedule->stop_time + GRACE_SECONDS;
  for (uint32_t slot = 0; slot < slots; slot++)
    if (schedule->workers[slot].pid)
      attend(schedule, slot);
  return now < schedule->stop_time + GRACE_SECONDS + LAST_SECONDS;
}

const char *campaign_run(Arena *arena, Campaign *campaign, Progress *progress) {
  double started = clock_seconds();
  Schedule *schedule = ARENA_NEW(arena, Schedule);
  Ledger *ledger = &schedule->ledger;
  ledger_open(ledger, arena, campaign, progress);
  if (ledger->error)
    return ledger->error;
  catch_signals();
  schedule->workers = ARENA_ARRAY(arena, Worker, campaign->jobs);
  schedule->jobs = ARENA_ARRAY(arena, Job, campaign->jobs);
  schedule->next = plan_next_batch(&ledger->plan, NULL);
  schedule->stop_time = campaign->seconds > 0 ? started + campaign->seconds : INFINITY;
  while (!ledger->error && step(schedule)) {
    progress->seconds = clock_seconds() - started;
    campaign->on_progress(campaign->context, progress);
  }
  for (uint32_t slot = 0; slot < campaign->jobs; slot++)
    if (schedule->workers[slot].pid)
      worker_finish(&schedule->workers[slot], arena);
  for (size_t i = 0; i < COUNT_OF(schedule->pending); i++)
    arena_free(&schedule->pending[i].arena);
  ledger_close(ledger);
  progress->was_interrupted = interrupted;
  progress->seconds = clock_seconds() - started;
  return ledger->error;
}
