// What the metadata of an access promises about the memory that other accesses touch: !tbaa,
// !tbaa.struct, !alias.scope, !noalias and !invariant.load. All of it is interned by content for
// the life of the process, so equal records are one pointer, whatever module they came from.
#ifndef FOLDCHECK_IR_ALIASING_H
#define FOLDCHECK_IR_ALIASING_H

#include <stdbool.h>
#include <stdint.h>

// An access tag (LangRef, tbaa Metadata).
typedef struct TypeTag TypeTag;

// Scopes and domains are told apart by name. A reader makes the names distinct within a function,
// by the order in which they are first met there.
typedef struct {
  const char *name, *domain;
} Scope;

typedef struct {
  uint32_t count;
  const Scope *const *items;
} Scopes;

typedef struct {
  uint64_t offset, size;
  const TypeTag *tag;
} TaggedField;

typedef struct {
  const TypeTag *tag; // may be NULL
  uint32_t field_count;
  const TaggedField *fields; // of a copy
  Scopes scopes, noalias;
  bool is_invariant; // by !invariant.load, or by a tag that is marked immutable
} Aliasing;

// Copies all that `shape` points to. Returns NULL for a record that promises nothing.
const Aliasing *aliasing_intern(Aliasing shape);

// These take NULL for no tag.
// Whether accesses with these tags never touch the same byte.
bool tags_are_disjoint(const TypeTag *a, const TypeTag *b);
// True only if every tag that is disjoint from `weak` is disjoint from `strong`.
bool tag_implies(const TypeTag *strong, const TypeTag *weak);

#endif
