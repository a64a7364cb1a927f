#include "oracle/process/command.h"

#include "oracle/process/system.h"
#include "oracle/support/clock.h"
#include "oracle/support/limits.h"
#include "oracle/support/list.h"
#include "oracle/support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
  WATCH_MILLISECONDS = 100,
  ERRORS_KEPT = 64 << 10,
  OUTPUT_ALWAYS_ALLOWED = 32 << 20,
  OUTPUT_PER_INPUT_BYTE = 100,
  SHELL_SIGNAL_BASE = 128,
};

enum { OUTPUT, ERRORS, STREAM_COUNT };

// Leads the command's process group, and kills it when the pipe from its parent closes. The kernel
// closes that pipe however the parent dies.
static const char GUARD[] = "trap '' ABRT; read line; kill -s KILL 0";

typedef struct {
  pid_t guard, shell;
  int lifeline;
  struct pollfd watched[STREAM_COUNT];
  Text output;
  size_t output_size;
  char errors[2 * ERRORS_KEPT];
  size_t errors_size;
} Child;

// `streams` become its standard input, output and error. A group of 0 starts a new one.
static pid_t spawn_shell(const char *command, const int streams[3], pid_t group) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; i++)
    posix_spawn_file_actions_adddup2(&actions, streams[i], i);
  sigset_t all_signals;
  sigfillset(&all_signals);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all_signals);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  pid_t shell = 0;
  char *const words[] = {"sh", "-c", (char *)command, NULL};
  errno = posix_spawn(&shell, "/bin/sh", &actions, &attributes, words, environ);
  system_require(errno == 0, "start /bin/sh");
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return shell;
}

static void start_guard(Child *child) {
  int ends[2];
  system_require(pipe2(ends, O_CLOEXEC) == 0, "make a pipe");
  child->guard = spawn_shell(GUARD, (const int[]){ends[0], ends[0], ends[0]}, 0);
  child->lifeline = ends[1];
  close(ends[0]);
}

// The input is a file in memory, so the command may read as little of it as it likes.
static void start_shell(Child *child, const char *command, const char *input, size_t size) {
  int file = memfd_create("input", MFD_CLOEXEC);
  system_require(file >= 0 && write_all(file, input, size) && lseek(file, 0, SEEK_SET) == 0,
                 "store a command's input");
  int output[2];
  int errors[2];
  system_require(pipe2(output, O_CLOEXEC) == 0 && pipe2(errors, O_CLOEXEC) == 0, "make a pipe");
  // Symbolising a stack dump takes LLVM's tools up to seconds for each crash.
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", 0);
  child->shell = spawn_shell(command, (const int[]){file, output[1], errors[1]}, child->guard);
  close(file);
  close(output[1]);
  close(errors[1]);
  child->watched[OUTPUT] = (struct pollfd){output[0], POLLIN};
  child->watched[ERRORS] = (struct pollfd){errors[0], POLLIN};
}

// Returns how many bytes came, and stops watching the stream at its end.
static size_t read_stream(struct pollfd *stream, char *bytes, size_t room) {
  if (!stream->revents)
    return 0;
  ssize_t size = read(stream->fd, bytes, room);
  if (size > 0)
    return (size_t)size;
  close(stream->fd);
  stream->fd = -1;
  return 0;
}

static void read_streams(Child *child) {
  char bytes[64 << 10];
  size_t size = read_stream(&child->watched[OUTPUT], bytes, sizeof bytes);
  child->output_size += fwrite(bytes, 1, size, child->output.stream);
  if (child->errors_size > ERRORS_KEPT) {
    memmove(child->errors, child->errors + child->errors_size - ERRORS_KEPT, ERRORS_KEPT);
    child->errors_size = ERRORS_KEPT;
  }
  child->errors_size +=
      read_stream(&child->watched[ERRORS], child->errors + child->errors_size, ERRORS_KEPT);
}

