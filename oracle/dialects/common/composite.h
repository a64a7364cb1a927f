// Whole meanings that move lanes about, shared by several dialects.
#ifndef FOLDCHECK_DIALECTS_COMMON_COMPOSITE_H
#define FOLDCHECK_DIALECTS_COMMON_COMPOSITE_H

#include "oracle/step/step.h"

// "CTT>T". A poison condition gives poison; the arm not chosen does not matter.
void composite_select(Step *step);
void composite_extract(Step *step);   // FORM_EXTRACT_MEMBER
void composite_insert(Step *step);    // FORM_INSERT_MEMBER
void composite_construct(Step *step); // FORM_CONSTRUCT
void composite_shuffle(Step *step);   // FORM_SHUFFLE; no lane gives poison
// Of integers and floats. Lane 0 holds the low bits, or the high bits on a big-endian target. A
// result lane is poison if any lane that it overlaps is.
void composite_bitcast(Step *step);
// The same, whatever the data layout says.
void composite_bitcast_in_order(Step *step, bool big_endian);

// The lane at a computed position, and the vector with that lane replaced. Out of range, they
// give some lane and the vector itself: the caller says what that case means.
Lane lane_at(Lanes vector, Term position);
void replace_lane_at(Lanes vector, Term position, Lane lane, Lanes *result);

#endif
