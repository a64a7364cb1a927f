// A library that is preloaded into the tool. When the tool has started up and first reads its
// input, this puts a breakpoint on each watched place, and forks once for each input of the
// request. A breakpoint is taken out when it is hit, so code that is not watched costs nothing.
#include "fuzz/coverage/request.h"

#include <fcntl.h>
#include <link.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __x86_64__

enum { BREAKPOINT = 0xcc, MOST_FILES = 1024, INPUT_SECONDS = 5 };

static const Request *request;
static const Stretch *stretches;
static const uint32_t *places;
static uint8_t *bases[MOST_FILES];
static uint8_t *covered; // the byte under each breakpoint
static struct {
  uint32_t count;
  Hit items[];
} *hits; // shared with the children
static uint32_t program = BEFORE_ANY_PASS, pass;
static const char *input;
static size_t input_left;

static void *pages(size_t size, int sharing) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    _exit(1);
  return memory;
}

static void reply(const void *bytes, size_t size) {
  if (fwrite(bytes, 1, size, stdout) != size || fflush(stdout))
    _exit(1);
}

static uint8_t *start_of(const Stretch *stretch) { return bases[stretch->file] + stretch->address; }

static uint8_t *address_of(uint32_t place) {
  const Stretch *stretch = stretches;
  for (; place >= stretch->size; stretch++)
    place -= stretch->size;
  return start_of(stretch) + place;
}

// Returns -1 if the address is not watched.
static int64_t index_of(uintptr_t address) {
  uint64_t place = 0;
  uint32_t i = 0;
  for (; i < request->stretches; place += stretches[i++].size)
    if (address - (uintptr_t)start_of(&stretches[i]) < stretches[i].size)
      break;
  if (i == request->stretches)
    return -1;
  place += address - (uintptr_t)start_of(&stretches[i]);
  uint32_t low = 0;
  for (uint32_t high = request->places; high - low > 1;) {
    uint32_t middle = low + (high - low) / 2;
    *(places[middle] <= place ? &low : &high) = middle;
  }
  return request->places && places[low] == place ? (int64_t)low : -1;
}

static void on_trap(int signal, siginfo_t *info, void *context) {
  (void)signal, (void)info;
  greg_t *next = &((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
  int64_t index = index_of((uintptr_t)--*next);
  if (index < 0 || covered[index] == BREAKPOINT)
    _exit(1);
  *address_of(places[index]) = covered[index];
  uint32_t count = __atomic_fetch_add(&hits->count, 1, __ATOMIC_RELAXED);
  if (count >= request->places)
    _exit(1);
  hits->items[count] = (Hit){(uint32_t)index, program, pass};
}

static void set_breakpoints(void) {
  covered = pages(request->places + 1, MAP_PRIVATE);
  hits = pages(sizeof *hits + request->places * sizeof(Hit), MAP_SHARED);
  sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO}, NULL);
  for (const Stretch *stretch = stretches; stretch < stretches + request->stretches; stretch++) {
    size_t slack = (uintptr_t)start_of(stretch) % (size_t)getpagesize();
    if (mprotect(start_of(stretch) - slack, stretch->size + slack,
                 PROT_READ | PROT_WRITE | PROT_EXEC))
      _exit(1);
  }
  for (uint32_t i = 0; i < request->places; i++) {
    uint8_t *address = address_of(places[i]);
    covered[i] = *address;
    *address = BREAKPOINT;
  }
}

static void leave_at_once(void) { _exit(0); }

// What the tool does on its way out, or when it crashes, says nothing about the input.
static void become_child(const char *text) {
  input = text;
  input_left = strlen(text);
  int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  const int faults[] = {SIGSEGV, SIGABRT, SIGILL, SIGFPE, SIGBUS};
  for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
    signal(faults[i], SIG_DFL);
  setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {INPUT_SECONDS}}, NULL);
  atexit(leave_at_once);
}

