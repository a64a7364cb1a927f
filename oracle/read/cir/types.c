// Types, in the spellings that ClangIR has given them over time.
#include "oracle/read/cir/parser.h"
#include "oracle/support/limits.h"

typedef LIST(const Type *) Types;

enum { LAST_SPACE = (1 << 23) - 1 };

static uint64_t parse_count(CirParser *parser, uint64_t least, uint64_t most) {
  CirParser start = *parser;
  uint64_t count = (uint64_t)cir_integer(parser);
  if (count < least || count > most)
    cir_refuse(&start);
  return count;
}

static const Type *parse_sized_type(CirParser *parser) {
  CirParser start = *parser;
  const Type *type = cir_parse_type(parser);
  if (!cir_has_size(type))
    cir_refuse(&start);
  return type;
}

static const Type *parse_int(CirParser *parser) {
  bool is_signed = cir_accept(parser, "s");
  if (!is_signed)
    cir_expect(parser, "u");
  cir_expect(parser, ",");
  return cir_int((uint32_t)parse_count(parser, 1, LIMIT_INTEGER_WIDTH), is_signed);
}

CirSpace cir_parse_space(CirParser *parser) {
  if (cir_accept(parser, "target")) {
    cir_expect(parser, "<");
    CirSpace space = {(uint32_t)parse_count(parser, 0, LAST_SPACE)};
    cir_expect(parser, ">");
    return space;
  }
  const char *name = cir_word(parser), *triple = parser->reader->module->triple;
  const CirEnumerator *space = cir_named(cir_offload_spaces, name);
  if (!space || (triple && strncmp(triple, "spir", 4) != 0))
    mlir_unsupported(parser->reader, "the address space %s of %s", name,
                     triple ? triple : "SPIR-V");
  return (CirSpace){space->meaning, space->name};
}

CirSpace cir_parse_marked_space(CirParser *parser) {
  bool is_number = cir_accept(parser, "target_address_space");
  if (!is_number && !cir_accept(parser, "lang_address_space"))
    cir_expect(parser, "addrspace");
  const char *close = cir_accept(parser, "<") ? ">" : ")";
  if (*close == ')')
    cir_expect(parser, "(");
  CirSpace space = is_number ? (CirSpace){(uint32_t)parse_count(parser, 0, LAST_SPACE)}
                             : cir_parse_space(parser);
  cir_expect(parser, close);
  return space;
}

static const Type *parse_pointer(CirParser *parser) {
  const Type *pointee = cir_parse_type(parser);
  return cir_accept(parser, ",") ? cir_pointer_in(pointee, cir_parse_marked_space(parser))
                                 : cir_pointer(pointee);
}

static const Type *parse_array(CirParser *parser) {
  const Type *element = parse_sized_type(parser);
  cir_expect(parser, "x");
  return cir_array(element, parse_count(parser, 0, INT64_MAX));
}

// `!s32i x 2`, or the later `2 x !s32i`.
static const Type *parse_vector(CirParser *parser) {
  bool count_leads = cir_peek(parser) != '!';
  uint64_t count = count_leads ? parse_count(parser, 1, LIMIT_LANES) : 0;
  if (count_leads)
    cir_expect(parser, "x");
  const Type *lane = cir_parse_type(parser);
  if (!count_leads) {
    cir_expect(parser, "x");
    count = parse_count(parser, 1, LIMIT_LANES);
  }
  return lane->width ? type_vector(lane, count, false) : NULL;
}

// ClangIR stores a union as its most aligned member, the largest of those, and then its padding.
static const Type *union_of(const CirParser *parser, const Type *declared, bool is_padded) {
  const Layout *layout = layout_of(parser->reader->module->data_layout);
  const Type *storage[2] = {NULL, NULL};
  for (uint64_t i = 0; i + is_padded < declared->count; i++) {
    const Type *member = declared->members[i], *best = storage[0];
    if (!best || layout_align(layout, member) > layout_align(layout, best) ||
        (layout_align(layout, member) == layout_align(layout, best) &&
         layout_size(layout, member) > layout_size(layout, best)))
      storage[0] = member;
  }
  Type shape = *declared;
  shape.count = storage[0] != NULL;
  if (is_padded && declared->count)
    storage[shape.count++] = declared->members[declared->count - 1];
  shape.members = storage;
  shape.element = declared;
  return type_intern(shape);
}

