#include "cli/side.h"

#include "cli/cache.h"
#include "cli/steps/slice.h"
#include "oracle/read/llvm/library.h"

// The layout is the module's, which may be one that the tool supplied or had before an upgrade.
void side_index(Arena *arena, Side *side) {
  if (!side->bytes || side->digest)
    return;
  const Module *module = side->module;
  const char *text = module->language == LANGUAGE_LLVM
                         ? llvm_canonical_text(arena, side->bytes, side->size)
                         : NULL;
  if (!text) {
    side->digest = cache_digest(arena, side->bytes, side->size);
    return;
  }
  Listing *listing = listing_of(arena, text, strchr(text, '\0'));
  if (module->data_layout)
    listing->layout = arena_format(arena, "target datalayout = \"%s\"\n", module->data_layout);
  side->listing = listing;
  text = listing_text(arena, listing);
  side->digest = cache_digest(arena, text, strlen(text));
}

const char *side_dependencies(Arena *arena, const Side *side, const Function *function) {
  if (!side->digest || !function || function->module != side->module)
    return NULL;
  const Entity *entity = side->listing ? listing_definition(side->listing, function->name) : NULL;
  const char *slice = entity ? slice_closed(arena, side->listing, entity) : NULL;
  return slice ? slice : arena_format(arena, "%s %s", side->digest, function->name);
}
