#include "tests/referee/checker.h"

#include "oracle/support/list.h"

#include <err.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const names[SAID_COUNT] = {"nothing", "proved",      "bounded", "tested",
                                              "unknown", "unsupported", "vacuous", "disputed",
                                              "wrong",   "other"};

const char *said_name(Said said) { return names[said]; }

const char *report_text(const json_t *report, const char *key) {
  const char *text = json_string_value(json_object_get(report, key));
  return text ? text : "";
}

Said said_in(const json_t *report) {
  Said said = SAID_PROVED;
  while (said < SAID_OTHER && strcmp(names[said], report_text(report, "verdict")) != 0)
    said++;
  const json_t *disputed = json_object_get(report, "disputed");
  return said == SAID_WRONG && disputed && !json_is_false(disputed) ? SAID_DISPUTED : said;
}

static json_t *read_reports(FILE *output) {
  json_t *reports = json_array();
  char *line = NULL;
  for (size_t capacity = 0; getline(&line, &capacity, output) > 0;) {
    json_t *report = json_loads(line, 0, NULL);
    if (!report)
      errx(2, "the checker printed a line that is not JSON: %s", line);
    if (json_object_get(report, "verdict"))
      json_array_append(reports, report);
    json_decref(report);
  }
  free(line);
  return reports;
}

json_t *run_checker(Arena *arena, const char *source, const char *target, char *const *options) {
  const char *program = getenv("FOLDCHECK");
  if (!program)
    errx(2, "set FOLDCHECK to the program under test");
  LIST(const char *) words = {0};
  const char *const first[] = {program, "check", source, target, "--json", "--timeout", "2"};
  for (size_t i = 0; i < COUNT_OF(first); i++)
    LIST_PUSH(arena, words, first[i]);
  do
    LIST_PUSH(arena, words, *options);
  while (*options++);

  int ends[2];
  if (pipe2(ends, O_CLOEXEC))
    err(2, "pipe");
  // Its notes, such as that a pass deleted a helper, would bury the referee's own.
  const char *notes = arena_format(arena, "%s.notes", target);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, notes, O_WRONLY | O_CREAT | O_TRUNC,
                                   0644);
  pid_t child = 0;
  if (posix_spawnp(&child, program, &actions, NULL, (char *const *)words.items, environ))
    errx(2, "cannot run %s", program);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  FILE *output = fdopen(ends[0], "r");
  json_t *reports = read_reports(output);
  fclose(output);
  int status = 0;
  waitpid(child, &status, 0);
  if (!WIFEXITED(status) || WEXITSTATUS(status) == 2 || WEXITSTATUS(status) > 3)
    errx(2, "the checker failed on %s and %s: see %s", source, target, notes);
  unlink(notes);
  return reports;
}
