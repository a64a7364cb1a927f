// The files of a user's project, and how each is compiled.
#ifndef FOLDCHECK_CLI_PROJECT_UNITS_H
#define FOLDCHECK_CLI_PROJECT_UNITS_H

#include "cli/options.h"

typedef struct {
  const char *name; // for reports
  const char *folder, *file;
  const char *compiler; // as shell text
  Strings flags;
} Unit;
typedef LIST(Unit) Units;

// Whether the arguments name C or C++ files, or compilation databases.
bool names_project(const Options *options);
// Reports each file or entry that cannot be used, and returns the others.
Units project_units(Arena *arena, const Options *options);

#endif
