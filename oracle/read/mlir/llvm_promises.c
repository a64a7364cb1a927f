// The attributes of functions, calls and symbols in the llvm dialect.
#include "oracle/print/mlir/llvm_words.h"
#include "oracle/read/mlir/llvm.h"

static const FlagSpelling *spelled(const FlagSpelling *spelling, const char *name) {
  while (spelling->name && strcmp(spelling->name, name) != 0)
    spelling++;
  return spelling->name ? spelling : NULL;
}

// The word in `#llvm.name<word>`, or `absent`.
static const char *take_word(MlirReader *reader, MlirOp *op, const char *name, const char *absent) {
  const char *text = mlir_take_text(reader, op, name);
  MlirPieces pieces = text ? mlir_pieces(reader, text, '<') : (MlirPieces){0};
  return pieces.count == 1 ? pieces.items[0] : text ? text : absent;
}

// #llvm.constant_range<i32, 0, 12>
static void read_range(MlirReader *reader, const char *text, ValueAttributes *into) {
  MlirPieces pieces = mlir_pieces(reader, text, '<');
  Range *range = ARENA_NEW(reader->arena, Range);
  uint32_t width = pieces.count == 3 ? mlir_parse_type(reader, pieces.items[0])->width : 0;
  if (!width || !bits_parse(reader->arena, pieces.items[1], width, &range->low) ||
      !bits_parse(reader->arena, pieces.items[2], width, &range->high) ||
      bits_equal(range->low, range->high))
    mlir_unsupported(reader, "the range %s", text);
  into->ranges = range;
  into->range_count = 1;
}

static void read_value_promises(MlirReader *reader, const MlirOp *owner, MlirAttribute dictionary,
                                ValueAttributes *into) {
  MlirOp op = mlir_open_dictionary(reader, owner, dictionary);
  for (const FlagSpelling *flag = value_flag_spellings; flag->name; flag++)
    if (mlir_take_flag(reader, &op, arena_format(reader->scratch, "llvm.%s", flag->name)))
      into->flags |= flag->bits;
  into->align = (uint64_t)mlir_take_int(reader, &op, "llvm.align", 0);
  into->dereferenceable = (uint64_t)mlir_take_int(reader, &op, "llvm.dereferenceable", 0);
  into->dereferenceable_or_null =
      (uint64_t)mlir_take_int(reader, &op, "llvm.dereferenceable_or_null", 0);
  into->byval = mlir_take_type(reader, &op, "llvm.byval");
  const char *range = mlir_take_text(reader, &op, "llvm.range");
  if (range)
    read_range(reader, range, into);
  mlir_take(&op, "llvm.inreg");
  mlir_require_taken(reader, &op);
}

// errno counts as other memory and a target's state as inaccessible, so neither may be used where
// the rest of its kind may not.
static uint32_t read_bans(MlirReader *reader, const char *text) {
  uint32_t bans = 0;
  MlirPieces pieces = mlir_pieces(reader, text, '<');
  LIST_EACH (piece, pieces) {
    const char *access = strrchr(*piece, ' ');
    int ban = access ? predicate_named(&memory_accesses, access + 1) : -1;
    bool is_other = **piece == 'o' || **piece == 'e';
    uint32_t unit = is_other         ? NO_OTHER_READ
                    : **piece == 'a' ? NO_ARGUMENT_READ
                                     : NO_INACCESSIBLE_READ;
    bool is_part = **piece == 'e' || **piece == 't';
    if (ban < 0 || (is_part && bans / unit & 3 & ~(uint32_t)ban))
      mlir_unsupported(reader, "the memory effects %s", text);
    bans |= is_part ? 0 : (uint32_t)ban * unit;
  }
  return bans;
}

static uint32_t read_passthrough(MlirReader *reader, const char *text) {
  uint32_t flags = 0;
  MlirPieces pieces = mlir_pieces(reader, text, '[');
  LIST_EACH (piece, pieces) {
    const char *name = arena_text(reader->scratch, *piece + 1, MAX(2, strlen(*piece)) - 2);
    const FlagSpelling *flag = spelled(call_flag_spellings, name);
    if (!flag)
      mlir_unsupported(reader, "the passthrough attribute %s", *piece);
    flags |= flag->bits;
  }
  return flags;
}

// These steer inlining and code generation, or speak of threads.
static const MlirAttributeRow hints[] = {
    {"no_inline"},       {"always_inline"}, {"inline_hint"},          {"optimize_none"},
    {"convergent"},      {"frame_pointer"}, {"target_cpu"},           {"tune_cpu"},
    {"target_features"}, {"uwtable_kind"},  {"function_entry_count"}, {0}};

void mlir_llvm_promises(MlirReader *reader, MlirOp *op, CallAttributes *into) {
  MlirAttribute arguments = mlir_take(op, "arg_attrs");
  for (intptr_t i = arguments.ptr ? mlirArrayAttrGetNumElements(arguments) : 0; i-- > 0;)
    read_value_promises(reader, op, mlirArrayAttrGetElement(arguments, i),
                        attributes_edit_parameter(reader->arena, into, (uint32_t)i));
  MlirAttribute results = mlir_take(op, "res_attrs");
  if (results.ptr && mlirArrayAttrGetNumElements(results) > 0)
    read_value_promises(reader, op, mlirArrayAttrGetElement(results, 0), &into->result);

  const char *convention = take_word(reader, op, "CConv", "ccc");
  if (!spelled(mlir_conventions, convention))
    mlir_unsupported(reader, "the calling convention %s", convention);
  into->convention = spelled(mlir_conventions, convention)->bits;
  const char *effects = mlir_take_text(reader, op, "memory_effects");
  into->bans = effects ? read_bans(reader, effects) : 0;
  const char *passthrough = mlir_take_text(reader, op, "passthrough");
  into->flags = passthrough ? read_passthrough(reader, passthrough) : 0;
  into->flags |= mlir_take_flag(reader, op, "no_unwind") ? CALL_NOUNWIND : 0;
  into->flags |= mlir_take_flag(reader, op, "will_return") ? CALL_WILLRETURN : 0;
  const char *tail = take_word(reader, op, "TailCallKind", "none");
  into->flags |= strcmp(tail, "tail") == 0 || strcmp(tail, "musttail") == 0 ? CALL_TAIL : 0;
  mlir_take_rows(reader, op, hints, NULL);
}

SymbolAttributes mlir_llvm_symbol(MlirReader *reader, MlirOp *op) {
  enum { GLOBALLY_UNNAMED = 2 };
  const char *linkage = take_word(reader, op, "linkage", "external");
  if (predicate_named(&mlir_linkages, linkage) < 0)
    mlir_unsupported(reader, "the linkage %s", linkage);
  const char *section = mlir_take_text(reader, op, "section");
  return (SymbolAttributes){
      .linkage = (Linkage)predicate_named(&mlir_linkages, linkage),
      .visibility = (Visibility)mlir_take_int(reader, op, "visibility_", 0),
      .unnamed_address = mlir_take_int(reader, op, "unnamed_addr", 0) == GLOBALLY_UNNAMED,
      .dso_local = mlir_take_flag(reader, op, "dso_local"),
      .section = section ? arena_string(reader->arena, section) : NULL,
  };
}
