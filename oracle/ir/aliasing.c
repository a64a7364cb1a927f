#include "oracle/ir/aliasing.h"

#include "oracle/support/list.h"
#include "oracle/support/map.h"

#include <stdlib.h>

static Arena arena;

// Parts are interned before what holds them, and no key has padding, so bytes tell them apart.
static const void *intern(const void *bytes, size_t size) {
  static Map known;
  if (!size)
    return NULL;
  const void *kept = map_get(&known, bytes, size);
  if (!kept) {
    kept = arena_copy(&arena, bytes, size);
    map_put(&arena, &known, bytes, size, kept);
  }
  return kept;
}

static const char *intern_text(const char *text) { return intern(text, strlen(text) + 1); }

const TypeNode *type_node_intern(TypeNode shape) {
  shape.name = intern_text(shape.name);
  shape.members = intern(shape.members, shape.count * sizeof *shape.members);
  return intern(&shape, sizeof shape);
}

const TypeTag *type_tag_intern(TypeTag shape) { return intern(&shape, sizeof shape); }

const Scope *scope_intern(Scope shape) {
  shape = (Scope){intern_text(shape.name), intern_text(shape.domain)};
  return intern(&shape, sizeof shape);
}

static int compare_scopes(const void *a, const void *b) {
  const Scope *first = *(const Scope *const *)a, *second = *(const Scope *const *)b;
  int order = strcmp(first->domain, second->domain);
  return order ? order : strcmp(first->name, second->name);
}

static void intern_scopes(Arena *scratch, Scopes scopes, Scopes *into) {
  const Scope **items = ARENA_ARRAY(scratch, const Scope *, scopes.count + 1);
  for (uint32_t i = 0; i < scopes.count; i++)
    items[i] = scope_intern(*scopes.items[i]);
  qsort(items, scopes.count, sizeof(const Scope *), compare_scopes);
  for (uint32_t i = 0; i < scopes.count; i++)
    if (!into->count || items[i] != items[into->count - 1])
      items[into->count++] = items[i];
  into->items = intern(items, into->count * sizeof(const Scope *));
}

const Aliasing *aliasing_intern(Aliasing shape) {
  static Arena scratch;
  if (!shape.tag && !shape.field_count && !shape.scopes.count && !shape.noalias.count &&
      !shape.is_invariant)
    return NULL;
  arena_reset(&scratch);
  Aliasing *key = ARENA_NEW(&scratch, Aliasing); // its padding stays zero
  key->tag = shape.tag;
  key->field_count = shape.field_count;
  key->fields = intern(shape.fields, shape.field_count * sizeof *shape.fields);
  intern_scopes(&scratch, shape.scopes, &key->scopes);
  intern_scopes(&scratch, shape.noalias, &key->noalias);
  key->is_invariant = shape.is_invariant;
  return intern(key, sizeof *key);
}

static const TypeNode *parent_of(const TypeNode *type) {
  return type->count ? type->members[0].type : NULL;
}

static bool is_ancestor(const TypeNode *ancestor, const TypeNode *type) {
  while (type && type != ancestor)
    type = parent_of(type);
  return type;
}

// NULL if they have different roots.
static const TypeNode *common_ancestor(const TypeNode *a, const TypeNode *b) {
  while (a && !is_ancestor(a, b))
    a = parent_of(a);
  return a;
}

// Follows the members that hold the access, from the tag's base to the root. Says whether it meets
// `type`, and at what offset in it.
static bool passes_through(const TypeTag *tag, const TypeNode *type, uint64_t *offset) {
  *offset = tag->offset;
  const TypeNode *at = tag->base;
  while (at != type && at->count) {
    uint64_t i = 0;
    while (i + 1 < at->count && at->members[i + 1].offset <= *offset)
      i++;
    *offset -= at->members[i].offset;
    at = at->members[i].type;
  }
  return at == type;
}

static bool is_scalar(const TypeTag *tag) { return tag->base == tag->access; }

static bool may_hold(const TypeTag *outer, const TypeTag *inner, const TypeNode *common) {
  uint64_t offset;
  if (is_scalar(outer) && outer->access == common)
    return true;
  return passes_through(outer, inner->base, &offset) &&
         (offset == inner->offset || inner->base == outer->access || is_scalar(inner));
}

// As LLVM's TypeBasedAliasAnalysis decides.
bool tags_are_disjoint(const TypeTag *a, const TypeTag *b) {
  const TypeNode *common = a && b ? common_ancestor(a->access, b->access) : NULL;
  return common && !may_hold(a, b, common) && !may_hold(b, a, common);
}

bool tag_implies(const TypeTag *strong, const TypeTag *weak) {
  if (!weak || strong == weak)
    return true;
  if (!strong)
    return false;
  uint64_t offset;
  if (is_scalar(weak))
    return is_ancestor(weak->access, strong->access);
  return weak->access == strong->access && !is_scalar(strong) &&
         passes_through(strong, weak->base, &offset) && offset == weak->offset;
}
