// The attributes that hold constants. The type is always known beforehand, so where the text gives
// one it is only compared.
#include "oracle/read/cir/parser.h"

#include <stdlib.h>

typedef LIST(const Constant *) Constants;

static Arena *arena_of(const CirParser *parser) { return parser->reader->arena; }

static void check_optional_type(CirParser *parser, const Type *type) {
  if (!cir_accept(parser, ":"))
    return;
  cir_peek(parser);
  const char *text = parser->at;
  if (!cir_types_agree(cir_parse_type(parser), type))
    mlir_unsupported(parser->reader, "a constant of type %.*s where another type is needed",
                     (int)(parser->at - text), text);
}

static const Constant *parse_int(CirParser *parser, const Type *type) {
  Bits bits;
  return !cir_is_bool(type) && bits_parse(arena_of(parser), cir_word(parser), type->width, &bits)
             ? constant_bits(arena_of(parser), type, bits)
             : NULL;
}

static const Constant *parse_bool(CirParser *parser, const Type *type) {
  bool value = cir_accept(parser, "true");
  return cir_is_bool(type) && (value || cir_accept(parser, "false"))
             ? constant_int(arena_of(parser), type, value)
             : NULL;
}

// In hexadecimal it is the bit pattern.
static const Constant *parse_float(CirParser *parser, const Type *type) {
  const char *word = cir_word(parser);
  Bits bits;
  if (strstr(word, "0x"))
    return *word != '-' && bits_parse(arena_of(parser), word, type->width, &bits)
               ? constant_bits(arena_of(parser), type, bits)
               : NULL;
  char *end;
  uint64_t pattern = float_from_double(type->format, strtod(word, &end));
  return *end ? NULL : constant_int(arena_of(parser), type, (int64_t)pattern);
}

// A builtin integer attribute, whose type may be left out.
static int64_t parse_builtin_integer(CirParser *parser) {
  int64_t value = cir_integer(parser);
  if (!cir_accept(parser, ":"))
    return value;
  const char *type = cir_word(parser);
  long width = *type == 'i' ? strtol(type + 1, NULL, 10) : 0;
  return width > 0 && width < 64 ? word_signed((uint64_t)value, (uint32_t)width) : value;
}

static const Constant *parse_pointer(CirParser *parser, const Type *type) {
  int64_t address = cir_accept(parser, "null") ? 0 : parse_builtin_integer(parser);
  if (!address)
    return constant_zero(arena_of(parser), type);
  const Layout *layout = layout_of(parser->reader->module->data_layout);
  uint32_t width = layout_pointer_width(layout, type->address_space);
  return constant_bits(arena_of(parser), type, bits_from_int(arena_of(parser), width, address));
}

// Only an array may leave members out.
static Constant *parse_members(CirParser *parser, const Type *type, const char *open,
                               const char *close) {
  Constants members = {0};
  cir_expect(parser, open);
  while (cir_next_item(parser, members.count, close)) {
    if (members.count == type->count)
      return NULL;
    LIST_PUSH(arena_of(parser), members,
              cir_parse_constant(parser, type_member(type, members.count)));
  }
  check_optional_type(parser, type);
  return members.count == type->count || type->kind == TYPE_ARRAY
             ? cir_composite(arena_of(parser), type, members.items, members.count)
             : NULL;
}

static const Constant *parse_characters(CirParser *parser, const Type *type) {
  CirString string = cir_string(parser);
  if (cir_accept(parser, ":"))
    cir_parse_type(parser); // that of the string alone, without the zeros after it
  if (string.size > type->count || type->element->width != 8 || cir_is_bool(type->element))
    return NULL;
  return cir_characters(arena_of(parser), type, string.bytes, string.size);
}

static const Constant *parse_array(CirParser *parser, const Type *type) {
  const Constant *array = cir_peek(parser) == '"' ? parse_characters(parser, type)
                                                  : parse_members(parser, type, "[", "]");
  if (array && cir_accept(parser, ","))
    cir_expect(parser, "trailing_zeros");
  return array;
}

static const Constant *parse_vector(CirParser *parser, const Type *type) {
  return parse_members(parser, type, "[", "]");
}

static const Constant *parse_record(CirParser *parser, const Type *type) {
  return parse_members(parser, type, "{", "}");
}

