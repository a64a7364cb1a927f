// Promises about values, calls and symbols. Each zeroed record promises nothing.
#ifndef FOLDCHECK_IR_ATTRIBUTES_H
#define FOLDCHECK_IR_ATTRIBUTES_H

#include "oracle/ir/aliasing.h"
#include "oracle/ir/type.h"

typedef enum {
  VALUE_NOUNDEF = 1 << 0,
  VALUE_NONNULL = 1 << 1,
  VALUE_NOALIAS = 1 << 2,
  VALUE_DEAD_ON_UNWIND = 1 << 3,
  VALUE_NOREAD = 1 << 4,  // writeonly; with VALUE_NOWRITE, readnone
  VALUE_NOWRITE = 1 << 5, // readonly
  VALUE_RETURNED = 1 << 6,
  VALUE_NOFREE = 1 << 7,
  VALUE_WRITABLE = 1 << 8,
  VALUE_SIGNEXT = 1 << 9,
  VALUE_ZEROEXT = 1 << 10,
  VALUE_DEAD_ON_RETURN = 1 << 11,
  VALUE_ALLOCPTR = 1 << 12,
  VALUE_ALLOCALIGN = 1 << 13,
  VALUE_INREG = 1 << 14,
  VALUE_NEST = 1 << 15,
  VALUE_SWIFTSELF = 1 << 16,
  VALUE_SWIFTASYNC = 1 << 17,
  VALUE_NOEXT = 1 << 18,
  // They say how a value is passed, so a call and its callee must agree on them.
  VALUE_ABI = VALUE_SIGNEXT | VALUE_ZEROEXT | VALUE_INREG | VALUE_NEST | VALUE_SWIFTSELF |
              VALUE_SWIFTASYNC | VALUE_NOEXT,
} ValueFlag;

// What of a pointer may outlive a call (LangRef, Pointer Capture). The low four are for every way
// but the result.
typedef enum {
  CAPTURE_NULLNESS = 1 << 0,
  CAPTURE_ADDRESS = 1 << 1, // more of it than whether it is null
  CAPTURE_READING = 1 << 2, // the right to read through it
  CAPTURE_WRITING = 1 << 3,
  CAPTURE_PROVENANCE = CAPTURE_READING | CAPTURE_WRITING,
  CAPTURE_WHOLE = CAPTURE_NULLNESS | CAPTURE_ADDRESS | CAPTURE_PROVENANCE,
  CAPTURE_BY_RESULT = 1 << 4, // times one of the above: the same, through the result
  CAPTURE_ANY = CAPTURE_WHOLE | CAPTURE_WHOLE * CAPTURE_BY_RESULT,
} Capture;

// The half-open range [low, high), which may wrap. With low == high it is empty.
typedef struct {
  Bits low, high;
} Range;

// On a parameter, argument or result; also the metadata of a load or call that says the same.
typedef struct {
  uint32_t flags;      // ValueFlag
  uint32_t uncaptured; // the Capture bits that `captures` rules out
  uint32_t nofpclass;  // FloatClass bits, as in LangRef's llvm.is.fpclass
  uint32_t range_count, initialised_count;
  const Range *ranges;      // the value lies in one of them
  const Range *initialised; // `initializes`: signed 64-bit offsets
  uint64_t align;
  uint64_t dereferenceable, dereferenceable_or_null;
  uint64_t stack_align; // part of the ABI
  const Type *byval, *sret, *byref, *element_type;
} ValueAttributes;

typedef enum {
  CALL_NORETURN = 1 << 0,
  CALL_WILLRETURN = 1 << 1,
  CALL_NOUNWIND = 1 << 2,
  CALL_NOFREE = 1 << 3,
  CALL_MUSTPROGRESS = 1 << 4, // on a branch, of the loop that it closes
  CALL_SPECULATABLE = 1 << 5,
  CALL_NULL_IS_VALID = 1 << 6,
  CALL_NOBUILTIN = 1 << 7,
  CALL_TAIL = 1 << 8,
  CALL_MUSTTAIL = 1 << 9, // always beside CALL_TAIL
  CALL_NORECURSE = 1 << 10,
  CALL_NOSYNC = 1 << 11,
  CALL_NOCALLBACK = 1 << 12,
  CALL_BUILTIN = 1 << 13,
  CALL_NO_NEW_POISON = 1 << 14, // nocreateundeforpoison
} CallFlag;

