// The table of operations. An operation is one OpInfo row beside one function that states its
// meaning; the readers, printers, verifier, generator and rule language all work from the row.
#ifndef FOLDCHECK_IR_OP_H
#define FOLDCHECK_IR_OP_H

#include "oracle/ir/type.h"

typedef struct Function Function;
typedef struct Instr Instr;
typedef struct Step Step;
typedef const struct TermNode *Term;

// How operands, results and Instr.immediates relate. Operations of one form look alike in every
// dialect. A row's signature, if it has one, holds whatever the form.
typedef enum {
  FORM_PLAIN,          // wholly described by the signature
  FORM_SHUFFLE,        // two vectors; immediates: the mask, with -1 for no lane
  FORM_EXTRACT_MEMBER, // composite; immediates: the path
  FORM_INSERT_MEMBER,  // composite, member, in this order in every dialect; immediates: the path
  FORM_CONSTRUCT,      // the members in order
  FORM_CALL,           // arguments; Instr.symbol is the callee, or else the last operand is
  FORM_RETURN,         // the results of the function or region
  FORM_BRANCH,         // one successor
  FORM_CONDITIONAL,    // condition; the successors for true and false
  FORM_SWITCH,         // value, a constant for each case; the default successor, then the cases'
  FORM_UNREACHABLE,
  FORM_CUSTOM, // described by the row's `verify`
} OpForm;

// The types that a letter of a signature may stand for: kinds of lane, then shapes.
typedef enum {
  TYPES_BOOL = 1 << 0,     // i1
  TYPES_STANDARD = 1 << 1, // i8, i16, i32, i64
  TYPES_ODD = 1 << 2,      // every other integer
  TYPES_INDEX = 1 << 3,
  TYPES_FLOAT = 1 << 4,
  TYPES_POINTER = 1 << 5,
  TYPES_SCALAR = 1 << 8,
  TYPES_VECTOR = 1 << 9,
  TYPES_SCALABLE = 1 << 10,
  TYPES_AGGREGATE = 1 << 11, // any struct, array or memref
  TYPES_INT = TYPES_BOOL | TYPES_STANDARD | TYPES_ODD,
  TYPES_FIXED_SHAPES = TYPES_SCALAR | TYPES_VECTOR,
  TYPES_ALL_SHAPES = TYPES_FIXED_SHAPES | TYPES_SCALABLE,
  TYPES_ANY =
      TYPES_INT | TYPES_INDEX | TYPES_FLOAT | TYPES_POINTER | TYPES_ALL_SHAPES | TYPES_AGGREGATE,
} TypeClass;

// How the type U relates to T. Both have the same shape, except under the last two.
typedef enum {
  RELATION_SAME_SHAPE,
  RELATION_WIDER,
  RELATION_NARROWER,
  RELATION_OTHER_WIDTH,
  RELATION_SAME_WIDTH,
  RELATION_SAME_SIZE, // the same number of bits in all
  RELATION_NONE,
} TypeRelation;

// clang-format off
#define OP_FLAGS(FLAG) \
  FLAG(NUW, "nuw") FLAG(NSW, "nsw") FLAG(EXACT, "exact") FLAG(DISJOINT, "disjoint") \
  FLAG(NNEG, "nneg") FLAG(SAMESIGN, "samesign") FLAG(INBOUNDS, "inbounds") FLAG(NUSW, "nusw") \
  FLAG(VOLATILE, "volatile") FLAG(NOT_NULL, "nonnull") FLAG(NNAN, "nnan") FLAG(NINF, "ninf") \
  FLAG(NSZ, "nsz") FLAG(ARCP, "arcp") FLAG(CONTRACT, "contract") FLAG(AFN, "afn") \
  FLAG(REASSOC, "reassoc")
// clang-format on

#define FLAG_POSITION(name, spelling) FLAG_POSITION_##name,
enum { OP_FLAGS(FLAG_POSITION) FLAG_COUNT };
#undef FLAG_POSITION

#define FLAG_BIT(name, spelling) FLAG_##name = 1 << FLAG_POSITION_##name,
typedef enum {
  OP_FLAGS(FLAG_BIT) FLAGS_WRAP = FLAG_NUW | FLAG_NSW,
  FLAGS_FAST_MATH =
      FLAG_NNAN | FLAG_NINF | FLAG_NSZ | FLAG_ARCP | FLAG_CONTRACT | FLAG_AFN | FLAG_REASSOC,
} OpFlag;
#undef FLAG_BIT