static const Constant *parse_spelled_record(CirParser *parser, const Type *type,
                                            const char *spelling) {
  Constant *record = parse_members(parser, type, "{", "}");
  if (record)
    record->spelling = spelling;
  return record;
}

static const Constant *parse_vtable(CirParser *parser, const Type *type) {
  return parse_spelled_record(parser, type, "vtable");
}

static const Constant *parse_type_info(CirParser *parser, const Type *type) {
  return parse_spelled_record(parser, type, "typeinfo");
}

Constant *cir_read_address(MlirReader *reader, const char *symbol, const Type *type) {
  if (!module_global(reader->module, symbol) && !module_function(reader->module, symbol))
    mlir_unsupported(reader, "the address of @%s, which the module does not declare", symbol);
  return cir_address(reader->arena, symbol, type);
}

// The global may come later in the file, and so not be read yet.
static const Type *type_of_global(const CirParser *parser, const char *symbol) {
  const MlirAttribute *type = map_get_name(&cir_file(parser->reader)->global_types, symbol);
  return type ? cir_stored(mlir_type(parser->reader, mlirTypeAttrGetValue(*type))) : NULL;
}

static bool parse_path(CirParser *parser, Constant *address) {
  LIST(int64_t) path = {0};
  cir_expect(parser, "[");
  while (cir_next_item(parser, path.count, "]"))
    LIST_PUSH(arena_of(parser), path, parse_builtin_integer(parser));
  address->path = path.items;
  address->count = path.count;
  const Type *type = path.count ? type_of_global(parser, address->symbol) : NULL;
  return type ? cir_follow_path(layout_of(parser->reader->module->data_layout), type, address)
              : !path.count;
}

static const Constant *parse_global_view(CirParser *parser, const Type *type) {
  cir_expect(parser, "@");
  const char *name = cir_peek(parser) == '"' ? cir_string(parser).bytes : cir_word(parser);
  Constant *address = cir_read_address(parser->reader, mlir_symbol(parser->reader, name), type);
  return !cir_is_bool(type) && (!cir_accept(parser, ",") || parse_path(parser, address)) ? address
                                                                                         : NULL;
}

// Each reads what is between the angle brackets, and returns NULL if that does not suit the type.
static const struct {
  const char *name;
  TypeKind kind;
  const Constant *(*parse)(CirParser *parser, const Type *type);
} attributes[] = {
    {"#cir.int", TYPE_INT, parse_int},
    {"#cir.bool", TYPE_INT, parse_bool},
    {"#cir.fp", TYPE_FLOAT, parse_float},
    {"#cir.ptr", TYPE_POINTER, parse_pointer},
    {"#cir.const_array", TYPE_ARRAY, parse_array},
    {"#cir.const_vector", TYPE_VECTOR, parse_vector},
    {"#cir.const_struct", TYPE_STRUCT, parse_record},
    {"#cir.const_record", TYPE_STRUCT, parse_record},
    {"#cir.vtable", TYPE_STRUCT, parse_vtable},
    {"#cir.typeinfo", TYPE_STRUCT, parse_type_info},
    {"#cir.global_view", TYPE_POINTER, parse_global_view},
    {"#cir.global_view", TYPE_INT, parse_global_view},
};

static const Constant *parse_untyped(CirParser *parser, const Type *type) {
  if (cir_accept(parser, "#cir.zero"))
    return constant_zero(arena_of(parser), type);
  if (cir_accept(parser, "#cir.undef"))
    return constant_undef(arena_of(parser), type);
  if (cir_accept(parser, "#cir.poison"))
    return constant_poison(arena_of(parser), type);
  for (size_t i = 0; i < COUNT_OF(attributes); i++)
    if (attributes[i].kind == type->kind && cir_accept(parser, attributes[i].name)) {
      cir_expect(parser, "<");
      const Constant *constant = attributes[i].parse(parser, type);
      return cir_accept(parser, ">") ? constant : NULL;
    }
  return NULL;
}

const Constant *cir_parse_constant(CirParser *parser, const Type *type) {
  CirParser definition;
  if (cir_enter_alias(parser, &definition))
    return cir_parse_constant(&definition, type);
  CirParser start = *parser;
  cir_descend(parser);
  const Constant *constant = parse_untyped(parser, type);
  cir_ascend(parser);
  if (!constant)
    cir_refuse(&start);
  check_optional_type(parser, type);
  return constant;
}
