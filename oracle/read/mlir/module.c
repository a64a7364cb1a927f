// Finds the functions and globals of a file, in modules at any depth, and reads each by itself, so
// that one with no semantics hides no other.
#include "oracle/dialects/dialects.h"
#include "oracle/ir/verify.h"
#include "oracle/read/mlir/parts.h"

void mlir_unsupported(MlirReader *reader, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  reader->unsupported = arena_vformat(reader->arena, format, arguments);
  va_end(arguments);
  longjmp(*reader->on_unsupported, 1);
}

void mlir_past_limit(MlirReader *reader, const char *what, int limit, const char *units) {
  if (reader->function)
    reader->function->is_past_limit = true;
  mlir_unsupported(reader, "%s past the limit of %d %s", what, limit, units);
}

const char *mlir_symbol(MlirReader *reader, const char *name) {
  const char *symbol = map_get_name(reader->symbols, name);
  return symbol ? symbol : arena_string(reader->arena, name);
}

// A function, global or module; at most one of the two pointers is set.
typedef struct {
  MlirOperation handle;
  Function *function;
  Global *global;
  MlirTarget target; // of a module
} Item;

// Returns NULL, or what has no semantics.
static const char *attempt(MlirReader *reader, void (*read)(MlirReader *, void *), Item *item) {
  reader->function = item->function;
  bool is_read = mlir_attempt(reader, read, item);
  arena_reset(reader->scratch);
  return is_read ? NULL : reader->unsupported;
}

static const MlirAttributeRow symbol_attributes[] = {
    {"sym_name"}, {"sym_visibility"}, {"llvm.emit_c_interface"}, {0}};

static const Type *builtin_signature(MlirReader *reader, MlirOp *op, Function *function) {
  MlirAttribute attribute = mlir_take(op, "function_type");
  if (!attribute.ptr || !mlirAttributeIsAType(attribute) ||
      !mlirTypeIsAFunction(mlirTypeAttrGetValue(attribute)))
    mlir_unsupported(reader, "%s with no function type", op->name);
  MlirType type = mlirTypeAttrGetValue(attribute);
  for (intptr_t i = 0; i < mlirFunctionTypeGetNumResults(type); i++)
    LIST_PUSH(reader->arena, function->results,
              mlir_value_type(reader, mlirFunctionTypeGetResult(type, i)));
  intptr_t count = mlirFunctionTypeGetNumInputs(type);
  const Type **inputs = ARENA_ARRAY(reader->scratch, const Type *, count);
  for (intptr_t i = 0; i < count; i++)
    inputs[i] = mlir_value_type(reader, mlirFunctionTypeGetInput(type, i));
  return type_intern((Type){
      .kind = TYPE_FUNCTION, .element = type_void(), .members = inputs, .count = (uint64_t)count});
}

static void read_function(MlirReader *reader, void *item_pointer) {
  const Item *item = item_pointer;
  MlirOp op = mlir_open(reader, item->handle);
  Function *function = item->function;
  const MlirDialectReader *dialect = mlir_dialect_reader(op.name);
  const Type *type = dialect->function ? dialect->function(reader, &op, function) : NULL;
  if (!type)
    type = builtin_signature(reader, &op, function);
  if (type->element && type->element->kind != TYPE_VOID)
    LIST_PUSH(reader->arena, function->results, type->element);
  function->variadic = type->variadic;
  mlir_take_rows(reader, &op, symbol_attributes, NULL);
  if (!reader->keeps_unknown)
    mlir_require_taken(reader, &op);
  if (mlirOperationGetNumRegions(op.handle) > 0 && mlir_entry_block(op.handle).ptr)
    mlir_read_body(reader, op.handle);
  else
    for (uint64_t i = 0; i < type->count; i++)
      function_add_parameter(function, 0, type->members[i], NULL);
}

static void read_global(MlirReader *reader, void *item_pointer) {
  const Item *item = item_pointer;
  MlirOp op = mlir_open(reader, item->handle);
  mlir_dialect_reader(op.name)->global(reader, &op, item->global);
  mlir_take_rows(reader, &op, symbol_attributes, NULL);
  mlir_require_taken(reader, &op);
}

