// The part of a listing that one function needs. Groups of attributes and nodes of metadata are
// numbered in order of use, so the text changes only if that part does.
#ifndef FOLDCHECK_CLI_STEPS_SLICE_H
#define FOLDCHECK_CLI_STEPS_SLICE_H

#include "cli/steps/listing.h"

// The name of the function in an open slice.
#define SLICE_SUBJECT "subject"

// These are for comparing and hashing.
// The function alone.
const char *slice_own(Arena *arena, const Listing *listing, const Entity *function);
// With the data layout and the globals that it names.
const char *slice_with_globals(Arena *arena, const Listing *listing, const Entity *function);
// With the declarations that it names too.
const char *slice_with_surroundings(Arena *arena, const Listing *listing, const Entity *function);
// With all that it refers to. NULL if some of that is local, since the whole module then bears on
// it.
const char *slice_closed(Arena *arena, const Listing *listing, const Entity *function);

// A module in which other functions are only declared, unless `bodies` names them. Nothing in it is
// local but constants, since the rest of the module is not there to be seen. So what is proved of
// it holds in the whole module too; what is wrong in it may not be.
const char *slice_open(Arena *arena, const Listing *listing, const Entity *function,
                       const Map *bodies);

#endif
