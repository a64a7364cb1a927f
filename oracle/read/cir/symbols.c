// Modules, functions and globals: their linkage, conventions and annotations.
#include "oracle/read/cir/parts.h"
#include "oracle/read/mlir/llvm.h"

#include <ctype.h>

static void note_global_type(MlirReader *reader, MlirOperation global) {
  MlirAttribute name =
      mlirOperationGetAttributeByName(global, mlirStringRefCreateFromCString("sym_name"));
  MlirAttribute type =
      mlirOperationGetAttributeByName(global, mlirStringRefCreateFromCString("sym_type"));
  if (name.ptr && type.ptr && mlirAttributeIsAString(name) && mlirAttributeIsAType(type))
    map_put_name(reader->file_arena, &cir_file(reader)->global_types,
                 mlir_symbol(reader, mlir_string(reader, mlirStringAttrGetValue(name))),
                 ARENA_COPY(reader->file_arena, &type, 1));
}

static void note_function(MlirReader *reader, MlirOperation function) {
  MlirAttribute name =
      mlirOperationGetAttributeByName(function, mlirStringRefCreateFromCString("sym_name"));
  if (name.ptr && mlirAttributeIsAString(name))
    map_put_name(reader->file_arena, &cir_file(reader)->functions,
                 mlir_symbol(reader, mlir_string(reader, mlirStringAttrGetValue(name))),
                 ARENA_COPY(reader->file_arena, &function, 1));
}

void cir_read_module(MlirReader *reader, MlirOp *op) {
  Module *module = reader->module;
  MlirBlock body = mlirRegionGetFirstBlock(mlirOperationGetRegion(op->handle, 0));
  for (MlirOperation item = mlirBlockGetFirstOperation(body); item.ptr;
       item = mlirOperationGetNextInBlock(item)) {
    const char *name = mlir_string(reader, mlirIdentifierStr(mlirOperationGetName(item)));
    if (strncmp(name, "cir.", 4) == 0 && !module->data_layout)
      module->data_layout = CIR_DEFAULT_LAYOUT;
    if (strcmp(name, "cir.global") == 0)
      note_global_type(reader, item);
    if (strcmp(name, "cir.func") == 0)
      note_function(reader, item);
  }
}

// The name in `#cir<visibility hidden>`, `#cir.visibility<hidden>` or a plain string.
static const char *last_word(MlirReader *reader, const char *text) {
  const char *end = text + strlen(text);
  while (end > text && !isalnum((unsigned char)end[-1]))
    end--;
  const char *start = end;
  while (start > text && (isalnum((unsigned char)start[-1]) || start[-1] == '_'))
    start--;
  return arena_text(reader->scratch, start, (size_t)(end - start));
}

uint32_t cir_take_enumerator(MlirReader *reader, MlirOp *op, const char *name,
                             const CirEnumerator *table, uint32_t absent) {
  MlirAttribute attribute = mlir_take(op, name);
  if (!attribute.ptr)
    return absent;
  const char *text = mlir_attribute_text(reader, attribute);
  const CirEnumerator *enumerator = mlirAttributeIsAInteger(attribute)
                                        ? cir_numbered(table, mlirIntegerAttrGetValueInt(attribute))
                                        : cir_named(table, last_word(reader, text));
  if (!enumerator)
    mlir_unsupported(reader, "%s with %s = %s", op->name, name, text);
  return enumerator->meaning;
}

// Of `#cir<extra({...})>`, only nothrow is a promise. The others guide the optimiser.
static void read_extra(MlirReader *reader, const char *text, CallAttributes *attributes) {
  static const CirEnumerator known[] = {{"nothrow", .meaning = CALL_NOUNWIND},
                                        {"inline"},
                                        {"optnone"},
                                        {"uwtable"},
                                        {"hot"},
                                        {"side_effect = 0 : i32"},
                                        {0}};
  MlirPieces entries = mlir_pieces(reader, text, '{');
  LIST_EACH (entry, entries) {
    const char *name = cir_named(known, *entry)
                           ? *entry
                           : arena_text(reader->scratch, *entry, strcspn(*entry, " ="));
    if (!cir_named(known, name))
      mlir_unsupported(reader, "the extra attribute %s", name);
    attributes->flags |= cir_named(known, name)->meaning;
  }
}

// Upstream, a call has no convention of its own.
static uint32_t take_convention(MlirReader *reader, MlirOp *op) {
  const CirFile *file = cir_file(reader);
  const char *symbol = file->is_upstream ? mlir_take_symbol(reader, op, "callee") : NULL;
  const MlirOperation *callee = symbol ? map_get_name(&file->functions, symbol) : NULL;
  MlirOp owner = callee && !mlir_take(op, "calling_conv").ptr ? mlir_open(reader, *callee) : *op;
  return cir_take_enumerator(reader, &owner, "calling_conv",
                             file->is_upstream ? cir_upstream_conventions : cir_conventions, 0);
}

