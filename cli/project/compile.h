// Splits the compiling of a unit in two: its front end, and its optimiser as a tool under test.
// Neither writes a file.
#ifndef FOLDCHECK_CLI_PROJECT_COMPILE_H
#define FOLDCHECK_CLI_PROJECT_COMPILE_H

#include "cli/input.h"
#include "cli/project/units.h"
#include "rewrites/tool/tool.h"

// Leaves out, with an error, the units whose compiler is no clang. Chooses the libLLVM for the
// rest.
Units units_of_clang(Arena *arena, const Options *options, Units units);
// Gives its IR before any pass, and the place of each function. Returns false after reporting an
// error.
bool compile_unit(Arena *arena, const Options *options, const Unit *unit, Chunk *ir, Map *places);
// `compiler` is shell text that stands for the unit's own, or NULL.
Tool optimiser_of_unit(Arena *arena, const Options *options, const Unit *unit,
                       const char *compiler);

#endif
