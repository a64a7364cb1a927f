// Reduces a program that a rewriter gets wrong.
#ifndef FOLDCHECK_FINDINGS_MINIMISE_H
#define FOLDCHECK_FINDINGS_MINIMISE_H

#include "fuzz/findings/cause.h"
#include "fuzz/generate/vocabulary.h"

#include <signal.h>

// The solver's work on a program of a batch, of which a million take about 0.1 s.
enum { HASTY_RESOURCES = 10000 };

// A program, and what is wrong with what the rewriter made of it alone.
typedef struct {
  const Module *program;
  Trial trial;
  CheckResult result;
} Fault;

typedef struct {
  Rewriter *rewriter;
  CheckOptions checker;
  const Examples *known;              // whose crashes to steer clear of
  double seconds;                     // after which the smallest so far will do
  const volatile sig_atomic_t *hurry; // NULL, or set to end the reduction early
  const char *semantics;              // the file of --semantics, or NULL
  const Coverage *coverage;           // may be NULL
  const Vocabulary *vocabulary;       // what the tool takes, if there is coverage
} Minimiser;

// The verdict is no fault's if the program does not fail.
Fault examine_program(Arena *arena, const Minimiser *minimiser, const Module *program);
// Returns the smallest program found that has the same verdict, which may be the original.
Fault minimise_fault(Arena *arena, const Minimiser *minimiser, const Fault *original);

#endif
