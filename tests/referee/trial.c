#include "tests/referee/trial.h"

#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/resource.h>

const char *record_failure(Arena *arena, Trial *trial, const char *name, const char *why) {
  const char *stem = arena_format(arena, "%s/%s", trial->out, name);
  trial->failures++;
  printf("FAIL %s.src.ll: %s\n", stem, why);
  fflush(stdout);
  write_text(arena_format(arena, "%s.txt", stem), arena_format(arena, "%s\n", why));
  return stem;
}

void write_text(const char *path, const char *text) {
  FILE *file = fopen(path, "w");
  if (!file || fputs(text, file) < 0 || fclose(file))
    err(2, "%s", path);
}

static uint64_t total_of(const uint64_t *counts) {
  uint64_t total = 0;
  for (Said said = 0; said < SAID_COUNT; said++)
    total += counts[said];
  return total;
}

static void print_row(const char *edit, const char *runs, const uint64_t *counts) {
  printf("%-18s %-6s %7" PRIu64 ":", edit, runs, total_of(counts));
  for (Said said = 0; said < SAID_COUNT; said++)
    if (counts[said])
      printf(" %" PRIu64 " %s", counts[said], said_name(said));
  printf("\n");
}

static void print_share(const char *what, const uint64_t *counts) {
  uint64_t total = total_of(counts);
  if (total)
    printf("%s: %" PRIu64 " of %" PRIu64 " are wrong, %.1f%%\n", what, counts[SAID_WRONG], total,
           100.0 * (double)counts[SAID_WRONG] / (double)total);
}

static double seconds_of(int who) {
  struct rusage usage;
  getrusage(who, &usage);
  return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

void print_counts(const Trial *trial) {
  static const char *const runs[] = {"agree", "differ"};
  uint64_t totals[2][SAID_COUNT] = {0};
  for (int differ = 0; differ < 2; differ++)
    for (Edit edit = 0; edit < EDIT_COUNT; edit++) {
      const uint64_t *counts = trial->counts[edit][differ];
      if (total_of(counts))
        print_row(edit_name(edit), runs[differ], counts);
      for (Said said = 0; said < SAID_COUNT; said++)
        totals[differ][said] += counts[said];
    }
  for (int differ = 0; differ < 2; differ++)
    print_row("all", runs[differ], totals[differ]);
  print_share("pairs whose runs differ", totals[1]);
  print_share("planted late faults", trial->counts[EDIT_LATE_FAULT][1]);
  printf("processor time: %.1f s to make and compile, %.1f s to run and check\n",
         seconds_of(RUSAGE_SELF), seconds_of(RUSAGE_CHILDREN));
  printf("%" PRIu64 " pairs, %" PRIu64 " counterexamples replayed, %" PRIu64 " failures\n",
         total_of(totals[0]) + total_of(totals[1]), trial->replayed, trial->failures);
}
