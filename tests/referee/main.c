// Judges foldcheck's verdicts by real execution. See docs/referee.md.
#include "tests/referee/trial.h"

#include <err.h>
#include <errno.h>
#include <getopt.h>
#include <sys/stat.h>

static const char usage[] = "usage: referee [--pairs N] [--seed N] [--first N] [--batch N] "
                            "[--out DIR] [--loops | --steps DIR] [-- CHECK OPTIONS]";

static uint32_t number_in(const char *text) {
  char *end = NULL;
  unsigned long long number = strtoull(text, &end, 10);
  if (end == text || *end || number > INT32_MAX)
    errx(2, "%s is no number up to %d", text, INT32_MAX);
  return (uint32_t)number;
}

int main(int count, char **words) {
  static const struct option options[] = {
      {"pairs", required_argument, NULL, 'p'}, {"seed", required_argument, NULL, 's'},
      {"first", required_argument, NULL, 'f'}, {"batch", required_argument, NULL, 'b'},
      {"out", required_argument, NULL, 'o'},   {"loops", no_argument, NULL, 'l'},
      {"steps", required_argument, NULL, 't'}, {0},
  };
  Trial trial = {.seed = 1, .pairs = 1000, .batch = 200, .out = "referee-failures"};
  void (*judge)(Trial *) = judge_cell_programs;
  const char *steps = NULL;
  for (int option; (option = getopt_long(count, words, "+", options, NULL)) != -1;)
    if (option == 'p')
      trial.pairs = number_in(optarg);
    else if (option == 's')
      trial.seed = number_in(optarg);
    else if (option == 'f')
      trial.first = number_in(optarg);
    else if (option == 'b')
      trial.batch = number_in(optarg);
    else if (option == 'o')
      trial.out = optarg;
    else if (option == 'l')
      judge = judge_loop_programs;
    else if (option == 't')
      steps = optarg;
    else
      errx(2, "%s", usage);
  if (!trial.pairs || !trial.batch)
    errx(2, "%s", usage);
  if (mkdir(trial.out, 0777) && errno != EEXIST)
    err(2, "%s", trial.out);
  trial.options = words + optind;
  if (steps)
    judge_damaged_steps(&trial, steps);
  else
    judge(&trial);
  print_counts(&trial);
  return trial.failures != 0;
}