// Returns only in a child.
static void trace_inputs(void) {
  set_breakpoints();
  const char *text = (const char *)(places + request->places);
  for (uint32_t i = 0; i < request->inputs; i++, text += strlen(text) + 1) {
    hits->count = 0;
    pid_t child = fork();
    if (child == 0) {
      become_child(text);
      return;
    }
    if (child < 0 || waitpid(child, NULL, 0) < 0 || hits->count > request->places)
      _exit(1);
    reply(hits, sizeof *hits + hits->count * sizeof(Hit));
    for (Hit *hit = hits->items; request->first_only && hit < hits->items + hits->count; hit++)
      *address_of(places[hit->place]) = covered[hit->place];
  }
  _exit(0);
}

static int note_file(struct dl_phdr_info *file, size_t size, void *context) {
  (void)size;
  uint32_t *count = context;
  char path[4096] = "";
  if (!*count && readlink("/proc/self/exe", path, sizeof path - 1) < 0)
    _exit(1);
  if (!request->stretches)
    printf("%s\n", *count ? file->dlpi_name : path);
  bases[(*count)++] = (uint8_t *)file->dlpi_addr; // NOLINT(performance-no-int-to-ptr)
  return *count == MOST_FILES;
}

// A script that wraps the tool has this library too, and may start any other program.
__attribute__((constructor)) static void find_request(void) {
  struct stat status;
  if (fstat(STDIN_FILENO, &status) || (size_t)status.st_size < sizeof(Request))
    return;
  const Request *mapped = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, 0, 0);
  if (mapped == MAP_FAILED || memcmp(mapped->magic, REQUEST_MAGIC, sizeof REQUEST_MAGIC) != 0)
    return;
  request = mapped;
  stretches = (const Stretch *)(request + 1);
  places = (const uint32_t *)(stretches + request->stretches);
}

// Such as "Running pass: GVNPass on f_12 (3 instructions)". A loop's line may name no function.
static void read_line(const char *line) {
  static const char start[] = "Running pass: ";
  const char *subject = strncmp(line, start, strlen(start)) == 0 ? strstr(line, " on ") : NULL;
  if (!subject)
    return;
  pass = pass_number(line + strlen(start), (size_t)(subject - line) - strlen(start));
  if (strstr(subject, "[module]"))
    program = IN_MODULE_PASS;
  for (const char *at = subject; (at = strchr(at + 1, '_'));)
    if (at[1] >= '0' && at[1] <= '9')
      program = (uint32_t)strtoul(at + 1, NULL, 10);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved

ssize_t read(int descriptor, void *bytes, size_t size) {
  if (descriptor != STDIN_FILENO || !request)
    return syscall(SYS_read, descriptor, bytes, size);
  if (!input) {
    reply(REPLY_MAGIC, strlen(REPLY_MAGIC));
    dl_iterate_phdr(note_file, &(uint32_t){0});
    if (!request->stretches)
      _exit(fflush(stdout));
    trace_inputs();
  }
  size = size < input_left ? size : input_left;
  memcpy(bytes, input, size);
  input += size;
  input_left -= size;
  return (ssize_t)size;
}

ssize_t write(int descriptor, const void *bytes, size_t size) {
  static char line[1024];
  static size_t length;
  if (descriptor != STDERR_FILENO || !input)
    return syscall(SYS_write, descriptor, bytes, size);
  for (const char *byte = bytes; byte < (const char *)bytes + size; byte++)
    if (*byte == '\n') {
      line[length] = '\0';
      read_line(line);
      length = 0;
    } else if (length < sizeof line - 1) {
      line[length++] = *byte;
    }
  return (ssize_t)size;
}

// LLVM blocks every signal while it closes a file, and a blocked SIGTRAP kills.
int pthread_sigmask(int how, const sigset_t *wanted, sigset_t *old) {
  sigset_t set;
  if (wanted) {
    set = *wanted;
    sigdelset(&set, SIGTRAP);
  }
  return (int)-syscall(SYS_rt_sigprocmask, how, wanted ? &set : NULL, old, sizeof(uint64_t));
}

// On one core mlir-opt starts no threads, so what it reaches does not depend on timing.
int sched_getaffinity(pid_t process, size_t size, cpu_set_t *cores) {
  (void)process;
  CPU_ZERO_S(size, cores);
  CPU_SET_S(0, size, cores);
  return 0;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#endif