// `"name" packed padded {members}, padding = {type} #ast`, in which each part is optional. What a
// member is for, as in `data !s32i`, has no bearing on where it lies.
static const Type *parse_members(CirParser *parser, bool is_union) {
  const char *name = cir_peek(parser) == '"' ? cir_string(parser).bytes : NULL;
  bool is_packed = cir_accept(parser, "packed");
  bool is_padded = cir_accept(parser, "padded");
  if (!cir_accept(parser, "{")) {
    cir_accept(parser, "incomplete");
    return name ? type_intern((Type){.kind = TYPE_VOID, .family = FAMILY_CIR, .name = name}) : NULL;
  }
  Types members = {0};
  while (cir_next_item(parser, members.count, "}")) {
    if (!cir_accept(parser, "data") && !cir_accept(parser, "pad"))
      cir_accept(parser, "empty");
    LIST_PUSH(parser->reader->scratch, members, parse_sized_type(parser));
  }
  if (is_union && !is_padded && cir_accept(parser, ",")) {
    cir_expect(parser, "padding");
    cir_expect(parser, "=");
    cir_expect(parser, "{");
    LIST_PUSH(parser->reader->scratch, members, parse_sized_type(parser));
    cir_expect(parser, "}");
    is_padded = true;
  }
  if (cir_peek(parser) == '#')
    cir_skip(parser);
  const Type *record =
      cir_record(name && *name ? name : NULL, members.items, members.count, is_packed);
  return is_union ? union_of(parser, record, is_padded) : record;
}

static const Type *parse_union(CirParser *parser) { return parse_members(parser, true); }

static const Type *parse_record(CirParser *parser) {
  bool is_union = cir_accept(parser, "union");
  if (!is_union && !cir_accept(parser, "struct"))
    cir_accept(parser, "class");
  return parse_members(parser, is_union);
}

// `(parameters) -> result`, or the earlier `result (parameters)`.
static const Type *parse_function(CirParser *parser) {
  const Type *result = cir_peek(parser) == '(' ? cir_void() : cir_parse_type(parser);
  Types parameters = {0};
  bool is_variadic = false;
  cir_expect(parser, "(");
  while (cir_next_item(parser, parameters.count, ")")) {
    is_variadic = cir_accept(parser, "...");
    if (!is_variadic)
      LIST_PUSH(parser->reader->scratch, parameters, parse_sized_type(parser));
  }
  if (cir_accept(parser, "->"))
    result = cir_parse_type(parser);
  if (!cir_has_size(result) && result != cir_void())
    return NULL;
  return cir_function(result, parameters.items, parameters.count, is_variadic);
}

static const Type *parse_long_double(CirParser *parser) {
  const Type *underlying = cir_parse_type(parser);
  return underlying->kind == TYPE_FLOAT ? underlying : NULL;
}

// Each reads what is between the angle brackets, and returns NULL for a type with no semantics.
static const struct {
  const char *name;
  const Type *(*parse)(CirParser *parser);
} parameterised_types[] = {
    {"!cir.int", parse_int},
    {"!cir.ptr", parse_pointer},
    {"!cir.array", parse_array},
    {"!cir.vector", parse_vector},
    {"!cir.struct", parse_record},
    {"!cir.record", parse_record},
    {"!cir.union", parse_union},
    {"!cir.func", parse_function},
    {"!cir.long_double", parse_long_double},
};

static const Type *parse_named_type(CirParser *parser) {
  if (cir_accept(parser, "!cir.bool"))
    return cir_bool();
  if (cir_accept(parser, "!cir.void"))
    return cir_void();
  for (FloatFormat format = 0; format < FLOAT_FORMAT_COUNT; format++)
    if (cir_accept(parser, cir_float_names[format]))
      return cir_float(format);
  for (size_t i = 0; i < COUNT_OF(parameterised_types); i++)
    if (cir_accept(parser, parameterised_types[i].name)) {
      cir_expect(parser, "<");
      const Type *type = parameterised_types[i].parse(parser);
      return cir_accept(parser, ">") ? type : NULL;
    }
  return NULL;
}

const Type *cir_parse_type(CirParser *parser) {
  CirParser definition;
  if (cir_enter_alias(parser, &definition))
    return cir_parse_type(&definition);
  CirParser start = *parser;
  cir_descend(parser);
  const Type *type = parse_named_type(parser);
  cir_ascend(parser);
  if (!type) {
    const char *text = start.at;
    cir_skip(&start);
    mlir_unsupported(parser->reader, "the type %.*s", (int)(start.at - text), text);
  }
  return type;
}
