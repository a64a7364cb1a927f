// Worker processes: forked, killable, and dead as soon as their parent is. A process that has used
// Z3, or started any thread, must not start one. A worker may have workers of its own.
#ifndef FOLDCHECK_PROCESS_WORKER_H
#define FOLDCHECK_PROCESS_WORKER_H

#include "oracle/support/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

// How a worker failed to finish.
typedef enum { LOSS_NONE, LOSS_TIME, LOSS_MEMORY, LOSS_STOPPED, LOSS_DEATH } LossKind;
typedef struct {
  LossKind kind;
  const char *phrase; // such as "ran out of time" or "died of SIGSEGV"; NULL for LOSS_NONE
} Loss;

// The parent's view. A zeroed Worker is idle.
typedef struct {
  pid_t pid;
  int channel;
  bool ended; // it has closed its channel: take its last messages, then worker_finish
  LossKind killed;
  char *received;
  size_t taken, size, capacity;
} Worker;

typedef struct {
  uint32_t tag;
  size_t size;
  const char *bytes; // not aligned, and followed by a terminator
} Message;

// Calls `work` in a new process, which has a copy of all this one's memory and then exits.
void worker_start(Worker *worker, void (*work)(void *context), void *context);
// Waits at most `seconds` for any of the workers to send something or end.
void workers_wait(Worker *workers, uint32_t count, double seconds);
// Takes the oldest whole message, if there is one. It lasts until the next wait.
bool worker_receive(Worker *worker, Message *message);
void worker_kill(Worker *worker, LossKind why);
// Makes the worker idle, killing it unless it has ended. SIGPROF counts as running out of time.
Loss worker_finish(Worker *worker, Arena *arena);

bool in_worker(void);
// In a worker: sends one message to its parent.
void worker_send(uint32_t tag, const void *bytes, size_t size);

#endif
