#include "oracle/process/worker.h"

#include "oracle/process/system.h"
#include "oracle/support/list.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_SIZE = 64 << 10 };

// On the channel, the message's bytes and a terminator follow.
typedef struct {
  uint64_t tag, size;
} Header;

static int channel_to_parent = -1;

bool in_worker(void) { return channel_to_parent >= 0; }

static void become_worker(pid_t parent, int channel) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    _exit(1);
  // These come to the whole group, and the parent decides what follows.
  signal(SIGINT, SIG_IGN);
  signal(SIGTERM, SIG_IGN);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  if (in_worker())
    close(channel_to_parent);
  channel_to_parent = channel;
}

void worker_start(Worker *worker, void (*work)(void *context), void *context) {
  int ends[2];
  system_require(pipe2(ends, O_CLOEXEC) == 0, "make a pipe");
  fflush(stdout);
  pid_t parent = getpid();
  pid_t child = fork();
  system_require(child >= 0, "start a worker process");
  if (child == 0) {
    close(ends[0]);
    become_worker(parent, ends[1]);
    work(context);
    _exit(0);
  }
  close(ends[1]);
  *worker = (Worker){.pid = child, .channel = ends[0]};
}

void worker_send(uint32_t tag, const void *bytes, size_t size) {
  static Arena scratch;
  char *frame = arena_alloc(&scratch, sizeof(Header) + size + 1);
  memcpy(frame, &(Header){tag, size}, sizeof(Header));
  if (size)
    memcpy(frame + sizeof(Header), bytes, size);
  if (!write_all(channel_to_parent, frame, sizeof(Header) + size + 1))
    _exit(1);
  arena_reset(&scratch);
}

static void read_channel(Worker *worker) {
  if (worker->taken) {
    worker->size -= worker->taken;
    memmove(worker->received, worker->received + worker->taken, worker->size);
    worker->taken = 0;
  }
  if (worker->capacity < worker->size + READ_SIZE) {
    worker->capacity = 2 * worker->size + READ_SIZE;
    char *larger = realloc(worker->received, worker->capacity);
    system_require(larger, "allocate memory");
    worker->received = larger;
  }
  ssize_t size = read(worker->channel, worker->received + worker->size, READ_SIZE);
  if (size > 0)
    worker->size += (size_t)size;
  else
    worker->ended = size == 0 || errno != EINTR;
}

void workers_wait(Worker *workers, uint32_t count, double seconds) {
  struct pollfd channels[count];
  for (uint32_t i = 0; i < count; i++)
    channels[i] = (struct pollfd){workers[i].pid ? workers[i].channel : -1, POLLIN};
  if (poll(channels, count, (int)(MAX(seconds, 0) * 1000) + 1) <= 0)
    return;
  for (uint32_t i = 0; i < count; i++)
    if (channels[i].revents)
      read_channel(&workers[i]);
}

bool worker_receive(Worker *worker, Message *message) {
  Header header;
  size_t waiting = worker->size - worker->taken;
  if (waiting < sizeof header)
    return false;
  const char *frame = worker->received + worker->taken;
  memcpy(&header, frame, sizeof header);
  if (waiting < sizeof header + header.size + 1)
    return false;
  *message = (Message){(uint32_t)header.tag, header.size, frame + sizeof header};
  worker->taken += sizeof header + header.size + 1;
  return true;
}

void worker_kill(Worker *worker, LossKind why) {
  if (!worker->killed)
    worker->killed = why;
  kill(worker->pid, SIGKILL);
}

Loss worker_finish(Worker *worker, Arena *arena) {
  if (!worker->ended)
    worker_kill(worker, LOSS_STOPPED);
  int status = 0;
  while (waitpid(worker->pid, &status, 0) < 0 && errno == EINTR)
    continue;
  LossKind killed = worker->killed;
  close(worker->channel);
  free(worker->received);
  *worker = (Worker){0};
  static const char *const phrases[] = {[LOSS_TIME] = "ran out of time",
                                        [LOSS_MEMORY] = "ran out of memory",
                                        [LOSS_STOPPED] = "was stopped"};
  if (!WIFSIGNALED(status))
    return status ? (Loss){LOSS_DEATH,
                           arena_format(arena, "exited with status %d", WEXITSTATUS(status))}
                  : (Loss){0};
  if (WTERMSIG(status) == SIGPROF)
    killed = LOSS_TIME;
  return killed ? (Loss){killed, phrases[killed]}
                : (Loss){LOSS_DEATH, death_by_signal(arena, WTERMSIG(status))};
}