// What `memory(...)` rules out.
typedef enum {
  NO_ARGUMENT_READ = 1 << 0,
  NO_ARGUMENT_WRITE = 1 << 1,
  NO_INACCESSIBLE_READ = 1 << 2,
  NO_INACCESSIBLE_WRITE = 1 << 3,
  NO_OTHER_READ = 1 << 4,
  NO_OTHER_WRITE = 1 << 5,
  NO_ERRNO_READ = 1 << 6,
  NO_ERRNO_WRITE = 1 << 7,
  NO_TARGET0_READ = 1 << 8, // target_mem0
  NO_TARGET0_WRITE = 1 << 9,
  NO_TARGET1_READ = 1 << 10,
  NO_TARGET1_WRITE = 1 << 11,
  NO_READ = NO_ARGUMENT_READ | NO_INACCESSIBLE_READ | NO_OTHER_READ | NO_ERRNO_READ |
            NO_TARGET0_READ | NO_TARGET1_READ,
  NO_WRITE = NO_READ << 1,
} MemoryBan;

typedef enum {
  ALLOCATION_MAKES = 1 << 0,
  ALLOCATION_RESIZES = 1 << 1,
  ALLOCATION_FREES = 1 << 2,
  ALLOCATION_UNINITIALISED = 1 << 3,
  ALLOCATION_ZEROED = 1 << 4,
  ALLOCATION_ALIGNED = 1 << 5,
} AllocationKind;

// `allockind`, `allocsize` and "alloc-family".
typedef struct {
  uint32_t kind;        // AllocationKind
  uint32_t size, count; // one more than the index of each argument, or 0
  const char *family;   // may be NULL
} Allocator;

// On a function or a call, or the metadata of another instruction.
typedef struct {
  uint32_t flags;                  // CallFlag
  uint32_t bans;                   // MemoryBan
  uint32_t convention;             // LLVM's number; 0 is C
  uint32_t vscale_min, vscale_max; // 0 where there is no bound
  ValueAttributes result;
  uint32_t parameter_count; // may be less than the number of parameters
  ValueAttributes *parameters;
  Allocator allocator;
  const Aliasing *aliasing; // may be NULL
} CallAttributes;

// LangRef, Atomic Memory Ordering Constraints. An ordering is at least another if it has its bits.
typedef enum {
  ORDER_NOT_ATOMIC = 0,
  ORDER_UNORDERED = 1,
  ORDER_MONOTONIC = ORDER_UNORDERED | 2,
  ORDER_ACQUIRE = ORDER_MONOTONIC | 4,
  ORDER_RELEASE = ORDER_MONOTONIC | 8,
  ORDER_ACQ_REL = ORDER_ACQUIRE | ORDER_RELEASE,
  ORDER_SEQ_CST = ORDER_ACQ_REL | 16,
} Ordering;

typedef struct {
  Ordering order, on_failure; // the second is a cmpxchg's
  bool is_weak;
  const char *scope; // NULL for the whole system
} Atomicity;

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

static inline bool linkage_is_local(Linkage linkage) {
  return linkage == LINKAGE_INTERNAL || linkage == LINKAGE_PRIVATE;
}
// The linker may put a definition that means something else in its place.
static inline bool linkage_is_interposable(Linkage linkage) {
  return linkage == LINKAGE_LINKONCE || linkage == LINKAGE_WEAK || linkage == LINKAGE_COMMON ||
         linkage == LINKAGE_EXTERN_WEAK || linkage == LINKAGE_APPENDING;
}

typedef enum { VISIBILITY_DEFAULT, VISIBILITY_HIDDEN, VISIBILITY_PROTECTED } Visibility;

typedef struct {
  Linkage linkage;
  Visibility visibility;
  bool unnamed_address, dso_local;
  const char *section;
  bool is_thread_local;
} SymbolAttributes;

// These take NULL for no attributes, and never return NULL.
const ValueAttributes *attributes_of_parameter(const CallAttributes *attributes, uint32_t index);
const ValueAttributes *attributes_of_result(const CallAttributes *attributes);
// Returns the record to fill in, making room for it.
ValueAttributes *attributes_edit_parameter(Arena *arena, CallAttributes *attributes,
                                           uint32_t index);
bool value_attributes_empty(const ValueAttributes *attributes);
bool value_attributes_equal(const ValueAttributes *a, const ValueAttributes *b);
bool call_attributes_equal(const CallAttributes *a, const CallAttributes *b);
CallAttributes call_attributes_copy(Arena *arena, const CallAttributes *attributes);

// Whether `a` says anything of allocation that `b` does not.
bool allocator_says_more(const CallAttributes *a, const CallAttributes *b);

bool atomicity_equal(Atomicity a, Atomicity b);
// Either may be NULL.
bool texts_equal(const char *a, const char *b);

#endif
