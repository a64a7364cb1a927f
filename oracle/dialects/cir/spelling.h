// ClangIR's enumerations and properties as CIROps.td has them at llvm/clangir 55ed6ea, and what
// each enumerator means. The lowering has tables of its own, which are checked against these.
#ifndef FOLDCHECK_DIALECTS_CIR_SPELLING_H
#define FOLDCHECK_DIALECTS_CIR_SPELLING_H

#include "oracle/ir/function.h"

// The values of Instr.predicate. All but the casts are numbered as ClangIR numbers them.
typedef enum { CIR_LT, CIR_LE, CIR_GT, CIR_GE, CIR_EQ, CIR_NE, CIR_COMPARISON_COUNT } CirComparison;
typedef enum { CIR_INC, CIR_DEC, CIR_PLUS, CIR_MINUS, CIR_NOT, CIR_UNARY_COUNT } CirUnary;
typedef enum {
  CIR_MUL,
  CIR_DIV,
  CIR_REM,
  CIR_ADD,
  CIR_SUB,
  CIR_AND,
  CIR_XOR,
  CIR_OR,
  CIR_MAX,
  CIR_BINARY_COUNT
} CirBinary;
typedef enum { CIR_RIGHT, CIR_LEFT } CirShift;

// CAST(enumerator, name, number, the lane types as cir_type_is spells them)
#define CIR_CASTS(CAST)                                                                            \
  CAST(BITCAST, "bitcast", 1, "..")                                                                \
  CAST(ARRAY_DECAY, "array_to_ptrdecay", 11, "pp")                                                 \
  CAST(INT_TO_POINTER, "int_to_ptr", 21, "ip")                                                     \
  CAST(POINTER_TO_INT, "ptr_to_int", 22, "pi")                                                     \
  CAST(POINTER_TO_BOOL, "ptr_to_bool", 23, "pb")                                                   \
  CAST(INTEGRAL, "integral", 27, "ii")                                                             \
  CAST(INT_TO_BOOL, "int_to_bool", 28, "ib")                                                       \
  CAST(INT_TO_FLOAT, "int_to_float", 29, "if")                                                     \
  CAST(FLOAT_TO_INT, "float_to_int", 36, "fi")                                                     \
  CAST(FLOAT_TO_BOOL, "float_to_bool", 37, "fb")                                                   \
  CAST(BOOL_TO_INT, "bool_to_int", 38, "bi")                                                       \
  CAST(FLOATING, "floating", 39, "ff")                                                             \
  CAST(ADDRESS_SPACE, "address_space", 63, "pp")                                                   \
  CAST(BOOL_TO_FLOAT, "bool_to_float", 1000, "bf")

#define CAST_ENUMERATOR(enumerator, name, number, types) CIR_##enumerator,
typedef enum { CIR_CASTS(CAST_ENUMERATOR) CIR_CAST_COUNT } CirCast;
#undef CAST_ENUMERATOR
bool cir_can_convert(CirCast kind, const Type *from, const Type *to);

// A table of these ends with a row that has no name.
typedef struct {
  const char *name;
  int64_t number; // in generic form
  uint32_t meaning;
} CirEnumerator;

extern const CirEnumerator cir_casts[];                // CirCast
extern const CirEnumerator cir_linkages[];             // Linkage
extern const CirEnumerator cir_visibilities[];         // Visibility
extern const CirEnumerator cir_conventions[];          // CallAttributes.convention
extern const CirEnumerator cir_upstream_conventions[]; // the same, as llvm-project numbers them
extern const CirEnumerator cir_side_effects[];         // MemoryBan
extern const CirEnumerator cir_offload_spaces[];       // SPIR-V's address spaces
extern const CirEnumerator cir_flags[];                // OpFlag, by the name of the unit property

extern const char *const cir_float_names[FLOAT_FORMAT_COUNT];

// These return NULL if the table has no such row.
const CirEnumerator *cir_named(const CirEnumerator *table, const char *name);
const CirEnumerator *cir_numbered(const CirEnumerator *table, int64_t number);
const CirEnumerator *cir_meaning(const CirEnumerator *table, uint32_t meaning);

// The OpInfo.syntax of an operation with one immediate.
typedef struct {
  const char *property, *type;
} CirImmediate;
#define CIR_IMMEDIATE(...) .syntax = (&(const CirImmediate){__VA_ARGS__})

// What a call with one of those conventions and side effects promises.
CallAttributes *cir_call_attributes(Arena *arena, uint32_t convention, uint32_t bans);

// For a module that states no layout. ClangIR aligns an integer to its size, where LLVM's default
// stops at 4 bytes.
#define CIR_DEFAULT_LAYOUT "e-i64:64-i128:128"
// The global that lowered annotations are listed in.
#define CIR_ANNOTATION_TABLE "llvm.global.annotations"
// The Annotation.file of an operation that has no location of its own.
#define CIR_UNNAMED_FILE "-"

#endif
