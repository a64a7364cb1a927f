// The attributes of functions, calls and symbols in the llvm dialect.
#include "oracle/print/mlir/llvm_words.h"
#include "oracle/read/mlir/llvm.h"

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

static void read_value_promise(MlirReader *reader, MlirOp *op, const AttributeRow *row,
                               ValueAttributes *into) {
  const char *name = mlir_value_attribute_name(reader->scratch, row);
  if (row->kind == FIELD_NUMBER) {
    ATTRIBUTE_FIELD(uint64_t, row, into) = (uint64_t)mlir_take_int(reader, op, name, 0);
  } else if (row->kind == FIELD_TYPE) {
    ATTRIBUTE_FIELD(const Type *, row, into) = mlir_take_type(reader, op, name);
  } else if (row->kind == FIELD_RANGES) {
    const char *range = mlir_take_text(reader, op, name);
    if (range)
      read_range(reader, range, into);
  } else if ((row->kind == FIELD_FLAG || row->kind == FIELD_CAPTURES) &&
             mlir_take_flag(reader, op, name)) {
    ATTRIBUTE_FIELD(uint32_t, row, into) |= row->kind == FIELD_FLAG ? row->bits : CAPTURE_ANY;
  }
}

static void read_value_promises(MlirReader *reader, const MlirOp *owner, MlirAttribute dictionary,
                                ValueAttributes *into) {
  MlirOp op = mlir_open_dictionary(reader, owner, dictionary);
  EACH_STORED_ATTRIBUTE (row)
    if (row->places & ON_VALUE)
      read_value_promise(reader, &op, row, into);
  mlir_require_taken(reader, &op);
}

// "other = none, argMem = read, ..."
static uint32_t read_bans(MlirReader *reader, const char *text) {
  uint32_t bans = 0;
  MlirPieces pieces = mlir_pieces(reader, text, '<');
  LIST_EACH (piece, pieces) {
    const char *last = strrchr(*piece, ' ');
    const FlagSpelling *access = last ? flag_spelled(memory_accesses, last + 1) : NULL;
    const FlagSpelling *location = flag_spelled(
        mlir_memory_locations, arena_text(reader->scratch, *piece, strcspn(*piece, " ")));
    if (!access || !location)
      mlir_unsupported(reader, "the memory effects %s", text);
    bans |= access->bits * location->bits;
  }
  return bans;
}

static uint32_t read_passthrough(MlirReader *reader, const char *text) {
  uint32_t flags = 0;
  MlirPieces pieces = mlir_pieces(reader, text, '[');
  LIST_EACH (piece, pieces) {
    const char *name = arena_text(reader->scratch, *piece + 1, MAX(2, strlen(*piece)) - 2);
    const AttributeRow *flag = attribute_row(name, ON_FUNCTION);
    if (!flag || (flag->kind != FIELD_FLAG && flag->force != FORCE_NONE))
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
  if (!flag_spelled(mlir_conventions, convention))
    mlir_unsupported(reader, "the calling convention %s", convention);
  into->convention = flag_spelled(mlir_conventions, convention)->bits;
  const char *effects = mlir_take_text(reader, op, "memory_effects");
  into->bans = effects ? read_bans(reader, effects) : 0;
  const char *passthrough = mlir_take_text(reader, op, "passthrough");
  into->flags = passthrough ? read_passthrough(reader, passthrough) : 0;
  into->flags |= mlir_take_flag(reader, op, "no_unwind") ? CALL_NOUNWIND : 0;
  into->flags |= mlir_take_flag(reader, op, "will_return") ? CALL_WILLRETURN : 0;
  const char *tail = take_word(reader, op, "TailCallKind", "none");
  into->flags |= attribute_row(tail, IN_HEADING) ? attribute_row(tail, IN_HEADING)->bits : 0;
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
