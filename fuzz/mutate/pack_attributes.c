// Attributes and metadata in a packed program. The order of their fields is part of the format, so
// it is spelled out here and does not follow the table's.
#include "fuzz/mutate/coder.h"

static void code_ranges(Coder *coder, uint32_t *count, const Range **items) {
  *count = code_count(coder, *count);
  Range *ranges = CODE_ROOM(coder, *items, *count);
  for (uint32_t i = 0; i < *count; i++) {
    ranges[i].low = code_bits(coder, ranges[i].low);
    ranges[i].high = code_bits(coder, ranges[i].high);
  }
  *items = ranges;
}

// Version 1 had two flags for captures(none) and captures(address).
static void migrate_captures(ValueAttributes *attributes) {
  enum { NO_CAPTURE = 1 << 3, NO_PROVENANCE_CAPTURE = 1 << 11 };
  if (attributes->flags & NO_PROVENANCE_CAPTURE)
    attributes->uncaptured = CAPTURE_PROVENANCE | CAPTURE_PROVENANCE * CAPTURE_BY_RESULT;
  if (attributes->flags & NO_CAPTURE)
    attributes->uncaptured = CAPTURE_ANY;
  attributes->flags &= ~(uint32_t)(NO_CAPTURE | NO_PROVENANCE_CAPTURE);
}

static void code_value_attributes(Coder *coder, ValueAttributes *attributes) {
  if (!code_number(coder, !value_attributes_empty(attributes), 1))
    return;
  CODE_NUMBER(coder, attributes->flags, UINT32_MAX);
  CODE_NUMBER(coder, attributes->nofpclass, UINT32_MAX);
  code_ranges(coder, &attributes->range_count, &attributes->ranges);
  CODE_NUMBER(coder, attributes->align, UINT64_MAX);
  CODE_NUMBER(coder, attributes->dereferenceable, UINT64_MAX);
  CODE_NUMBER(coder, attributes->dereferenceable_or_null, UINT64_MAX);
  attributes->byval = code_type(coder, attributes->byval);
  if (coder->version < 2) {
    migrate_captures(attributes);
    return;
  }
  CODE_NUMBER(coder, attributes->uncaptured, CAPTURE_ANY);
  code_ranges(coder, &attributes->initialised_count, &attributes->initialised);
  CODE_NUMBER(coder, attributes->stack_align, UINT64_MAX);
  attributes->sret = code_type(coder, attributes->sret);
  attributes->byref = code_type(coder, attributes->byref);
  attributes->element_type = code_type(coder, attributes->element_type);
}

static Scopes code_scopes(Coder *coder, Scopes scopes) {
  uint32_t count = code_count(coder, scopes.count);
  const Scope **items = ARENA_ARRAY(coder->arena, const Scope *, count);
  for (uint32_t i = 0; i < count; i++) {
    Scope scope = coder->reading ? (Scope){0} : *scopes.items[i];
    scope.name = code_name(coder, scope.name);
    scope.domain = code_name(coder, scope.domain);
    items[i] = ARENA_COPY(coder->arena, &scope, 1);
  }
  return (Scopes){count, items};
}

static const Aliasing *code_aliasing(Coder *coder, const Aliasing *aliasing) {
  if (!code_number(coder, aliasing != NULL, 1))
    return NULL;
  Aliasing shape = aliasing ? *aliasing : (Aliasing){0};
  shape.tag = code_tag(coder, shape.tag);
  shape.field_count = code_count(coder, shape.field_count);
  TaggedField *fields = CODE_ROOM(coder, shape.fields, shape.field_count);
  for (uint32_t i = 0; i < shape.field_count; i++) {
    CODE_NUMBER(coder, fields[i].offset, UINT64_MAX);
    CODE_NUMBER(coder, fields[i].size, UINT64_MAX);
    fields[i].tag = code_tag(coder, fields[i].tag);
  }
  shape.fields = fields;
  shape.scopes = code_scopes(coder, shape.scopes);
  shape.noalias = code_scopes(coder, shape.noalias);
  CODE_NUMBER(coder, shape.is_invariant, 1);
  return coder->failed ? NULL : aliasing_intern(shape);
}

// Version 1 printed errno and a target's state as part of other memory.
static uint32_t migrate_bans(uint32_t bans) {
  return bans | (bans / NO_OTHER_READ & 3) * (NO_ERRNO_READ | NO_TARGET0_READ | NO_TARGET1_READ);
}

void code_call_attributes(Coder *coder, CallAttributes *attributes) {
  CODE_NUMBER(coder, attributes->flags, UINT32_MAX);
  CODE_NUMBER(coder, attributes->bans, UINT32_MAX);
  CODE_NUMBER(coder, attributes->convention, UINT32_MAX);
  CODE_NUMBER(coder, attributes->vscale_min, UINT32_MAX);
  CODE_NUMBER(coder, attributes->vscale_max, UINT32_MAX);
  code_value_attributes(coder, &attributes->result);
  attributes->parameter_count = code_count(coder, attributes->parameter_count);
  attributes->parameters = CODE_ROOM(coder, attributes->parameters, attributes->parameter_count);
  for (uint32_t i = 0; i < attributes->parameter_count; i++)
    code_value_attributes(coder, &attributes->parameters[i]);
  if (coder->version < 2) {
    attributes->bans = migrate_bans(attributes->bans);
    return;
  }
  CODE_NUMBER(coder, attributes->allocator.kind, UINT32_MAX);
  CODE_NUMBER(coder, attributes->allocator.size, UINT32_MAX);
  CODE_NUMBER(coder, attributes->allocator.count, UINT32_MAX);
  attributes->allocator.family = code_text(coder, attributes->allocator.family);
  attributes->aliasing = code_aliasing(coder, attributes->aliasing);
}

void code_atomicity(Coder *coder, Atomicity *atomicity) {
  CODE_NUMBER(coder, atomicity->order, ORDER_SEQ_CST);
  if (!atomicity->order)
    return;
  CODE_NUMBER(coder, atomicity->on_failure, ORDER_SEQ_CST);
  CODE_NUMBER(coder, atomicity->is_weak, 1);
  atomicity->scope = code_text(coder, atomicity->scope);
}
