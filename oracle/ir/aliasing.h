// What the metadata of an access promises about the memory that other accesses touch: !tbaa,
// !tbaa.struct, !alias.scope, !noalias and !invariant.load. All of it is interned by content for
// the life of the process, so equal records are one pointer, whatever module they came from.
#ifndef FOLDCHECK_IR_ALIASING_H
#define FOLDCHECK_IR_ALIASING_H

#include <stdbool.h>
#include <stdint.h>

// LangRef, tbaa Metadata. A root has no members, and a scalar's one member is its parent.
typedef struct TypeNode TypeNode;
typedef struct {
  const TypeNode *type;
  uint64_t offset;
} TypeMember;
struct TypeNode {
  const char *name;
  uint64_t count;
  const TypeMember *members;
};

// An access of a scalar at `offset` in `base`.
typedef struct {
  const TypeNode *base, *access;
  uint64_t offset;
} TypeTag;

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

// These copy all that `shape` points to, but for types and tags, which must be interned already.
const TypeNode *type_node_intern(TypeNode shape);
const TypeTag *type_tag_intern(TypeTag shape);
const Scope *scope_intern(Scope shape);
// Sorts the scopes by domain and name. Returns NULL for a record that promises nothing.
const Aliasing *aliasing_intern(Aliasing shape);

// These take NULL for no tag.
// Whether accesses with these tags never touch the same byte.
bool tags_are_disjoint(const TypeTag *a, const TypeTag *b);
// True only if every tag that is disjoint from `weak` is disjoint from `strong`.
bool tag_implies(const TypeTag *strong, const TypeTag *weak);

#endif
