// Workers claim tasks from a counter in shared memory, so none waits for the parent between tasks.
#include "oracle/process/pool.h"

#include "oracle/process/system.h"
#include "oracle/support/clock.h"
#include "oracle/support/list.h"

#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

// Each message of a worker starts with the number of its task.
enum { TAG_FINISHED = POOL_TAGS, TAG_LOST };
#define NO_TASK UINT32_MAX

static const double WATCH_INTERVAL = 0.05;
// A task this long may leave the solver's memory behind, so its worker is replaced.
static const double LONG_TASK_SECONDS = 1;

typedef struct {
  _Atomic uint32_t next_task;
  struct {
    _Atomic uint32_t task;
    _Atomic double started;
  } claims[];
} Board;

typedef struct {
  LIST(Message) held; // until all earlier tasks are handed back
  bool over;
  LossKind loss;
} Task;

typedef struct {
  const Pool *pool;
  Arena arena;
  Board *board;
  Worker *workers;
  uint32_t worker_count, starting;
  Task *tasks;
  uint32_t turn; // the first task not wholly handed back
  uint64_t inherited_megabytes;
  double next_watch;
} Running;

static uint32_t current_task;

static void send_for_task(uint32_t tag, const void *bytes, size_t size) {
  static Arena scratch;
  char *numbered = arena_alloc(&scratch, sizeof current_task + size);
  memcpy(numbered, &current_task, sizeof current_task);
  if (size)
    memcpy(numbered + sizeof current_task, bytes, size);
  worker_send(tag, numbered, sizeof current_task + size);
  arena_reset(&scratch);
}

void pool_send(uint32_t tag, const void *bytes, size_t size) {
  send_for_task(tag % POOL_TAGS, bytes, size);
}

static void work_on_tasks(void *context) {
  const Running *running = context;
  const Pool *pool = running->pool;
  Board *board = running->board;
  Arena arena = {0};
  while ((current_task = board->next_task++) < pool->count) {
    double started = clock_seconds();
    board->claims[running->starting].started = started;
    board->claims[running->starting].task = current_task;
    pool->work(pool->context, &arena, current_task);
    send_for_task(TAG_FINISHED, NULL, 0);
    board->claims[running->starting].task = NO_TASK;
    if (clock_seconds() - started > LONG_TASK_SECONDS)
      return;
    arena_reset(&arena);
  }
}

static void hand_back(Running *running, Message message) {
  const Pool *pool = running->pool;
  if (message.tag < POOL_TAGS)
    pool->receive(pool->context, running->turn, message);
  else if (message.tag == TAG_LOST)
    pool->lose(pool->context, running->turn,
               (Loss){running->tasks[running->turn].loss, message.bytes});
  running->turn += message.tag >= POOL_TAGS;
}

static void take(Running *running, uint32_t number, Message message) {
  Task *task = &running->tasks[number];
  if (task->over)
    return;
  task->over = message.tag >= POOL_TAGS;
  if (number != running->turn) {
    message.bytes = arena_text(&running->arena, message.bytes, message.size);
    LIST_PUSH(&running->arena, task->held, message);
    return;
  }
  hand_back(running, message);
  while (number != running->turn && running->turn < running->pool->count) {
    number = running->turn;
    LIST_EACH (held, running->tasks[number].held)
      hand_back(running, *held);
  }
}

static void lose(Running *running, uint32_t task, Loss loss) {
  running->tasks[task].loss = loss.kind;
  take(running, task, (Message){TAG_LOST, strlen(loss.phrase), loss.phrase});
}

static void attend(Running *running, uint32_t index) {
  Worker *worker = &running->workers[index];
  for (Message message; worker_receive(worker, &message);) {
    uint32_t task;
    memcpy(&task, message.bytes, sizeof task);
    take(running, task,
         (Message){message.tag, message.size - sizeof task, message.bytes + sizeof task});
  }
  if (!worker->ended)
    return;
  Loss loss = worker_finish(worker, &running->arena);
  uint32_t task = running->board->claims[index].task;
  if (task != NO_TASK)
    lose(running, task, loss.kind ? loss : (Loss){LOSS_DEATH, "exited"});
}

static void enforce_limits(Running *running) {
  const Pool *pool = running->pool;
  double now = clock_seconds();
  if (now < running->next_watch)
    return;
  running->next_watch = now + WATCH_INTERVAL;
  for (uint32_t i = 0; i < running->worker_count; i++) {
    Worker *worker = &running->workers[i];
    if (!worker->pid || running->board->claims[i].task == NO_TASK)
      continue;
    if (pool->seconds > 0 && now - running->board->claims[i].started > pool->seconds)
      worker_kill(worker, LOSS_TIME);
    else if (pool->megabytes &&
             process_megabytes(worker->pid) > running->inherited_megabytes + pool->megabytes)
      worker_kill(worker, LOSS_MEMORY);
  }
}

// Returns false if no worker is running, and no task is left for one.
static bool staff(Running *running) {
  bool any = false;
  for (uint32_t i = 0; i < running->worker_count; i++) {
    if (!running->workers[i].pid && running->board->next_task < running->pool->count) {
      running->starting = i;
      running->board->claims[i].task = NO_TASK;
      worker_start(&running->workers[i], work_on_tasks, running);
    }
    any |= running->workers[i].pid != 0;
  }
  return any;
}

void pool_run(const Pool *pool) {
  Running running = {.pool = pool, .worker_count = MIN(pool->jobs, pool->count)};
  size_t board_size = sizeof(Board) + running.worker_count * sizeof *running.board->claims;
  running.board = mmap(NULL, board_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  system_require(running.board != MAP_FAILED, "allocate shared memory");
  running.workers = ARENA_ARRAY(&running.arena, Worker, running.worker_count);
  running.tasks = ARENA_ARRAY(&running.arena, Task, pool->count);
  running.inherited_megabytes = process_megabytes(getpid());
  while (staff(&running)) {
    workers_wait(running.workers, running.worker_count, WATCH_INTERVAL);
    for (uint32_t i = 0; i < running.worker_count; i++)
      attend(&running, i);
    enforce_limits(&running);
  }
  // A worker may be killed between taking a number and noting it.
  while (running.turn < pool->count)
    lose(&running, running.turn, (Loss){LOSS_DEATH, "was killed"});
  munmap(running.board, board_size);
  arena_free(&running.arena);
}
