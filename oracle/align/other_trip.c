// Terms as they are on another trip of a loop (align.h).
#include "oracle/align/aligner.h"
#include "oracle/term/paths.h"

static bool is_made_in_trip(const OtherTrip *trip, Term term) {
  return term->id >= trip->first &&
         (term->op == TERM_APPLY || term->id < trip->source_end || term->id >= trip->target_first);
}

static const void *image_of(void *context, Term term) {
  OtherTrip *trip = context;
  bool is_unknown = term->op == TERM_VARIABLE || term->op == TERM_APPLY;
  if (is_unknown && is_made_in_trip(trip, term) && !term->variable->is_timeless) {
    Variable unknown = {VARIABLE_INPUT, term->width, "on another trip", term->variable->sampling,
                        term->variable->sample_parameter};
    return term_variable(term->store, unknown);
  }
  Term args[3] = {0};
  for (uint32_t i = 0; i < term->arity; i++)
    args[i] = term_map_get(&trip->images, term->args[i]);
  return term->arity ? term_rebuild(term, args) : term;
}

Term on_other_trip(OtherTrip *trip, Term term) {
  return term_fold(term->store->arena, &trip->images, term, image_of, trip);
}

void assume_trip_is_defined(Aligner *aligner, OtherTrip *trip, uint32_t first_note, Term is_made) {
  const Run *source = aligner->source;
  aligner->adds_general = aligner->has_general = true;
  for (uint32_t i = first_note; i < source->notes.count; i++) {
    const Note *note = &source->notes.items[i];
    if (note->kind == NOTE_UB)
      add_premise(aligner, path_canonical(term_and(is_made, on_other_trip(trip, note->reach))),
                  on_other_trip(trip, note->condition));
  }
  aligner->adds_general = false;
}
