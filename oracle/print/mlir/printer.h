// What a dialect gives the MLIR printer, and what it gets from it.
#ifndef FOLDCHECK_PRINT_MLIR_PRINTER_H
#define FOLDCHECK_PRINT_MLIR_PRINTER_H

#include "oracle/print/print.h"

typedef struct {
  FILE *out;
  Arena *arena; // lasts until the function or global is printed
  const Module *module;
  const Function *function; // NULL in a global

  // The rest is the printer's own.
  const char **value_names, **block_names;
  const Instr *instr;
  const Instr **first_users; // of the constants printed so far, by ValueId
  uint32_t depth, temporaries;
} MlirPrinter;

// Every hook may be NULL.
typedef struct {
  const char *name;
  TypeFamily family; // whose types and globals it prints; FAMILY_BUILTIN for none
  void (*type)(FILE *out, const Type *type);
  // Prints the lines that define `name`, each begun with mlir_define. If the dialect cannot spell
  // the constant, prints nothing and returns false.
  bool (*constant)(MlirPrinter *printer, const char *name, const Constant *constant);
  // Prints what follows the results' names, with no newline, or returns false to leave it to the
  // row: its `syntax` as a format if `rows_hold_formats`, else what its signature suggests.
  bool (*instr)(MlirPrinter *printer, const Instr *instr);
  bool rows_hold_formats;
  // What $f stands for in a format.
  void (*flags)(MlirPrinter *printer, const Instr *instr);
  // These print whole lines. A body is printed with mlir_print_body.
  void (*function)(MlirPrinter *printer, const Function *function);
  void (*global)(MlirPrinter *printer, const Global *global);
  // An entry for the module's dictionary, such as `a.b = 1`, in the printer's arena; or NULL.
  const char *(*module_attribute)(MlirPrinter *printer);
} MlirDialectPrinter;

// Ends with NULL. Constants that no dialect claims are offered to them in this order.
extern const MlirDialectPrinter *const mlir_dialect_printers[];
// Never NULL.
const MlirDialectPrinter *mlir_dialect_printer(const Dialect *dialect);

// Prints `format`, in which these stand for parts of the instruction:
//   $n   its name                     $f   its flags, each after a space
//   $0   operand 0, and so on         $t0  its type
//   $*   all operands                 $T   their types
//   $+1  the operands from 1 on       $U1  their types
//   $r   the first result's type      $R   all results' types, in brackets unless there is one
//   $Q   the same, never in brackets
//   $p   the predicate's name         $P   its number
//   $i   the immediates               $j   the same, each with `: i32`
//   $s   the callee, with its @       $e   Instr.type
//   $b0  successor 0, with arguments  $g0  region 0, with braces and its entry's label
void mlir_print_format(MlirPrinter *printer, const Instr *instr, const char *format);
// Generic form, in two halves, between which a dialect prints ` <{...}>` or ` {...}`. The first
// ends after the successors. Regions are the dialect's to print, with $g.
void mlir_print_generic_head(MlirPrinter *printer, const Instr *instr);
void mlir_print_generic_tail(MlirPrinter *printer, const Instr *instr);

// Only the constants that this has printed are defined, at the function's entry.
void mlir_print_value(MlirPrinter *printer, ValueId value);
// From the opening brace to the closing one. Generic form needs the entry's label.
void mlir_print_body(MlirPrinter *printer, bool label_entry);
// `%x: i32, %y: i8`, or just the types in a declaration. `suffix` may be NULL.
void mlir_print_parameters(MlirPrinter *printer, void (*suffix)(MlirPrinter *, uint32_t index));
// In brackets unless there is exactly one.
void mlir_print_result_types(FILE *out, const Type *const *types, uint32_t count);

// Starts a line.
void mlir_indent(MlirPrinter *printer);
// Starts a line with `%name = `.
void mlir_define(MlirPrinter *printer, const char *name);
// A name that nothing else in the function or global has.
const char *mlir_temporary(MlirPrinter *printer);
// Defines a temporary, by `dialect` if that can, and returns its name.
const char *mlir_materialise(MlirPrinter *printer, const Dialect *dialect,
                             const Constant *constant);

// Whether the constant is a builtin number, or a vector of them with no other kind of lane.
bool mlir_is_literal(Arena *arena, const Constant *constant);
// Such a constant as an attribute: `true`, `5 : i32`, `dense<[1, 2]> : vector<2xi8>`.
void mlir_print_literal(MlirPrinter *printer, const Constant *constant);
// A CONSTANT_BITS alone, with no type.
void mlir_print_number(FILE *out, const Constant *scalar);
void mlir_print_string(FILE *out, const char *bytes, size_t size);
// With the @, and quoted if need be.
void mlir_print_symbol(FILE *out, const char *name);
// The names of the flags, with commas between.
void mlir_print_flag_names(FILE *out, uint32_t flags);

#endif
