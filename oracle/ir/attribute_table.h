// The one table of LLVM's attributes and metadata. Readers, printers, equality, copying and the
// reducer all work from its rows. Whatever has no row is unsupported.
#ifndef FOLDCHECK_IR_ATTRIBUTE_TABLE_H
#define FOLDCHECK_IR_ATTRIBUTE_TABLE_H

#include "oracle/ir/attributes.h"

typedef enum {
  ON_PARAMETER = 1 << 0, // or argument
  ON_RESULT = 1 << 1,
  ON_FUNCTION = 1 << 2, // or call
  IN_HEADING = 1 << 3,  // a keyword before a call's or function's type
  AT_LOAD = 1 << 4,     // this and the rest are places of metadata
  AT_WRITE = 1 << 5,    // a store, an atomic update or a fence
  AT_CALL = 1 << 6,
  AT_BRANCH = 1 << 7,
  AT_OTHER = 1 << 8, // any other instruction, a function or a global
  IN_LOOP = 1 << 9,  // a property in the !llvm.loop of a branch
  ON_VALUE = ON_PARAMETER | ON_RESULT,
  AT_ACCESS = AT_LOAD | AT_WRITE | AT_CALL,
  AT_ANY = AT_ACCESS | AT_BRANCH | AT_OTHER,
} Place;

// The source may assume a row's promise, and the target must keep it. This is what breaking it
// costs.
typedef enum {
  FORCE_POISON,
  FORCE_UNDEFINED,
  FORCE_ABI,     // it is no promise, but a call and its callee must agree on it
  FORCE_MEANING, // it is no promise, but changes what the code means
  FORCE_NONE,    // it has no bearing on meaning
} Force;

// The metadata of a value goes to CallAttributes.result.
typedef enum { RECORD_VALUE, RECORD_CALL, RECORD_ALIASING } Record;

// How a row is spelled and stored.
typedef enum {
  FIELD_NONE,
  FIELD_FLAG,   // `bits` of a uint32_t
  FIELD_SWITCH, // a bool
  FIELD_NUMBER, // a uint64_t
  FIELD_TYPE,
  FIELD_TEXT,
  FIELD_RANGES,
  FIELD_OFFSETS, // ranges too
  FIELD_FLOAT_CLASSES,
  FIELD_CAPTURES,
  FIELD_MEMORY,
  FIELD_VSCALE,
  FIELD_ALLOCATION_KIND,
  FIELD_ALLOCATION_SIZE,
  FIELD_CONVENTION,
  FIELD_TAG,
  FIELD_TAGGED_FIELDS,
  FIELD_SCOPES,
  FIELD_LOOP, // stores nothing itself, and holds rows that stand IN_LOOP
} FieldKind;

typedef struct {
  // As LLVM IR spells it, with any ! or quotes. One that fills no field may be a shell pattern, and
  // that of a string attribute may go on to its value.
  const char *name;
  uint32_t places;
  Force force;
  const char *says; // the promise or meaning, or else why there is none
  FieldKind kind;
  Record record;
  uint32_t offset, size; // of the field, which is zero if the attribute is absent
  uint32_t bits;
  uint32_t items; // where the field is a count, the offset of the pointer to what it counts
} AttributeRow;

// Those that fill a field come first, and one comes before those whose bits it includes. The last
// is zeroed.
extern const AttributeRow attribute_rows[];
#define EACH_STORED_ATTRIBUTE(row)                                                                 \
  for (const AttributeRow *row = attribute_rows; (row)->size; (row)++)

// `name` is without arguments, but a string attribute is `"key"="value"`. Returns NULL if no row
// lets it stand in that place.
const AttributeRow *attribute_row(const char *name, Place place);

// Each takes a record of the row's kind.
#define ATTRIBUTE_FIELD(type, row, record) (*(type *)((char *)(record) + (row)->offset))
#define ATTRIBUTE_ITEMS(type, row, record) (*(const type **)((char *)(record) + (row)->items))
bool attribute_is_set(const AttributeRow *row, const void *record);
void attribute_clear(const AttributeRow *row, void *record);
// Clears the next attribute that is set in the record and may stand in one of `places`, and
// returns its row, or NULL if none is left.
const AttributeRow *attribute_take(Record kind, void *record, uint32_t places);

// The words inside attributes. Each list ends with a zeroed entry, and an entry comes before those
// whose bits it includes.
typedef struct {
  const char *name;
  uint32_t bits;
} FlagSpelling;
extern const FlagSpelling capture_components[]; // Capture
extern const FlagSpelling allocation_kinds[];   // AllocationKind
extern const FlagSpelling memory_locations[];   // the MemoryBan on reading each, but for the rest
extern const FlagSpelling memory_accesses[];    // in order, by the bans on reading and writing
// Returns NULL for an unknown name.
const FlagSpelling *flag_spelled(const FlagSpelling *list, const char *name);

static inline const char *memory_access_name(uint32_t bans, MemoryBan no_read) {
  return memory_accesses[bans / no_read & 3].name;
}

#endif
