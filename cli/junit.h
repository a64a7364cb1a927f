// Verdicts as JUnit XML, which CI servers display.
#ifndef FOLDCHECK_CLI_JUNIT_H
#define FOLDCHECK_CLI_JUNIT_H

#include "oracle/check/check.h"

typedef enum { CASE_PASSED, CASE_FAILED, CASE_SKIPPED, CASE_ERROR, CASE_KINDS } CaseKind;

typedef struct {
  CaseKind kind;
  const char *name, *file;
  const char *type, *message, *details; // unless it passed
} TestCase;

// One element, whatever bytes the texts hold.
const char *junit_element(Arena *arena, const TestCase *test);

typedef struct {
  Strings elements;
  uint64_t counts[CASE_KINDS];
} TestSuite;

// Returns false, with the cause in errno, if the file cannot be written.
bool junit_write(const char *path, const TestSuite *suite, double seconds);

#endif
