// Runs numbered tasks in worker processes and hands back their results in order. A task that
// crashes, overruns or takes too much memory is lost alone. The rules of worker.h hold.
#ifndef FOLDCHECK_PROCESS_POOL_H
#define FOLDCHECK_PROCESS_POOL_H

#include "oracle/process/worker.h"

typedef struct {
  uint32_t count; // of tasks
  uint32_t jobs;
  double seconds;     // for one task; 0 is no limit
  uint32_t megabytes; // that a worker may add to what it inherits; 0 is no limit
  void *context;
  // In a worker, which runs many tasks. `arena` is empty at the start of each.
  void (*work)(void *context, Arena *arena, uint32_t task);
  // In the caller's process, in the order of the tasks: each message that a task gave to pool_send,
  // and then, if it did not finish, why.
  void (*receive)(void *context, uint32_t task, Message message);
  void (*lose)(void *context, uint32_t task, Loss loss);
} Pool;

// Returns when every task is finished or lost.
void pool_run(const Pool *pool);
// In a task. `tag` is below POOL_TAGS.
void pool_send(uint32_t tag, const void *bytes, size_t size);
enum { POOL_TAGS = 1 << 16 };

// How long to let a task run that gives the solver `seconds`, which it overruns.
static inline double solver_allowance(double seconds) { return 1.5 * seconds + 5; }

#endif