static void read_surroundings(MlirReader *reader, void *item_pointer) {
  Item *module = item_pointer;
  MlirOp op = mlir_open(reader, module->handle);
  mlir_read_target(reader, &op, &module->target);
  mlir_take_module_attributes(reader, &op);
  mlir_require_bystanders(reader, module->handle);
}

static void prepare_for_symbols(MlirReader *reader, void *item_pointer) {
  const Item *module = item_pointer;
  MlirOp op = mlir_open(reader, module->handle);
  mlir_settle_target(reader, &module->target);
  for (const MlirDialectReader *const *dialect = mlir_dialect_readers; *dialect; dialect++)
    if ((*dialect)->module)
      (*dialect)->module(reader, &op);
}

const char *mlir_verbatim(MlirReader *reader, MlirOperation op) {
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsUseLocalScope(flags);
  mlirOpPrintingFlagsAssumeVerified(flags);
  MlirSink sink = {reader->scratch};
  mlirOperationPrintWithFlags(op, flags, mlir_sink_append, &sink);
  mlirOpPrintingFlagsDestroy(flags);
  return arena_string(reader->arena, mlir_sink_text(&sink));
}

// `reason` may be NULL.
static void mark_unsupported(MlirReader *reader, const Item *item, const char *reason) {
  if (reason && item->function) {
    item->function->unsupported = reason;
    item->function->verbatim = mlir_verbatim(reader, item->handle);
  } else if (reason) {
    item->global->unsupported = reason;
    item->global->verbatim = mlir_verbatim(reader, item->handle);
  }
  arena_reset(reader->scratch);
}

// `inherited` is what has no semantics in the modules around it, or NULL.
static void read_symbol(MlirReader *reader, Item *item, const char *inherited) {
  // ClangIR's regions are flattened, which needs every operation to be known.
  reader->keeps_unknown =
      reader->may_keep_unknown && item->function && item->function->dialect != &cir_dialect;
  const char *reason = item->function && !inherited ? item->function->unsupported : inherited;
  if (!reason)
    reason = attempt(reader, item->function ? read_function : read_global, item);
  mark_unsupported(reader, item, reason);
}

// MLIR takes more than the rows have a meaning for, and checks nothing of a dialect that it lacks.
static void verify_function(MlirReader *reader, const Item *item) {
  const char *fault = function_verify(reader->scratch, item->function);
  if (fault)
    mark_unsupported(reader, item, arena_string(reader->arena, fault));
  arena_reset(reader->scratch);
}

static const char *unique_name(MlirReader *reader, const char *name) {
  const char *unique = name;
  for (uint32_t copy = 1;
       module_function(reader->module, unique) || module_global(reader->module, unique); copy++)
    unique = arena_format(reader->scratch, "%s.%u", name, copy);
  return unique;
}

static bool is_named(const char *name, const char *expected) {
  return expected && strcmp(name, expected) == 0;
}

static MlirAttribute attribute_named(MlirOperation op, const char *name) {
  return mlirOperationGetAttributeByName(op, mlirStringRefCreateFromCString(name));
}

// Adds the function or global to the module, still empty, and to the scope.
static Item declare(MlirReader *reader, MlirOperation op, Map *scope) {
  Item item = {op};
  const char *kind = mlir_name(reader, op);
  const MlirDialectReader *dialect = mlir_dialect_reader(kind);
  MlirAttribute symbol = attribute_named(op, "sym_name");
  if (!symbol.ptr || !mlirAttributeIsAString(symbol))
    return item;
  const char *name = mlir_string(reader, mlirStringAttrGetValue(symbol));
  if (is_named(kind, dialect->global_op)) {
    item.global = module_add_global(reader->module, unique_name(reader, name), type_void());
    map_put_name(reader->file_arena, scope, name, item.global->name);
  } else if (is_named(kind, dialect->function_op) || attribute_named(op, "function_type").ptr) {
    bool is_known = is_named(kind, dialect->function_op);
    const char *outside =
        is_known && dialect->linkage_name ? dialect->linkage_name(reader, op) : NULL;
    item.function =
        module_add_function(reader->module, unique_name(reader, outside ? outside : name),
                            is_known ? dialect_named(dialect->name) : &func_dialect);
    if (!is_known)
      item.function->unsupported = arena_format(reader->arena, "the operation %s", kind);
    else if (outside && strcmp(outside, item.function->name) != 0)
      item.function->unsupported = arena_format(reader->arena, "a second symbol named %s", outside);
    map_put_name(reader->file_arena, scope, name, item.function->name);
  }
  return item;
}

