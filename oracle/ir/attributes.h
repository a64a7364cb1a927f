// Promises about values, calls and symbols. Each zeroed record promises nothing.
#ifndef FOLDCHECK_IR_ATTRIBUTES_H
#define FOLDCHECK_IR_ATTRIBUTES_H

#include "oracle/ir/type.h"

typedef enum {
  VALUE_NOUNDEF = 1 << 0,
  VALUE_NONNULL = 1 << 1,
  VALUE_NOALIAS = 1 << 2,
  VALUE_NOCAPTURE = 1 << 3, // captures(none)
  VALUE_NOREAD = 1 << 4,    // writeonly; with VALUE_NOWRITE, readnone
  VALUE_NOWRITE = 1 << 5,   // readonly
  VALUE_RETURNED = 1 << 6,
  VALUE_NOFREE = 1 << 7,
  VALUE_WRITABLE = 1 << 8,
  VALUE_SIGNEXT = 1 << 9,
  VALUE_ZEROEXT = 1 << 10,
  VALUE_NO_PROVENANCE_CAPTURE = 1 << 11, // captures(address) and the like
} ValueFlag;

// The half-open range [low, high), which may wrap. With low == high it is empty.
typedef struct {
  Bits low, high;
} Range;

// On a parameter, argument or result; also the metadata of a load or call that says the same.
typedef struct {
  uint32_t flags;     // ValueFlag
  uint32_t nofpclass; // FloatClass bits, as in LangRef's llvm.is.fpclass
  uint32_t range_count;
  const Range *ranges; // the value lies in one of them
  uint64_t align;
  uint64_t dereferenceable, dereferenceable_or_null;
  const Type *byval;
} ValueAttributes;

typedef enum {
  CALL_NORETURN = 1 << 0,
  CALL_WILLRETURN = 1 << 1,
  CALL_NOUNWIND = 1 << 2,
  CALL_NOFREE = 1 << 3,
  CALL_MUSTPROGRESS = 1 << 4,
  CALL_SPECULATABLE = 1 << 5,
  CALL_NULL_IS_VALID = 1 << 6,
  CALL_NOBUILTIN = 1 << 7,
  CALL_TAIL = 1 << 8,
} CallFlag;

// What `memory(...)` rules out.
typedef enum {
  NO_ARGUMENT_READ = 1 << 0,
  NO_ARGUMENT_WRITE = 1 << 1,
  NO_INACCESSIBLE_READ = 1 << 2,
  NO_INACCESSIBLE_WRITE = 1 << 3,
  NO_OTHER_READ = 1 << 4,
  NO_OTHER_WRITE = 1 << 5,
  NO_READ = NO_ARGUMENT_READ | NO_INACCESSIBLE_READ | NO_OTHER_READ,
  NO_WRITE = NO_ARGUMENT_WRITE | NO_INACCESSIBLE_WRITE | NO_OTHER_WRITE,
} MemoryBan;

// On a function or a call.
typedef struct {
  uint32_t flags;                  // CallFlag
  uint32_t bans;                   // MemoryBan
  uint32_t convention;             // LLVM's number; 0 is C
  uint32_t vscale_min, vscale_max; // 0 where there is no bound
  ValueAttributes result;
  uint32_t parameter_count; // may be less than the number of parameters
  ValueAttributes *parameters;
} CallAttributes;

typedef enum {
  LINKAGE_EXTERNAL,
  LINKAGE_AVAILABLE_EXTERNALLY,
  LINKAGE_LINKONCE,
  LINKAGE_LINKONCE_ODR,
  LINKAGE_WEAK,
  LINKAGE_WEAK_ODR,
  LINKAGE_APPENDING,
  LINKAGE_INTERNAL,
  LINKAGE_PRIVATE,
  LINKAGE_EXTERN_WEAK,
  LINKAGE_COMMON,
  LINKAGE_COUNT
} Linkage;

typedef enum { VISIBILITY_DEFAULT, VISIBILITY_HIDDEN, VISIBILITY_PROTECTED } Visibility;

typedef struct {
  Linkage linkage;
  Visibility visibility;
  bool unnamed_address, dso_local;
  const char *section;
} SymbolAttributes;

// These take NULL for no attributes, and never return NULL.
const ValueAttributes *attributes_of_parameter(const CallAttributes *attributes, uint32_t index);
const ValueAttributes *attributes_of_result(const CallAttributes *attributes);
// Returns the record to fill in, making room for it.
ValueAttributes *attributes_edit_parameter(Arena *arena, CallAttributes *attributes,
                                           uint32_t index);
bool value_attributes_empty(const ValueAttributes *attributes);
bool call_attributes_equal(const CallAttributes *a, const CallAttributes *b);
CallAttributes call_attributes_copy(Arena *arena, const CallAttributes *attributes);

#endif