// MLIR has not verified them, as it has the llvm dialect's.
static void require_dictionaries(MlirReader *reader, MlirOp *op, const char *name) {
  MlirAttribute list = mlir_take(op, name);
  bool is_list = !list.ptr || mlirAttributeIsAArray(list);
  for (intptr_t i = 0; list.ptr && is_list && i < mlirArrayAttrGetNumElements(list); i++)
    is_list = mlirAttributeIsADictionary(mlirArrayAttrGetElement(list, i));
  if (!is_list)
    mlir_unsupported(reader, "the attribute %s of %s", name, op->name);
}

// These steer inlining and code generation, or promise what holds here anyway.
static const MlirAttributeRow hints[] = {{"inline_kind"},
                                         {"opt_none"},
                                         {"optnone"},
                                         {"optsize"},
                                         {"minsize"},
                                         {"cold"},
                                         {"hot"},
                                         {"uwtable"},
                                         {"noduplicate"},
                                         {"no_trapping_math"},
                                         {"stack_protector_buffer_size"},
                                         {"cir.target-cpu"},
                                         {"cir.target-features"},
                                         {"cir.tune-cpu"},
                                         {0}};

void cir_take_call_attributes(MlirReader *reader, MlirOp *op, CallAttributes *attributes) {
  require_dictionaries(reader, op, "arg_attrs");
  require_dictionaries(reader, op, "res_attrs");
  mlir_llvm_promises(reader, op, attributes);
  uint32_t bans = cir_take_enumerator(reader, op, "side_effect", cir_side_effects, 0);
  const CallAttributes *own =
      cir_call_attributes(reader->scratch, take_convention(reader, op), bans);
  attributes->convention = own->convention;
  attributes->bans |= own->bans;
  attributes->flags |= own->flags;
  const char *extra = mlir_take_text(reader, op, "extra_attrs");
  if (extra)
    read_extra(reader, extra, attributes);
  attributes->flags |= mlir_take_flag(reader, op, "nothrow") ? CALL_NOUNWIND : 0;
  attributes->flags |= mlir_take_flag(reader, op, "noreturn") ? CALL_NORETURN : 0;
  attributes->flags |= mlir_take_flag(reader, op, "nobuiltin") ? CALL_NOBUILTIN : 0;
  mlir_take_rows(reader, op, hints, NULL);
}

static const Constant *parse_argument(CirParser *parser) {
  MlirReader *reader = parser->reader;
  if (cir_peek(parser) == '"') {
    CirString string = cir_string(parser);
    return cir_string_argument(reader->arena, string.bytes, string.size);
  }
  CirParser start = *parser;
  const char *number = cir_word(parser);
  const Type *type =
      cir_accept(parser, ":") ? mlir_parse_type(reader, cir_word(parser)) : type_int(64);
  Bits bits;
  if (type->kind != TYPE_INT || !bits_parse(reader->arena, number, type->width, &bits))
    cir_refuse(&start);
  return constant_bits(reader->arena, type_int(type->width), bits);
}

static void parse_annotation(CirParser *parser, Annotation *annotation) {
  CirParser definition;
  if (cir_enter_alias(parser, &definition)) {
    parse_annotation(&definition, annotation);
    return;
  }
  cir_expect(parser, "#cir.annotation");
  cir_expect(parser, "<");
  annotation->name = "";
  for (uint32_t fields = 0; cir_next_item(parser, fields, ">"); fields++) {
    bool is_name = cir_accept(parser, "name");
    if (is_name || cir_accept(parser, "args"))
      cir_expect(parser, "=");
    else
      is_name = !fields; // upstream leaves the keys out
    if (is_name) {
      annotation->name = cir_string(parser).bytes;
      continue;
    }
    cir_expect(parser, "[");
    while (cir_next_item(parser, annotation->arguments.count, "]"))
      LIST_PUSH(parser->reader->arena, annotation->arguments, parse_argument(parser));
  }
}

// An annotation has the place of its subject; of several fused places, the first.
static Annotation annotation_at(MlirReader *reader, MlirLocation location, const char *subject) {
  if (mlirLocationIsAFused(location) && mlirLocationFusedGetNumLocations(location)) {
    MlirLocation *parts =
        ARENA_ARRAY(reader->scratch, MlirLocation, mlirLocationFusedGetNumLocations(location));
    mlirLocationFusedGetLocations(location, parts);
    location = parts[0];
  }
  if (!mlirLocationIsAFileLineColRange(location))
    mlir_unsupported(reader, "an annotation whose location has no file and line");
  MlirStringRef file = mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(location));
  // The parser names the places that it makes up after the whole text.
  bool is_made_up = !file.length || memchr(file.data, '\n', file.length) ||
                    (file.length && strncmp(file.data, reader->text, file.length) == 0);
  return (Annotation){.subject = subject,
                      .file = is_made_up ? CIR_UNNAMED_FILE
                                         : arena_text(reader->arena, file.data, file.length),
                      .line = (uint32_t)mlirLocationFileLineColRangeGetStartLine(location)};
}