static bool holds_symbols(MlirReader *reader, MlirOperation op) {
  const char *kind = mlir_name(reader, op);
  const char *dot = strchr(kind, '.');
  return dot && strcmp(dot, ".module") == 0 && mlirOperationGetNumRegions(op) == 1 &&
         mlir_entry_block(op).ptr;
}

// Functions that are printed verbatim may refer to any other symbol.
static void keep_verbatim(MlirReader *reader, MlirSink *others, MlirOperation op) {
  if (!attribute_named(op, "sym_name").ptr ||
      !mlirOperationEqual(mlirOperationGetParentOperation(op), reader->top))
    return;
  mlir_sink_append(mlirStringRefCreateFromCString(mlir_verbatim(reader, op)), others);
  mlir_sink_append(mlirStringRefCreateFromCString("\n"), others);
  reader->module->verbatim_epilogue = mlir_sink_text(others);
}

static void read_scope(MlirReader *reader, MlirOperation module, MlirBlock body, MlirTarget outer,
                       const char *inherited);

// An operation that is no module may give the functions in it another meaning.
static void read_enclosed(MlirReader *reader, MlirOperation op) {
  for (MlirRegion region = mlirOperationGetFirstRegion(op); region.ptr;
       region = mlirRegionGetNextInOperation(region))
    for (MlirBlock block = mlirRegionGetFirstBlock(region); block.ptr;
         block = mlirBlockGetNextInRegion(block))
      read_scope(reader, op, block, (MlirTarget){0},
                 arena_format(reader->arena, "the operation %s around it", mlir_name(reader, op)));
}

static void read_scope(MlirReader *reader, MlirOperation module, MlirBlock body, MlirTarget outer,
                       const char *inherited) {
  Map scope = {0};
  LIST(Item) items = {0};
  MLIR_EACH_OPERATION(op, body)
  LIST_PUSH(reader->file_arena, items, declare(reader, op, &scope));
  reader->symbols = &scope;
  Item self = {module, .target = outer};
  if (!inherited)
    inherited = attempt(reader, read_surroundings, &self);
  const char *fault =
      inherited || !scope.count ? inherited : attempt(reader, prepare_for_symbols, &self);
  MlirSink others = {reader->arena};
  LIST_EACH (item, items) {
    reader->symbols = &scope;
    if (item->function || item->global) {
      read_symbol(reader, item, fault);
    } else if (holds_symbols(reader, item->handle)) {
      read_scope(reader, item->handle, mlir_entry_block(item->handle), self.target, inherited);
    } else {
      keep_verbatim(reader, &others, item->handle);
      read_enclosed(reader, item->handle);
    }
  }
  reader->symbols = NULL;
  LIST_EACH (item, items)
    if (item->function)
      verify_function(reader, item);
}

static Module *read_file(Arena *arena, const char *bytes, size_t size, bool keeps_unknown,
                         ReadError *error) {
  Arena file_arena = {0};
  Arena scratch = {0};
  MlirReader reader = {.arena = arena,
                       .file_arena = &file_arena,
                       .scratch = &scratch,
                       .may_keep_unknown = keeps_unknown};
  MlirModule parsed = mlir_parse(&reader, bytes, size, error);
  if (parsed.ptr) {
    reader.module = module_new(arena, LANGUAGE_MLIR);
    reader.top = mlirModuleGetOperation(parsed);
    mlir_find_dropped_keys(&reader);
    read_scope(&reader, reader.top, mlir_entry_block(reader.top), (MlirTarget){0}, NULL);
    if (reader.printer.ptr)
      mlirAsmStateDestroy(reader.printer);
    mlirModuleDestroy(parsed);
  }
  arena_free(&scratch);
  arena_free(&file_arena);
  return reader.module;
}

Module *read_mlir(Arena *arena, const char *bytes, size_t size, ReadError *error) {
  return read_file(arena, bytes, size, false, error);
}

Module *read_mlir_keeping_unknown(Arena *arena, const char *bytes, size_t size, ReadError *error) {
  return read_file(arena, bytes, size, true, error);
}
