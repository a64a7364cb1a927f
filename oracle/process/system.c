#include "oracle/process/system.h"

#include <dirent.h>
#include <errno.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void system_require(bool succeeded, const char *action) {
  if (succeeded)
    return;
  fprintf(stderr, "foldcheck: cannot %s: %s\n", action, strerror(errno));
  fflush(stdout);
  _exit(2);
}

bool write_all(int descriptor, const void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
    if (written < 0 && errno != EINTR)
      return false;
    done += written < 0 ? 0 : (size_t)written;
  }
  return true;
}

uint32_t core_count(void) {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0)
    return (uint32_t)CPU_COUNT(&cores);
  return (uint32_t)sysconf(_SC_NPROCESSORS_ONLN);
}

// Fields of /proc/PID/stat, numbered as in proc(5).
enum { STAT_NAME = 2, STAT_GROUP = 5, STAT_RESIDENT_PAGES = 24 };

// Returns 0 if the process has gone.
static uint64_t stat_field(pid_t process, int field) {
  char text[1024];
  snprintf(text, sizeof text, "/proc/%d/stat", process);
  FILE *file = fopen(text, "re");
  if (!file)
    return 0;
  text[fread(text, 1, sizeof text - 1, file)] = '\0';
  fclose(file);
  const char *place = strrchr(text, ')'); // the name may hold spaces
  for (int i = STAT_NAME; place && i < field; i++)
    place = strchr(place + 1, ' ');
  return place ? strtoull(place, NULL, 10) : 0;
}

uint64_t process_megabytes(pid_t process) {
  return stat_field(process, STAT_RESIDENT_PAGES) * (uint64_t)getpagesize() >> 20;
}

uint64_t group_megabytes(pid_t group) {
  DIR *processes = opendir("/proc");
  if (!processes)
    return 0;
  uint64_t total = 0;
  for (const struct dirent *entry; (entry = readdir(processes));) {
    pid_t process = (pid_t)strtol(entry->d_name, NULL, 10);
    if (process && stat_field(process, STAT_GROUP) == (uint64_t)group)
      total += process_megabytes(process);
  }
  closedir(processes);
  return total;
}

const char *death_by_signal(Arena *arena, int signal) {
  const char *name = sigabbrev_np(signal);
  return name ? arena_format(arena, "died of SIG%s", name)
              : arena_format(arena, "died of signal %d", signal);
}
