// A pass may give `fastcc` to a local function and to all its calls at once. Nothing can tell, but
// each of them would look changed when it is checked apart from the others.
#ifndef FOLDCHECK_CLI_STEPS_CONVENTIONS_H
#define FOLDCHECK_CLI_STEPS_CONVENTIONS_H

#include "cli/steps/listing.h"

// The module without `fastcc` on the local functions that are only called, and always with it.
const Listing *without_private_conventions(Arena *arena, const Listing *listing);

#endif