static bool has_exited(pid_t process) {
  siginfo_t exit = {0};
  return waitid(P_PID, (id_t)process, &exit, WEXITED | WNOHANG | WNOWAIT) != 0 || exit.si_pid;
}

// Returns when the shell has exited and all that it wrote is read, or else at a limit. With
// `awaits_streams`, what the shell started must have closed them too.
static Ending watch(Child *child, CommandLimits limits, size_t most_output, bool awaits_streams) {
  double started = clock_seconds();
  double next_weighing = started + (double)WATCH_MILLISECONDS / 1000;
  for (;;) {
    // A process closes its streams just before it can be waited for.
    bool closed = child->watched[OUTPUT].fd < 0 && child->watched[ERRORS].fd < 0;
    bool exited = has_exited(child->shell) && (closed || !awaits_streams);
    int ready = poll(child->watched, STREAM_COUNT, exited ? 0 : closed ? 1 : WATCH_MILLISECONDS);
    if (ready > 0)
      read_streams(child);
    else if (exited && ready == 0)
      return ENDING_EXIT;
    double now = clock_seconds();
    if (child->output_size > most_output)
      return ENDING_FLOOD;
    if (now - started > limits.seconds)
      return ENDING_TIME;
    if (now > next_weighing) {
      next_weighing = now + (double)WATCH_MILLISECONDS / 1000;
      if (group_megabytes(child->guard) > limits.megabytes)
        return ENDING_MEMORY;
    }
  }
}

// When aborted, LLVM's tools say which function they were at.
static void hear_last_words(Child *child, CommandLimits limits, size_t most_output) {
  kill(-child->guard, SIGABRT);
  limits.seconds = (double)WATCH_MILLISECONDS / 1000;
  watch(child, limits, most_output, true);
}

static int wait_for(pid_t process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR)
    continue;
  return status;
}

// Returns the shell's wait status.
static int stop(Child *child) {
  kill(-child->guard, SIGKILL);
  kill(child->shell, SIGKILL); // it may have left the group
  close(child->lifeline);
  for (int i = 0; i < STREAM_COUNT; i++)
    if (child->watched[i].fd >= 0)
      close(child->watched[i].fd);
  wait_for(child->guard);
  return wait_for(child->shell);
}

Execution command_execute(Arena *arena, const char *command, const char *input, size_t size,
                          CommandLimits limits) {
  Child child = {0};
  text_begin(&child.output);
  start_guard(&child);
  start_shell(&child, command, input, size);
  size_t most_output =
      limits.is_prolific
          ? LIMIT_FILE_BYTES
          : MIN(OUTPUT_ALWAYS_ALLOWED + OUTPUT_PER_INPUT_BYTE * size, LIMIT_FILE_BYTES);
  Execution execution = {.ending = watch(&child, limits, most_output, false)};
  if (execution.ending == ENDING_TIME)
    hear_last_words(&child, limits, most_output);
  int status = stop(&child);
  if (execution.ending == ENDING_EXIT) {
    int code = WIFSIGNALED(status) ? SHELL_SIGNAL_BASE + WTERMSIG(status) : WEXITSTATUS(status);
    bool signalled = code > SHELL_SIGNAL_BASE && code <= SHELL_SIGNAL_BASE + SIGSYS;
    execution.ending = signalled ? ENDING_SIGNAL : ENDING_EXIT;
    execution.code = signalled ? code - SHELL_SIGNAL_BASE : code;
  } else {
    fseek(child.output.stream, 0, SEEK_SET); // what was cut short is of no use, and may be huge
  }
  execution.output = text_finish(&child.output, arena);
  execution.output_size = child.output.size;
  execution.errors = arena_text(arena, child.errors, child.errors_size);
  return execution;
}

const char *shell_quoted(Arena *arena, const char *text) {
  Text quoted;
  FILE *out = text_begin(&quoted);
  fputc('\'', out);
  for (; *text; text++)
    if (*text == '\'')
      fputs("'\\''", out);
    else
      fputc(*text, out);
  fputc('\'', out);
  return text_finish(&quoted, arena);
}
