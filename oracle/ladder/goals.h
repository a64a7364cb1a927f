#ifndef FOLDCHECK_LADDER_GOALS_H
#define FOLDCHECK_LADDER_GOALS_H

#include "oracle/term/walk.h"

// Conditions whose disjunction is `condition`: one for each way and lane in which it can hold.
TermList split_goals(Arena *arena, Term condition);

// The goal's last factor, with the others that it shares variables with, directly or not. If that
// cannot hold, the goal cannot.
Term slice_goal(Arena *arena, Term goal);

// The conditions on which the goal chooses between wide values, oldest first.
TermList goal_selectors(Arena *arena, Term goal);
// The goal where `selector` has this value.
Term goal_in_case(Arena *arena, Term goal, Term selector, bool value);

// A key that two conditions share only if they are the same but for the names of their variables.
// Returns its size in bytes.
size_t goal_key(Arena *arena, Term goal, const void **key);

#endif