// Numbered as MLIR's arith and llvm dialects number them.
typedef enum {
  ICMP_EQ,
  ICMP_NE,
  ICMP_SLT,
  ICMP_SLE,
  ICMP_SGT,
  ICMP_SGE,
  ICMP_ULT,
  ICMP_ULE,
  ICMP_UGT,
  ICMP_UGE
} IntPredicate;
typedef enum {
  FCMP_FALSE,
  FCMP_OEQ,
  FCMP_OGT,
  FCMP_OGE,
  FCMP_OLT,
  FCMP_OLE,
  FCMP_ONE,
  FCMP_ORD,
  FCMP_UEQ,
  FCMP_UGT,
  FCMP_UGE,
  FCMP_ULT,
  FCMP_ULE,
  FCMP_UNE,
  FCMP_UNO,
  FCMP_TRUE
} FloatPredicate;

// The names of the values of Instr.predicate.
typedef struct {
  uint32_t count;
  const char *const *names;
} Predicates;
extern const Predicates int_predicates, float_predicates;

typedef enum {
  TRAIT_COMMUTATIVE = 1 << 0,
  TRAIT_DIVIDES = 1 << 1,      // may be undefined, depending on operand 1
  TRAIT_SHIFTS = 1 << 2,       // operand 1 counts bits of operand 0
  TRAIT_EFFECTS = 1 << 3,      // matters even when its results are unused
  TRAIT_READS_MEMORY = 1 << 4, // its results may hold undef that no operand holds
  TRAIT_FREEZES = 1 << 5,      // its results never hold undef
  TRAIT_KEEPS_POISON = 1 << 6, // a lane meaning that itself says when its result is poison
  TRAIT_LANEWISE = 1 << 7,     // a whole meaning whose lanes do not interact
  TRAIT_FIELDS = 1 << 8,       // it keeps its attributes as tensor/fields.h says
  TRAIT_CATCHES = 1 << 9,      // its last result says whether the callee unwound
} OpTrait;

typedef struct OpInfo {
  const char *name; // MLIR's: "spirv.IAdd", "llvm.add", "llvm.intr.smax"
  // Operands, `>`, results, a letter each, such as "TT>T" or "TT>{TB}":
  //   T  a type of class `types`          U  one of class `other`, in `relation` to T
  //   B  booleans in T's shape            C  B, or one boolean
  //   E  T's lane type                    N  any scalar integer
  //   A  a constant of T's lane type
  //   b  one boolean                      k  a constant boolean
  //   i  i32                              K  a constant i32
  //   I  index                            P  a pointer
  //   {...}  a struct of these, in the dialect's own family
  const char *signature;
  uint32_t types; // TypeClass
  // The meaning is one of these two (step/step.h).
  Term (*lane)(Step *step, const Term *operands);
  void (*meaning)(Step *step);
  int variant;     // tells apart the rows that share a meaning
  uint32_t flags;  // the OpFlag bits that it may carry
  uint32_t traits; // OpTrait
  uint32_t other;  // TypeClass
  TypeRelation relation;
  OpForm form;
  const Predicates *predicates;
  // Further constraints. Returns NULL, or what is wrong.
  const char *(*verify)(const Function *function, const Instr *instr);
  const char *llvm_name; // in LLVM IR, where it differs from the name less "llvm." or "intr."
  const void *syntax;    // what only the dialect's reader and printer need
} OpInfo;

typedef struct {
  const OpInfo *rows;
  uint32_t count;
} OpTable;
#define OP_TABLE(rows) {rows, sizeof(rows) / sizeof *(rows)}

typedef struct {
  const char *name;             // the prefix of its operations' names
  const OpTable *const *tables; // ends with NULL
  TypeFamily family;            // of its structs
  // NULL if it takes every type that its signatures allow.
  bool (*accepts_type)(const Type *type);
} Dialect;

// Every built-in dialect, in a fixed order; ends with NULL.
extern const Dialect *const dialects[];
// Adds one that is defined at run time. It must last as long as the process, and its names be new.
void dialect_register(const Dialect *dialect);

// These return NULL for an unknown name.
const Dialect *dialect_named(const char *name);
const OpInfo *op_named(const char *name);
const Dialect *op_dialect(const OpInfo *op);

// Every operation, in a fixed order.
uint32_t op_count(void);
const OpInfo *op_at(uint32_t index);

static inline bool op_is_terminator(const OpInfo *op) {
  return op->form >= FORM_RETURN && op->form <= FORM_UNREACHABLE;
}

const char *flag_name(OpFlag flag);
// Returns 0 for an unknown name.
uint32_t flag_named(const char *name);
// Returns -1 for an unknown name.
int predicate_named(const Predicates *predicates, const char *name);

#endif