static void take_annotations(MlirReader *reader, MlirOp *op, const char *subject) {
  const char *text = mlir_take_text(reader, op, "annotations");
  if (!text)
    return;
  CirParser parser = cir_parser(reader, text);
  cir_expect(&parser, "[");
  for (uint32_t count = 0; cir_next_item(&parser, count, "]"); count++) {
    Annotation annotation = annotation_at(reader, mlirOperationGetLocation(op->handle), subject);
    parse_annotation(&parser, &annotation);
    LIST_PUSH(reader->arena, reader->module->annotations, annotation);
  }
}

static SymbolAttributes take_symbol(MlirReader *reader, MlirOp *op, const char *name) {
  static const MlirAttributeRow ignored[] = {{"ast"}, {"comdat"}, {0}};
  mlir_take_rows(reader, op, ignored, NULL);
  take_annotations(reader, op, name);
  SymbolAttributes symbol = {
      .linkage = cir_take_enumerator(reader, op, "linkage", cir_linkages, LINKAGE_EXTERNAL),
      .visibility = cir_take_enumerator(reader, op, "global_visibility", cir_visibilities,
                                        VISIBILITY_DEFAULT)};
  symbol.dso_local = mlir_take_flag(reader, op, "dso_local");
  symbol.dso_local |= mlir_take_flag(reader, op, "dsolocal");
  return symbol;
}

const Type *cir_read_function(MlirReader *reader, MlirOp *op, Function *function) {
  static const MlirAttributeRow ignored[] = {
      {"builtin"}, {"lambda"}, {"no_proto"}, {"func_info"}, {"cxx_special_member"}, {0}};
  mlir_take_rows(reader, op, ignored, NULL);
  function->symbol = take_symbol(reader, op, function->name);
  cir_take_call_attributes(reader, op, &function->attributes);
  const char *text = mlir_take_text(reader, op, "function_type");
  if (!text || *text == '(')
    return NULL;
  const Type *type = mlir_take_type(reader, op, "function_type");
  return type->kind == TYPE_FUNCTION ? type : NULL;
}

// `#cir<addrspace(offload_local)>`, or the attribute's own number, in which the target's address
// spaces follow the offload ones.
static uint32_t parse_global_space(MlirReader *reader, const char *text) {
  enum { FIRST_TARGET_SPACE = 6 };
  CirParser parser = cir_parser(reader, text);
  if (strstr(text, "_address_space")) {
    parser.at += strspn(parser.at, "#cir") + 1; // and the `.` or `<` after it
    return cir_parse_marked_space(&parser).number;
  }
  if (cir_accept(&parser, "#cir"))
    cir_expect(&parser, "<");
  if (!cir_accept(&parser, "addrspace"))
    cir_expect(&parser, "#cir.addrspace");
  if (!cir_accept(&parser, "("))
    cir_accept(&parser, "<");
  if (!isdigit((unsigned char)cir_peek(&parser)))
    return cir_parse_space(&parser).number;
  int64_t number = cir_integer(&parser);
  const CirEnumerator *offload = cir_numbered(cir_offload_spaces, number);
  parser.at = offload ? offload->name
                      : arena_format(reader->scratch, "target<%lld>",
                                     (long long)number - FIRST_TARGET_SPACE);
  return cir_parse_space(&parser).number;
}

void cir_read_global(MlirReader *reader, MlirOp *op, Global *global) {
  for (intptr_t i = 0; i < mlirOperationGetNumRegions(op->handle); i++)
    if (mlirRegionGetFirstBlock(mlirOperationGetRegion(op->handle, i)).ptr)
      mlir_unsupported(reader, "a cir.global with a constructor or destructor");
  const Type *type = mlir_take_type(reader, op, "sym_type");
  if (!type || type->family != FAMILY_CIR || !cir_has_size(type))
    mlir_unsupported(reader, "a cir.global with no ClangIR type that has a size");
  global->type = cir_stored(type);
  global->symbol = take_symbol(reader, op, global->name);
  global->is_constant = mlir_take_flag(reader, op, "constant");
  global->align = (uint64_t)mlir_take_int(reader, op, "alignment", 0);
  const char *section = mlir_take_text(reader, op, "section");
  if (section)
    global->symbol.section = arena_string(reader->arena, section);
  const char *space = mlir_take_text(reader, op, "addr_space");
  if (space)
    global->address_space = parse_global_space(reader, space);
  const char *value = mlir_take_text(reader, op, "initial_value");
  if (value) {
    CirParser parser = cir_parser(reader, value);
    global->initialiser = cir_parse_constant(&parser, global->type);
  }
}
